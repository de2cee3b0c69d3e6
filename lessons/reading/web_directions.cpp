#include "lessons/reading/web_directions.h"

#include "lessons/text/direction_values.h"

#include <QRegularExpression>
#include <algorithm>

namespace impulselab {
namespace {

constexpr int mostReplacements = 20;
constexpr qsizetype longestOldWords = 1000;

/// Matches whole words, whatever the spaces and line breaks between them.
QString patternOfWords(const QString& words) {
    static const QRegularExpression token(R"((\w+)|\S)",
                                          QRegularExpression::UseUnicodePropertiesOption);
    QStringList tokens;
    for (const QRegularExpressionMatch& match : token.globalMatch(words)) {
        tokens.append(match.hasCaptured(1) ? R"(\b)" + match.captured() + R"(\b)"
                                           : QRegularExpression::escape(match.captured()));
    }
    return tokens.join(R"(\s*+)");
}

/// One direction of the form OLD WORDS => NEW WORDS.
class Rewording {
public:
    explicit Rewording(const QString& value)
        : oldWords_(value.section("=>", 0, 0).simplified()),
          newWords_(value.section("=>", 1).trimmed()) {
        if (!value.contains("=>") || oldWords_.isEmpty()) {
            throw std::invalid_argument(
                R"(write "web: OLD WORDS => NEW WORDS", or "web: leave out")");
        }
        if (oldWords_.size() > longestOldWords) {
            throw std::invalid_argument("the old words are too long; write only the first few and "
                                        "the last few, with ... between them");
        }
        QStringList parts = oldWords_.split(" ... ");
        std::ranges::transform(parts, parts.begin(), patternOfWords);
        // A name inside a live value or a link's target is not a word of the text.
        pattern_ = QRegularExpression(parts.join(R"((*COMMIT)[\s\S]*?)") +
                                          R"(|(?:\{\{[^{}]*\}\}|\]\([^()]*\))(*SKIP)(*FAIL))",
                                      QRegularExpression::UseUnicodePropertiesOption);
    }

    const QString& oldWords() const { return oldWords_; }
    bool keepsWords() const { return newWords_.simplified() == oldWords_; }
    bool isIn(const QString& text) const { return text.contains(pattern_); }
    bool wasFound() const { return found_ > 0; }

    QString appliedTo(const QString& text) {
        static const QRegularExpression restOfLine(R"(\G *\n?)");
        QString result;
        qsizetype taken = 0;
        for (const QRegularExpressionMatch& match : pattern_.globalMatch(text)) {
            if (++found_ > mostReplacements) {
                refuse("is on this page more than 20 times; give more of the words around it");
            }
            result += text.mid(taken, std::max<qsizetype>(match.capturedStart() - taken, 0));
            result += keepsWords() ? match.captured() : newWords_;
            taken = match.capturedEnd();
            // Words that are only removed take a space with them, or the line that they leave
            // empty.
            if (newWords_.isEmpty() && result.endsWith(' ')) {
                result.chop(1);
            } else if (newWords_.isEmpty() && (result.isEmpty() || result.endsWith('\n'))) {
                taken += restOfLine.match(text, taken).capturedLength();
            }
        }
        return result + text.mid(taken);
    }

