#include "gui/export/web/web_lesson.h"

#include "gui/export/web/prose_html.h"
#include "gui/export/web/recording.h"
#include "gui/export/web/results_words.h"
#include "gui/presenter/talk.h"
#include "gui/text/words.h"
#include "gui/theme/theme.h"
#include "lessons/files/file_kind.h"
#include "lessons/sharing/results.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QLocale>

namespace impulselab {
namespace {

constexpr qsizetype mostWebBytes = 10'000'000;
constexpr qsizetype roomForRuns = 8'000'000;
constexpr qsizetype leastRoomForRun = 60'000;
constexpr qsizetype mostSettingsOnPage = 6;

struct Setting {
    QString control;
    QString value;
    std::function<void(PageRun&)> make;
};

/// A few for each of the page's sliders and options, other than the one that it starts with.
QList<Setting> settingsOf(const Page& page) {
    PageRun start(page);
    QList<Setting> settings;
    for (const Slider& slider : page.sliders) {
        for (const double share :
             page.sliders.size() == 1 ? QList{0.0, 0.4, 1.0} : QList{0.0, 1.0}) {
            const double value = std::clamp(roundedTo(std::lerp(slider.min, slider.max, share), 2),
                                            slider.min, slider.max);
            if (value != start.valueOf(slider)) {
                settings.append({slider.label, editableNumber(value, 3).replace('-', u'−'),
                                 [&slider, value](PageRun& run) { run.set(slider, value); }});
            }
        }
    }
    for (const Options& options : page.options) {
        for (int index = 0; index < std::ssize(options.items); ++index) {
            if (index != start.chosenOf(options)) {
                settings.append({options.label, options.items[index].text,
                                 [&options, index](PageRun& run) { run.set(options, index); }});
            }
        }
    }
    return settings.mid(0, mostSettingsOnPage);
}

qsizetype runsOn(const Page& page) {
    return 1 + (page.task ? 1 : 0) + settingsOf(page).size();
}

QJsonObject jsonOf(const Prediction& prediction, const PageRun& run) {
    if (prediction.number) {
        return {{"value", prediction.number->value},
                {"within", prediction.number->tolerance},
                {"unit", prediction.number->unit},
                {"measured", prediction.textOf(roundedTo(run.measured(), usualDigits))}};
    }
    QJsonArray choices;
    for (const Choice& choice : prediction.choices) {
        choices.append(QJsonObject{{"html", htmlOf(choice.text)},
                                   {"words", withoutMarkup(choice.text)},
                                   {"reply", htmlOf(choice.reply)},
                                   {"isRight", choice.isRight}});
    }
    return {{"choices", choices}};
}

/// Shares out the file's room among its runs. What one does not use is left for the rest.
class WebPageWriter {
public:
    WebPageWriter(const Lesson& lesson, const Job& job) : lesson_(lesson), job_(job) {
        for (const Page& page : lesson.pages) {
            runsLeft_ += runsOn(page);
        }
        allRuns_ = runsLeft_;
    }

    QJsonObject write(const Page& page) {
        const theme::OnPaper light;
        PageRun run(page);
        run.predict(0);
        const RecordedRun first = record(run);
        const QString text = page.prediction ? first.textAtStart : first.textAtEnd;
        QJsonObject json{{"title", page.title},
                         {"text", proseOf(text, page)},
                         {"run", first.pictures},
                         {"settings", settingsOn(page, text)},
                         {"hasHandles", !page.handles.empty() || page.dropped != noBody}};
        QJsonArray hints;
        for (const QString& hint : page.hints) {
            hints.append(htmlOf(hint));
        }
        json["hints"] = hints;
        if (page.prediction) {
            json["prediction"] = jsonOf(*page.prediction, run);
        } else if (page.task) {
            run = PageRun(page);
            run.applySolution();
            json["solved"] = variantOf(run, text);
            json["solution"] = htmlOf(solutionOf(page));
        } else if (page.isWritten) {
            run = PageRun(page);
            run.applySolution();
            playToStop(run);
            json["longestAnswer"] = longestWrittenAnswer;
        }
        if (page.asks() && !run.isConcluded()) {
            throw std::runtime_error(
                Words::tr("the page “%1” cannot be recorded: its run never comes to the answer")
                    .arg(page.title)
                    .toStdString());
        }
        json["conclusion"] = proseOf(run.conclusion(), page);
        return json;
    }

private:
    QString proseOf(const QString& markdown, const Page& page) {
        const QString html = htmlOf(markdown, lesson_.glossary, page.pictures);
        room_ -= html.size();
        return html;
    }

    RecordedRun record(PageRun& run) {
        const qsizetype spare = room_ - leastRoomForRun * runsLeft_;
        RecordedRun recorded =
            recordRun(run, leastRoomForRun + std::min(spare, 3 * spare / runsLeft_), job_);
        --runsLeft_;
        job_.report(1 - static_cast<double>(runsLeft_) / static_cast<double>(allRuns_));
        room_ -= recorded.bytes;
        return recorded;
    }

