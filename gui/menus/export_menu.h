#pragma once

#include "gui/export/picture_file.h"
#include "gui/session.h"

#include <QMenu>
#include <QWidget>

namespace impulselab {

class Canvas;
class LessonPanel;

/// Turns what the canvas shows into a figure or an animation, and a lesson into a worksheet.
class ExportMenu : public QMenu {
    Q_OBJECT

public:
    ExportMenu(const Session& session, Canvas& canvas, const LessonPanel& lessons, QWidget* parent);

private:
    Shot shot() const;
    QSize figureSize() const;
    FigurePainter figure() const;
    void saveWorksheet(bool withAnswers);

    const Session& session_;
    Canvas& canvas_;
    const LessonPanel& lessons_;
};

} // namespace impulselab
