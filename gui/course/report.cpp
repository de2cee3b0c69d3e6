#include "gui/course/report.h"

#include "gui/text/words.h"
#include "gui/theme/theme.h"
#include "gui/widgets/sheets.h"

#include <QList>
#include <QLocale>
#include <QTextDocument>
#include <algorithm>

namespace impulselab {

namespace {

QString outcomeOf(const PageRecord& page) {
    if (!page.prediction.isEmpty()) {
        return (page.wasRight ? Words::tr("Right: %1") : Words::tr("Wrong: %1"))
            .arg(page.prediction);
    }
    return page.solved ? Words::tr("Task done") : Words::tr("Asked for the answer");
}

QString sectionOn(const LessonRecord& lesson) {
    QString rows;
    for (const PageRecord& page : lesson.pages) {
        if (!page.isOpen()) {
            const QString title = page.isGone
                                      ? Words::tr("%1 (no longer in the lesson)").arg(page.title)
                                      : page.title;
            rows += QString("<tr><td width=32%>%1</td><td>%2</td><td width=14%>%3</td></tr>")
                        .arg(title.toHtmlEscaped(), outcomeOf(page).toHtmlEscaped(),
                             page.hints > 0 ? Words::tr("Hints: %1").arg(page.hints) : QString());
        }
    }
    const QString state = lesson.finished ? Words::tr("Finished. Opened %1 of %2 pages.")
                                          : Words::tr("Opened %1 of %2 pages.");
    return QString("<h3>%1</h3><p>%2</p><table width=100% cellpadding=2>%3</table>")
        .arg(lesson.title.toHtmlEscaped(), state.arg(lesson.pagesOpened()).arg(lesson.pageCount),
             rows);
}

} // namespace

QByteArray reportOf(const Progress& progress, const QString& student, QDate date) {
    QList<PageRecord> pages;
    QString sections;
    for (const LessonRecord& lesson : progress.lessons) {
        pages += lesson.pages;
        sections += sectionOn(lesson);
    }
    const QString totals =
        Words::tr("Lessons finished: %1. First predictions right: %2 of %3. Tasks done: %4.")
            .arg(std::ranges::count_if(progress.lessons, &LessonRecord::finished))
            .arg(std::ranges::count_if(pages, &PageRecord::wasRight))
            .arg(std::ranges::count_if(
                pages, [](const PageRecord& page) { return !page.prediction.isEmpty(); }))
            .arg(std::ranges::count_if(pages, &PageRecord::solved));
    QTextDocument document;
    document.setDefaultFont(theme::textFont());
    document.setHtml(QString("<h1>%1</h1><p><b>%2</b><br>%3</p><p>%4</p>%5")
                         .arg(Words::tr("Impulse Lab: progress report"), student.toHtmlEscaped(),
                              QLocale().toString(date), totals, sections));
    return pdfOf(document);
}

} // namespace impulselab