    /// It has a text of its own only if its live values make that differ.
    QJsonObject variantOf(PageRun& run, const QString& usualText) {
        RecordedRun recorded = record(run);
        if (recorded.textAtEnd != usualText && !run.page().prediction) {
            recorded.pictures["text"] = proseOf(recorded.textAtEnd, run.page());
        }
        return recorded.pictures;
    }

    QJsonArray settingsOn(const Page& page, const QString& usualText) {
        QJsonArray settings;
        for (const Setting& setting : settingsOf(page)) {
            try {
                PageRun run(page);
                run.predict(0);
                setting.make(run);
                settings.append(QJsonObject{{"control", setting.control},
                                            {"value", setting.value},
                                            {"run", variantOf(run, usualText)}});
            } catch (const std::runtime_error&) {
                --runsLeft_; // The window would refuse that setting too.
            }
        }
        return settings;
    }

    const Lesson& lesson_;
    const Job& job_;
    qsizetype room_ = roomForRuns;
    qsizetype allRuns_ = 0;
    qsizetype runsLeft_ = 0;
};

/// What the page's script says, so that it is translated with the rest.
QJsonObject wordsOfWebPage() {
    return {
        {"recording", Words::tr("A recording, drawn by Impulse Lab when this page was "
                                "made. Nothing here is simulated.")},
        {"place", Words::tr("Page %1 of %2")},
        {"back", Words::tr("‹ Back")},
        {"next", Words::tr("Next ›")},
        {"play", Words::tr("Play")},
        {"pause", Words::tr("Pause")},
        {"stepBack", Words::tr("‹ Step")},
        {"stepOn", Words::tr("Step ›")},
        {"frame", Words::tr("Place in the recording")},
        {"hint", Words::tr("Hint")},
        {"showMe", Words::tr("Show me")},
        {"guess", Words::tr("Your prediction")},
        {"yourAnswer", Words::tr("Write your answer here. You can change it until you submit it.")},
        {"submit", Words::tr("Submit my answer")},
        {"youWrote", Words::tr("You wrote:")},
        {"test", Words::tr("Test it")},
        {"notANumber", Words::tr("Type a number, such as 2.5.")},
        {"watch", Words::tr("You predict: %1")},
        {"right", Words::tr("Right.")},
        {"wrong", Words::tr("Not quite.")},
        {"predicted", Words::tr("You predicted “%1”.")},
        {"measured", Words::tr("The simulation measured %1.")},
        {"answer", Words::tr("The answer:")},
        {"task",
         Words::tr("This task needs the Impulse Lab program. Think how you would do it, and "
                   "then see it solved.")},
        {"solve", Words::tr("Show it solved")},
        {"handles", Words::tr("Dragging and typing in the scene need the program itself.")},
        {"asAtFirst", Words::tr("As at first")}};
}

QString webResource(const QString& name) {
    return QString::fromStdString(readBytes(":/resources/web/" + name, mostWebBytes));
}

QString scriptOfWebPage() {
    QString script;
    for (const char* file : {"viewer.js", "numbers.js", "answers.js", "student.js", "lesson.js"}) {
        script += webResource(file);
    }
    return script;
}

} // namespace

QByteArray webPageOf(const Lesson& lesson, const Job& job) {
    WebPageWriter writer(lesson, job);
    QJsonArray pages;
    for (const Page& page : lesson.pages) {
        job.stopIfCancelled();
        pages.append(writer.write(page));
    }
    const QJsonObject data{
        {"pages", pages},
        {"words", wordsOfWebPage()},
        {"resultsWords", wordsOfResults()},
        {"numberMarks", numberRules()},
        {"results",
         QJsonDocument::fromJson(writeResults({{}, {}, {blankResultOf(lesson)}})).object()}};

    // With no '<' in it, the data cannot end its element.
    const QByteArray page =
        webResource("lesson.html")
            .arg(QLocale().bcp47Name(), lesson.title.toHtmlEscaped(),
                 webResource("lesson.css") + webResource("results.css"),
                 QString::fromUtf8(
                     QJsonDocument(data).toJson(QJsonDocument::Compact).replace('<', "\\u003c")),
                 scriptOfWebPage(),
                 Words::tr(
                     "This lesson needs JavaScript. Open the file in a browser, not in a preview.")
                     .toHtmlEscaped())
            .toUtf8();
    if (page.size() >= mostWebBytes) {
        throw std::runtime_error(
            Words::tr("the web page would have %1 MB, and the limit is 10 MB; split the lesson, or "
                      "use fewer pictures")
                .arg(formatNumber(static_cast<double>(page.size()) / 1e6))
                .toStdString());
    }
    return page;
}

} // namespace impulselab
