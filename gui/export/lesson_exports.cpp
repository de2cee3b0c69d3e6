#include "gui/export/lesson_exports.h"

#include "gui/export/web/web_course.h"
#include "gui/export/web/web_lesson.h"
#include "gui/export/worksheet.h"
#include "gui/text/picture_files.h"
#include "gui/text/words.h"
#include "gui/user/chosen_path.h"
#include "gui/widgets/exporting.h"
#include "gui/widgets/file_dialogs.h"
#include "gui/widgets/widgets.h"

#include <QComboBox>
#include <QDir>

namespace impulselab {
namespace {

void askWhereToExportCourse(QWidget* parent, CoursePath path) {
    const QString name =
        QString("impulse-lab-") + coursePathNames.at(static_cast<std::size_t>(path));
    askForFolder(parent, Words::tr("Choose where to put the folder “%1”").arg(name),
                 [=](const QString& chosen) {
                     const QString folder =
                         QDir(chosen).dirName() == name ? chosen : QDir(chosen).filePath(name);
                     exportInBackground(parent, folder, [=](const Job& job) {
                         saveWebCourse(webCourseOf(path), folder, job);
                     });
                 });
}

} // namespace

void exportWorksheet(QWidget* parent, const Lesson& lesson, bool withAnswers) {
    askWhereToExport(parent, fileNameOf(lesson.title), "pdf",
                     std::bind_front(worksheetOf, lesson, withAnswers));
}

void exportWebPage(QWidget* parent, const Lesson& lesson) {
    askWhereToExport(parent, fileNameOf(lesson.title), "html",
                     [lesson](const Job& job) { return webPageOf(lesson, job); });
}

void exportBundle(QWidget* parent, const LessonDraft& draft) {
    askWhereToExport(parent, fileNameOf(draft.source.header("title")), bundleSuffix,
                     [draft](const Job&) { return bundleToHandOut(bundleOf(draft)); });
}

void exportWebCourse(QWidget* parent) {
    auto* paths = named(new QComboBox, "exportedPath");
    paths->addItems({titleOfPath(CoursePath::Physics), titleOfPath(CoursePath::Engine)});
    paths->setCurrentIndex(static_cast<int>(chosenPath()));
    askInForm(
        parent, Words::tr("Export the course as a web site"), {{Words::tr("Path"), paths}},
        Words::tr("This makes a folder with a web page for each lesson, and an index. Upload the "
                  "whole folder to a web host. Recording the lessons can take a minute."),
        [=] { askWhereToExportCourse(parent, static_cast<CoursePath>(paths->currentIndex())); });
}

} // namespace impulselab
