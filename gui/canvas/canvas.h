#pragma once

#include "gui/canvas/figure.h"
#include "gui/canvas/tool.h"
#include "gui/session/session.h"

#include <QVariantAnimation>
#include <QWidget>

class QSinglePointEvent;

namespace impulselab {

/// Shows the session's figure, and lets the user pan, zoom, select, and use a tool.
class Canvas : public QWidget {
    Q_OBJECT

public:
    explicit Canvas(Session& session, QWidget* parent = nullptr);

    const Playback& playback() const { return session_.playback(); }
    const Camera& camera() const { return camera_; }
    const Annotations& annotations() const { return annotations_; }
    const QList<Label>& labels() const { return lettering_.labels; }
    const Lettering& lettering() const { return lettering_; }

    /// Keeps this region in view, through resizes too, until the user pans or zooms.
    void showRegion(const Aabb& region);
    void fit();
    Aabb region() const { return region_.value_or(camera_.visible().shifted(-travelOfFrame_)); }

    void arrangeFor(const Page& page);
    void setOverlays(Overlays overlays);
    void setMarks(const QList<Mark>& marks, const std::vector<Drawing>& drawings);
    void pointAt(const Pointed& pointed);
    void lightTerm(const std::string& name);
    void pressStopwatch();
    void setMeasures(const Measures& measures);
    void shareScalesWith(const PhaseRange& rangeOfOtherRun);
    void lightCell(const std::optional<Aabb>& cell);
    void setCaption(const QString& caption);

    /// The film behind the scene, even while it is hidden. Null for none.
    const std::shared_ptr<const Footage>& footage() const { return footage_; }
    void setFootage(std::shared_ptr<const Footage> footage);
    bool hidesFilm() const { return hidesFilm_; }
    void hideFilm(bool hidden);

    /// Null for none. The tool must outlive its use here.
    void setTool(Tool* tool);
    /// Whether to zoom in on the bodies of the cursor's event.
    void setCloseUps(bool on);
    bool showsCloseUps() const { return closeUps_; }
    void setTransitions(bool on) { transitions_ = on; }

    /// For the pair in focus, or else the selected body and its nearest neighbour.
    /// Returns false if there is no such pair.
    bool startFreeAxis();
    void stopFreeAxis();

    void redraw();

signals:
    void redrawn();
    void filmChanged();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    enum class Gesture : std::uint8_t { None, Pan, UseTool, TurnAxis, MoveHandle };

    QList<QRectF> coveredAreas() const;
    void paintOn(QPaintDevice& device);
    void paintPicture();
    void aimCamera();
    void followTrails();
    void followForInstruments();
    void takeCamera();
    void describe();
    bool steer(const QKeyEvent& event);

    /// In the camera's pixels, which grow with the size of text.
    QPointF placeOf(const QSinglePointEvent& event) const;
    Pointer pointerOf(const QMouseEvent& event) const;
    void selectNeighbour(int offset);
    void startTransition();

    Session& session_;
    Camera camera_;
    std::optional<Aabb> region_; ///< As at the start. It goes along with the run's frame.
    Vec2 travelOfFrame_;
    Annotations annotations_;
    std::shared_ptr<const Footage> footage_;
    bool hidesFilm_ = false;
    Lettering lettering_;
    Tool* tool_ = nullptr;
    Tool* toolInUse_ = nullptr; ///< The one that took the press keeps the drag.
    bool closeUps_ = false;

    Gesture gesture_ = Gesture::None;
    Vec2* handle_ = nullptr; ///< Of a measuring tool, while it is dragged.
    QPointF lastPointer_;
    QPointF toMiddlePicture_; ///< From the one of three in which the gesture began.
    bool dragged_ = false;
    bool pressedOnNothing_ = false;

    QPixmap picture_;
    bool pictureIsStale_ = true;

    /// A step fades from the last picture to the next. Nothing in between is made up.
    bool transitions_ = true;
    QPixmap fadingPicture_;
    QVariantAnimation fade_;
};

} // namespace impulselab
