#pragma once

#include "gui/canvas/camera.h"
#include "gui/sandbox/film/dialog/film_review.h"
#include "gui/sandbox/film/dialog/film_tracking.h"

#include <QWidget>

namespace impulselab {

enum class MarkingTool : std::uint8_t { PointOut, CorrectMark, MeasureLength };

/// Shows one frame of a film with its markings, and lets the mouse or the keys change them.
class MarkingView : public QWidget {
    Q_OBJECT

public:
    MarkingView(FilmTracking& tracking, const FilmReview& review);

    int frame() const { return frame_; }
    void showFrame(int frame);

    MarkingTool tool() const { return tool_; }
    void setTool(MarkingTool tool);

    /// Which of two carts the tools work on. It is otherwise 0.
    int thing() const;
    void chooseThing(int thing);

    /// Where a place in this frame is shown in the widget.
    QPointF pixelOf(Vec2 place) const;

    void zoomToFit();
    void removeMark();

    /// Returns false for a key that means nothing here.
    bool useKey(const QKeyEvent& event);

signals:
    /// The frame, the tool or the chosen cart has changed.
    void changed();

    /// The user has begun to mark this frame, so the film should stand still.
    void touched();
    void lengthDrawn();

protected:
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    /// The state of the mouse while a button is down.
    struct Press {
        QPointF at;
        Vec2 place;
        bool isLeft = false;
        std::optional<Vec2> toMark{}; ///< From the pointer to the mark that it holds.
        bool hasMoved = false;
    };

    void startAfresh();
    void paintMarkings(QPainter& painter);

    /// Its unit is a pixel of the film, and it is laid out for the usual size of text.
    Camera camera() const;
    Vec2 placeAt(QPointF pixel) const;
    Vec2 withinPicture(Vec2 place) const;
    void zoomBy(double factor, Vec2 anchor);
    void keepInView(Vec2 place);

    bool canMark() const;
    bool isMeasuring() const { return tool_ == MarkingTool::MeasureLength && tracking_.tracker(); }
    Vec2 steadied(Vec2 place) const { return tracking_.tracker()->steadying()[frame_](place); }
    std::optional<Vec2> grabMarkNear(Vec2 place);
    void clickOn(Vec2 place);

    Vec2 placeOfKeys() const;
    void useArrow(Vec2 way, Qt::KeyboardModifiers keys);
    void pressCrosshair(Vec2 place);

    FilmTracking& tracking_;
    const FilmReview& review_;
    int frame_ = 0;
    QImage picture_; ///< Null until this frame is painted, so that skipped frames cost nothing.
    MarkingTool tool_ = MarkingTool::PointOut;
    int thing_ = 0;
    double zoom_ = 1;
    Vec2 centre_{};
    std::optional<Press> press_;
    std::optional<Vec2> crosshair_;
    std::optional<Vec2> rulerStart_; ///< Steadied, while the keys draw the ruler.
};

} // namespace impulselab
