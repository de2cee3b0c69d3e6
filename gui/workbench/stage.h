#pragma once

#include "gui/canvas/canvas.h"
#include "gui/session/comparison.h"

class QMenu;
class QProgressBar;
class QToolButton;

namespace impulselab {

/// The canvas, with what floats over it: the fit button, and the progress of a long search.
class Stage : public QWidget {
    Q_OBJECT

public:
    Stage(Session& session, const Comparison& comparison, QWidget* parent = nullptr);

    Canvas& canvas() { return *canvas_; }

    /// The buttons for overlays and measuring, to be placed where they cover nothing.
    QWidget* tools() { return tools_; }

    /// A lesson keeps the choice of overlays to itself.
    void offerTools(bool offered);
    void offerFreeAxis(bool offered);
    void setOverlays(Overlays overlays);

private:
    QToolButton* newOverlayButton(Session& session);
    void addFilmSwitch();
    void addFrameMenu(Session& session);
    QToolButton* newMeasureButton(Session& session);
    QWidget* newSearchBox(Session& session);

    Canvas* canvas_;
    QMenu* overlayMenu_;
    QAction* closeUps_ = nullptr;
    QToolButton* overlays_;
    QToolButton* measures_;
    QToolButton* freeAxis_;
    QWidget* tools_;
};

} // namespace impulselab
