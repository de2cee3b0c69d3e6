#include "gui/export/lesson_exports.h"

#include "gui/export/web/web_lesson.h"
#include "gui/export/worksheet.h"
#include "gui/text/picture_files.h"
#include "gui/text/words.h"
#include "gui/widgets/export_button.h"
#include "gui/widgets/widgets.h"

#include <QProgressDialog>

namespace impulselab {

void exportWorksheet(QWidget* parent, const Lesson& lesson, bool withAnswers) {
    askWhereToMake(parent, fileNameOf(lesson.title), "pdf",
                   [lesson, withAnswers] { return worksheetOf(lesson, withAnswers); });
}

void exportWebPage(QWidget* parent, const Lesson& lesson) {
    askWhereToMake(parent, fileNameOf(lesson.title), "html", [parent, lesson] {
        QProgressDialog progress(Words::tr("Recording the lesson's runs…"), Words::tr("Cancel"), 0,
                                 static_cast<int>(lesson.pages.size()), parent);
        progress.setWindowModality(Qt::WindowModal);
        progress.setMinimumDuration(300);
        return webPageOf(lesson, [&](int pagesDone) {
            progress.setValue(pagesDone);
            return !progress.wasCanceled();
        });
    });
}

void exportBundle(QWidget* parent, const LessonDraft& draft) {
    askWhereToMake(parent, fileNameOf(draft.source.header("title")), bundleSuffix,
                   [draft] { return bundleToHandOut(bundleOf(draft)); });
}

} // namespace impulselab
