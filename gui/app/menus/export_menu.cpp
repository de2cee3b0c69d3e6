#include "gui/app/menus/export_menu.h"

#include "gui/canvas/canvas.h"
#include "gui/course/lesson_panel.h"
#include "gui/export/animation_dialog.h"
#include "gui/export/lesson_exports.h"
#include "gui/widgets/exporting.h"
#include "gui/widgets/widgets.h"
#include "gui/workbench/workbench.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QPainter>
#include <stdexcept>

namespace impulselab {

ExportMenu::ExportMenu(std::function<Workbench&()> shown, const LessonPanel& lessons,
                       QWidget* parent)
    : QMenu(tr("E&xport"), parent), shown_(std::move(shown)), lessons_(lessons) {
    addAction(tr("&Copy the figure"), Qt::CTRL | Qt::SHIFT | Qt::Key_C, this, [this] {
        if (canvas().isVisible()) {
            QApplication::clipboard()->setImage(imageOf(figure(), figureSize()));
        }
    });
    for (const QString suffix : {"png", "svg", "pdf"}) {
        addAction(tr("Figure as %1…").arg(suffix.toUpper()), this, [this, suffix] {
            askWhereToExport(parentWidget(), {}, suffix,
                             [figure = figure(), size = figureSize(), suffix](const Job&) {
                                 return fileOf(figure, size, suffix);
                             });
        });
    }
    addAction(tr("&Animation…"), this,
              [this] { askToAnimate(parentWidget(), playback(), shot(), figureSize()); });
    const QList<QAction*> ofTheCanvas = actions();
    addSeparator();
    QWidget* window = parentWidget();
    const QList<QAction*> ofTheLesson{
        addAction(tr("Lesson as one &file to send…"), this, [this] { sendLesson(); }),
        addAction(tr("Lesson as a web &page…"), this,
                  [this, window] { exportWebPage(window, lessons_.lesson()); }),
        addAction(tr("&Worksheet…"), this,
                  [this, window] { exportWorksheet(window, lessons_.lesson(), false); })};
    addAction(tr("Course as a web &site…"), this, [window] { exportWebCourse(window); });
    connect(this, &QMenu::aboutToShow, this, [this, ofTheCanvas, ofTheLesson] {
        for (QAction* action : ofTheCanvas + ofTheLesson) {
            action->setEnabled(ofTheLesson.contains(action) ? lessons_.isOpen()
                                                            : canvas().isVisible());
        }
    });
    connect(this, &QMenu::aboutToHide, this,
            [copy = ofTheCanvas.front()] { copy->setEnabled(true); }); // For its key.
}

Canvas& ExportMenu::canvas() const {
    return shown_().canvas();
}

const Playback& ExportMenu::playback() const {
    return shown_().session().playback();
}

Shot ExportMenu::shot() const {
    const Annotations& shown = canvas().annotations();
    return {canvas().region(),
            canvas().showsCloseUps(),
            {.overlays = shown.overlays,
             .marks = shown.marks,
             .drawings = shown.drawings,
             .freeAxis = shown.freeAxis,
             .measures = shown.measures,
             .footage = shown.footage}};
}

QSize ExportMenu::figureSize() const {
    return canvas().camera().size.toSize();
}

/// It holds copies, so it shows this moment even if the run goes on, and a job can paint it.
FigurePainter ExportMenu::figure() const {
    return [run = std::make_shared<const Playback>(playback().copy()), camera = canvas().camera(),
            annotations = shot().annotations](QPainter& painter, QSize /*size*/) {
        paintFigure(painter, *run, camera, annotations);
    };
}

void ExportMenu::sendLesson() {
    try {
        exportBundle(parentWidget(), LessonDraft::load(lessons_.lesson().files.value(0)));
    } catch (const std::runtime_error& problem) {
        showWarning(parentWidget(), tr("Nothing was exported"), problem.what());
    }
}

} // namespace impulselab
