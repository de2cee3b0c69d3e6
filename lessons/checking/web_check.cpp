#include "lessons/checking/web_check.h"

#include "lessons/model/web_wording.h"

#include <QRegularExpression>
#include <algorithm>
#include <vector>

namespace impulselab {
namespace {

/// Something that only the program has, and the words that ask for it.
struct MissingOnWeb {
    QString lack; ///< It completes "a web page has no …".
    QRegularExpression words;
    bool isThereWhenStepping = false;
};

MissingOnWeb missingOnWeb(const QString& lack, const QString& words,
                          bool isThereWhenStepping = false) {
    return {lack,
            QRegularExpression(R"((?<!\w)(?:)" + words + R"()(?!\w))",
                               QRegularExpression::UseUnicodePropertiesOption),
            isThereWhenStepping};
}

/// The names of panels and buttons are ordinary words too, so they count only with their capital.
const std::vector<MissingOnWeb>& allMissingOnWeb() {
    static const QString midSentence = R"((?<=[a-z,;] ))";
    static const QString thing = "(?:the|its?|them|either|both|an?|each|any|one|this|these|your)";
    static const std::vector<MissingOnWeb> all{
        // The force is "air drag" or "the drag", or is followed by a verb.
        missingOnWeb("way to drag things in the picture",
                     "(?i)(?<!air |the |of |no |more |less |much )drag " + thing +
                         R"((?: \w+)?|you drag|(?:by|try|while|keep) dragging|by its handle)"),
        missingOnWeb("way to click or select things in the picture",
                     R"((?i:click) [A-Z]\w+|(?i)click on|clicking|(?:click|select) )" + thing),
        missingOnWeb("way to point at things",
                     R"((?i)hover(?:ing)? (?:over|on)|(?:the|your) mouse|(?-i)Point (?:at|to))"),
        missingOnWeb("way to zoom", "(?i)zoom (?:in|out)"),
        missingOnWeb("Source panel", "Source(?!:| of)|(?i)source (?:panel|view)"),
        missingOnWeb("Explain panel",
                     midSentence + "Explain|Explain (?:shows|has|gives|lists|says|panel)"),
        missingOnWeb("Steps list", midSentence + "Steps|Steps (?:list|panel)s?"),
        missingOnWeb("phase bar", "(?i)phase bar|bar above the scene"),
        missingOnWeb("timeline", "(?i)timeline"),
        missingOnWeb("breakpoints", "(?i)breakpoints?"),
        missingOnWeb("such button or key", "(?i:press) (?:Reset|Finish|Space|Home|End|[A-Z])|"
                                           R"((?:Reset|Finish) button|(?:Ctrl|Shift|Alt)\+\w+)"),
        missingOnWeb(R"(Step button without a "step:" line)",
                     "(?i:press) (?:Step|Back|←|→)|(?:←|→) keys?|Step button|"
                     "Step (?:through|on|back)",
                     true),
        missingOnWeb(
            "box for a student's own heights",
            R"((?i)your own heights|(?:type|enter) (?:in )?(?:your|the)(?: \w+)? heights?)"),
        missingOnWeb("sandbox", "(?i)sandbox|inspector"),
        missingOnWeb("gallery", "(?i)gallery"),
        missingOnWeb("workshop", "(?i)workshop|now write it"),
        missingOnWeb("films", "(?i)(?:open|import|track|drop) (?:a|the|your) (?:film|video)"),
        missingOnWeb("tables", midSentence + "Table|(?i)table of (?:values|readings)"),
        missingOnWeb("menus", R"((?i)menus?|\w+ › \w+|export (?:the|it|a|your))"),
        missingOnWeb("command line", "(?i)command line|impulselab(?:-sim)?")};
    return all;
}

/// All that a `web:` direction can change.
QStringList changeableWordsOn(const Page& page) {
    QStringList words{page.asks() ? QString() : page.title};
    words << page.text.withoutValues().split("\n\n") << page.hints
          << page.conclusion.withoutValues().split("\n\n");
    for (const Choice& choice : page.prediction ? page.prediction->choices : QList<Choice>()) {
        words << choice.reply;
    }
    for (const Slider& slider : page.sliders) {
        words << slider.label;
    }
    for (const Options& options : page.options) {
        words << options.label;
        std::ranges::transform(options.items, std::back_inserter(words), &Options::Item::text);
    }
    for (const Mark& mark : page.marks) {
        words << mark.label;
    }
    for (const Drawing& drawing : page.drawings) {
        words << drawing.label.withoutValues();
    }
    return words;
}

/// A sentence that names Impulse Lab tells the reader where to go, so it is true on the web too.
QStringList sentencesToCheckOn(const Page& page) {
    static const QRegularExpression betweenSentences(R"((?<=[.!?]) )");
    QStringList sentences;
    for (const QString& markdown : changeableWordsOn(forTheWeb(page))) {
        QString words = withoutMarkup(markdown);
        for (const QString& accepted : page.web.acceptedWords) {
            words.replace(withoutMarkup(accepted), "…");
        }
        sentences += words.split(betweenSentences);
    }
    sentences.removeIf([](const QString& sentence) { return sentence.contains("Impulse Lab"); });
    return sentences;
}

QStringList causesOn(const Page& page) {
    QStringList causes;
    for (const QString& sentence : sentencesToCheckOn(page)) {
        for (const MissingOnWeb& missing : allMissingOnWeb()) {
            const QRegularExpressionMatch match = missing.words.match(sentence);
            if (match.hasMatch() && !(page.hasStepButtons() && missing.isThereWhenStepping)) {
                causes.append(QString(R"(this page says "%1", but an exported web page has no %2; )"
                                      R"(reword it, or add "web: OLD WORDS => NEW WORDS" )"
                                      "(with the same words twice, if they are harmless)")
                                  .arg(match.captured(), missing.lack));
            }
        }
    }
    causes.removeDuplicates();
    return causes;
}

} // namespace

Faults checkWordsForWeb(const Lesson& lesson) {
    const bool isMeantForWeb =
        lesson.isBuiltIn() || std::ranges::any_of(lesson.pages, [](const Page& page) {
            return page.web.isLeftOut || page.web.reworded != nullptr;
        });
    Faults notes;
    for (const Page& page : lesson.pages) {
        if (page.isStandIn || page.web.isLeftOut) {
            continue;
        }
        for (const QString& cause : causesOn(page)) {
            notes.append(
                {.line = page.line, .cause = cause, .isNote = true, .isAdvice = !isMeantForWeb});
        }
    }
    return notes;
}

} // namespace impulselab
