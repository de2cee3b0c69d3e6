#pragma once

#include <QMouseEvent>
#include <QPaintEvent>
#include <QPolygonF>
#include <QWidget>
#include <cstdint>

namespace impulselab {

/// Lies over the whole of its parent, for the spotlight, the pen, and blanking the screen.
class Glass : public QWidget {
    Q_OBJECT

public:
    enum class Mode : std::uint8_t { Clear, Spotlight, Pen, Blank };

    explicit Glass(QWidget* parent);

    Mode mode() const { return mode_; }
    void setMode(Mode mode);
    void erase();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    Mode mode_ = Mode::Clear;
    QPointF pointer_;
    QList<QPolygonF> strokes_;
};

} // namespace impulselab
