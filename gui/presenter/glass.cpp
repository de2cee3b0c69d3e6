#include "gui/presenter/glass.h"

#include "gui/theme/look.h"
#include "gui/theme/theme.h"

#include <QCursor>
#include <QPainter>
#include <QPainterPath>
#include <array>
#include <utility>

namespace impulselab {

Glass::Glass(QWidget* parent) : QWidget(parent) {
    setMouseTracking(true);
    setMode(Mode::Clear);
}

void Glass::setMode(Mode mode) {
    constexpr std::array cursors{Qt::ArrowCursor, Qt::BlankCursor, Qt::CrossCursor,
                                 Qt::BlankCursor};
    mode_ = mode;
    const QPoint pointer = mapFromGlobal(QCursor::pos());
    pointer_ = rect().contains(pointer) ? pointer : rect().center();
    setCursor(cursors[static_cast<std::size_t>(mode)]);
    setAttribute(Qt::WA_TransparentForMouseEvents, mode == Mode::Clear);
    update();
}

void Glass::erase() {
    if (!std::exchange(strokes_, {}).isEmpty()) {
        update();
    }
}

void Glass::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme::colourOf(Meaning::Impulse), magnified(3, *this), Qt::SolidLine,
                        Qt::RoundCap, Qt::RoundJoin));
    for (const QPolygonF& stroke : strokes_) {
        painter.drawPolyline(stroke);
    }
    if (mode_ == Mode::Blank) {
        painter.fillRect(rect(), Qt::black);
    } else if (mode_ == Mode::Spotlight) {
        QPainterPath shade;
        shade.addRect(rect());
        shade.addEllipse(pointer_, height() / 7.0, height() / 7.0);
        painter.fillPath(shade, theme::withAlpha(Qt::black, 0.55));
    }
}

void Glass::mousePressEvent(QMouseEvent* event) {
    if (mode_ == Mode::Pen) {
        strokes_.append(
            {event->position(), event->position() + QPointF(0.1, 0)}); // A click leaves a dot.
        update();
    }
}

void Glass::mouseMoveEvent(QMouseEvent* event) {
    pointer_ = event->position();
    const bool draws =
        mode_ == Mode::Pen && event->buttons() != Qt::NoButton && !strokes_.isEmpty();
    if (draws) {
        strokes_.back().append(pointer_);
    }
    if (draws || mode_ == Mode::Spotlight) {
        update();
    }
}

} // namespace impulselab
