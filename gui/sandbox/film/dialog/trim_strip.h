#pragma once

#include "gui/sandbox/film/dialog/film_tracking.h"

#include <QWidget>

namespace impulselab {

/// A small chart of the tracks against time, with a handle at each end of the part that is kept.
/// For the overview of a long film, it shows pictures instead.
class TrimStrip : public QWidget {
    Q_OBJECT

public:
    TrimStrip(FilmTracking& tracking);

    void setTime(double time);
    double pixelOf(double time) const;

signals:
    void timeChosen(double time);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    enum class Held : std::uint8_t { Cursor, Start, End };

    QRectF plotArea() const;
    Held heldAt(double pixel) const;
    void redraw();
    void paintPictures(QPainter& painter) const;
    void paintTracks(QPainter& painter) const;
    void paintHandles(QPainter& painter) const;

    FilmTracking& tracking_;
    double time_ = 0;
    Held held_ = Held::Cursor;
    QPixmap contents_; ///< The tracks or the pictures, which stay the same while the film plays.
};

} // namespace impulselab