    [[noreturn]] void refuse(const QString& cause) const {
        throw std::invalid_argument(QString(R"("%1" %2)").arg(oldWords_, cause).toStdString());
    }

private:
    QString oldWords_;
    QString newWords_;
    QRegularExpression pattern_;
    int found_ = 0;
};

/// Where the words for the student begin in the direction's value, or -1 if it has none.
qsizetype startOfWordsIn(const Direction& direction) {
    static const QStringList labelled{"slider", "options", "mark", "label",
                                      "line",   "arrow",   "area", "curve"};
    if (direction.key == "hint" || direction.key == "reply") {
        return 0;
    }
    if (!labelled.contains(direction.key)) {
        return -1;
    }
    return direction.value.size() - splitOutsideBrackets(direction.value, ",", 2).value(1).size();
}

/// Says why the old words were not found.
[[noreturn]] void refuseUnfound(const Rewording& rewording, const Page& page) {
    if (page.asks() && rewording.isIn(page.title)) {
        rewording.refuse("is only in the title, which must stay the same on the web because "
                         "students' results use it; change the title itself");
    }
    if (page.prediction && std::ranges::any_of(page.prediction->choices, [&](const Choice& choice) {
            return rewording.isIn(choice.text);
        })) {
        rewording.refuse("is only in a choice, which must stay the same on the web because "
                         "students' results use it; change the choice itself");
    }
    rewording.refuse(R"(is not on this page; copy the words into the "web:" line exactly, )"
                     "with their capitals and Markdown, or delete that line");
}

PageOutline rewordedOutline(PageOutline outline, const Page& page, Rewording& rewording) {
    for (Passage* passage : {&outline.text, &outline.conclusion}) {
        passage->lines = rewording.appliedTo(passage->lines.join('\n')).split('\n');
    }
    for (Block& block : outline.blocks) {
        for (Direction& direction : block.directions) {
            if (const qsizetype start = startOfWordsIn(direction); start >= 0) {
                direction.value =
                    direction.value.left(start) + rewording.appliedTo(direction.value.mid(start));
            }
        }
        block.directions.removeIf(
            [](const Direction& each) { return each.key == "hint" && each.value.isEmpty(); });
    }
    if (!page.asks()) {
        outline.title = rewording.appliedTo(outline.title);
    }
    if (!rewording.wasFound()) {
        refuseUnfound(rewording, page);
    }
    if (outline.title.isEmpty() && !page.title.isEmpty()) {
        rewording.refuse("is the page's whole title; give new words for it");
    }
    return outline;
}

} // namespace

WebWording readWebDirections(const PageOutline& outline, const Page& page,
                             const OutlineReader& read, Faults& faults) {
    WebWording web;
    PageOutline reworded = outline;
    int firstLine = 0;
    const auto followOne = [&](const Direction& direction) {
        if (direction.value.simplified().toLower() != "leave out") {
            Rewording rewording(direction.value);
            reworded = rewordedOutline(reworded, page, rewording);
            if (rewording.keepsWords()) {
                web.acceptedWords.append(rewording.oldWords());
            }
            firstLine = firstLine > 0 ? firstLine : direction.line;
        } else if (page.asks()) {
            throw std::invalid_argument("a page with a question cannot be left out, because "
                                        "students' results need it; give it other words instead");
        } else {
            web.isLeftOut = true;
        }
    };
    for (const Block& block : outline.blocks) {
        for (const Direction& direction : block.directions) {
            if (direction.key == "web") {
                attempt(faults, direction.line, [&] { followOne(direction); });
            }
        }
    }
    if (firstLine > 0) {
        Faults found;
        Page onWeb = read(reworded, found);
        for (const Fault& fault : found) {
            faults.append({firstLine, "with this page's words for the web, " + fault.cause});
        }
        if (found.isEmpty()) {
            web.reworded = std::make_shared<const Page>(std::move(onWeb));
        }
    }
    return web;
}

void checkPagesOfWeb(const std::vector<Page>& pages, Faults& faults) {
    const auto titleOnWeb = [](const Page& page) {
        return page.web.reworded != nullptr ? page.web.reworded->title : page.title;
    };
    for (const Page& page : pages) {
        if (titleOnWeb(page) != page.title &&
            std::ranges::count(pages, titleOnWeb(page), titleOnWeb) > 1) {
            faults.append({page.line, "on the web, another page has the same title; change one"});
        }
    }
    if (!pages.empty() &&
        std::ranges::all_of(pages, [](const Page& page) { return page.web.isLeftOut; })) {
        faults.append({pages.back().line, "every page is left out on the web; keep at least one"});
    }
}

} // namespace impulselab
