#pragma once

#include "gui/canvas/canvas.h"

class QLabel;
class QMenu;
class QProgressBar;
class QToolButton;

namespace impulselab {

/// The canvas, with what floats over it: its buttons, notices, and the progress of a long search.
class Stage : public QWidget {
    Q_OBJECT

public:
    explicit Stage(Session& session, QWidget* parent = nullptr);

    Canvas& canvas() { return *canvas_; }

    /// A lesson keeps the choice of overlays and the moving of shapes to itself.
    void offerTools(bool offered);
    void setOverlays(Overlays overlays);

private:
    QToolButton* newOverlayButton();
    QWidget* newSearchBox(Session& session);
    void showNotice(const QString& text);

    Canvas* canvas_;
    QMenu* overlayMenu_;
    QAction* closeUps_ = nullptr;
    QToolButton* overlays_;
    QToolButton* freeAxis_;
    QLabel* notice_;
    QTimer noticeTimer_;
};

} // namespace impulselab
