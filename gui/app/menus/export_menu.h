#pragma once

#include "gui/export/picture_file.h"
#include "gui/session/session.h"

#include <QMenu>
#include <QWidget>

namespace impulselab {

class Canvas;
class Workbench;
class LessonPanel;

/// Turns what the canvas shows into a figure or an animation, and a lesson into a worksheet.
class ExportMenu : public QMenu {
    Q_OBJECT

public:
    ExportMenu(std::function<Workbench&()> shown, const LessonPanel& lessons, QWidget* parent);

private:
    Canvas& canvas() const;
    const Playback& playback() const;
    Shot shot() const;
    QSize figureSize() const;
    FigurePainter figure() const;
    void sendLesson();

    std::function<Workbench&()> shown_;
    const LessonPanel& lessons_;
};

} // namespace impulselab
