#include "gui/export/web/web_lesson.h"

#include "gui/export/web/lesson_words.h"
#include "gui/export/web/results_words.h"
#include "gui/export/web/web_page_data.h"
#include "gui/text/words.h"
#include "lessons/files/file_kind.h"
#include "lessons/model/web_wording.h"
#include "lessons/sharing/results.h"

#include <QLocale>

namespace impulselab {
namespace {

constexpr qsizetype mostWebBytes = 10'000'000;
constexpr std::size_t roomForRuns = 7'000'000;

QString webResources(std::initializer_list<const char*> names) {
    QString text;
    for (const char* name : names) {
        text += QString::fromStdString(readBytes(QString(":/resources/web/") + name, mostWebBytes));
    }
    return text;
}

nlohmann::json jsonOfWords(const QMap<QString, QString>& words) {
    nlohmann::json made;
    for (auto word = words.begin(); word != words.end(); ++word) {
        made[word.key().toStdString()] = word->toStdString();
    }
    return made;
}

QString dataOfWebPage(const Lesson& lesson, const QString& index, const Job& job) {
    const QByteArray results = writeResults({{}, {}, {blankResultOf(lesson)}});
    const nlohmann::json data{{"pages", webPagesOf(forTheWeb(lesson), roomForRuns, job)},
                              {"index", index.toStdString()},
                              {"words", jsonOfWords(wordsOfLessonPages())},
                              {"resultsWords", jsonOfWords(wordsOfResults())},
                              {"numberMarks", numberRules()},
                              {"results", nlohmann::json::parse(results.toStdString())}};
    // With no '<' in it, the data cannot end its element.
    return QString::fromStdString(data.dump()).replace('<', "\\u003c");
}

} // namespace

QByteArray webPageOf(const Lesson& lesson, const Job& job, const QString& index) {
    const QByteArray page =
        webResources({"lesson.html"})
            .arg(
                QLocale().bcp47Name(), lesson.title.toHtmlEscaped(),
                webResources({"lesson.css", "results.css"}), dataOfWebPage(lesson, index, job),
                webResources({"elements.js", "drawing.js", "viewer.js", "numbers.js", "answers.js",
                              "student.js", "controls.js", "questions.js", "page.js", "lesson.js"}),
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
