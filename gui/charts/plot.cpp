#include "gui/charts/plot.h"

#include "gui/canvas/camera.h"
#include "gui/theme/theme.h"

#include <QChart>
#include <QGraphicsLayout>
#include <QLineSeries>
#include <QLogValueAxis>
#include <QValueAxis>

namespace impulselab {
namespace {

QValueAxis* newLinearAxis() {
    auto* axis = new QValueAxis;
    axis->setLabelFormat("%g");
    axis->setTickType(QValueAxis::TicksDynamic);
    axis->setTickAnchor(0);
    axis->setTickInterval(1);
    return axis;
}

QLogValueAxis* newLogarithmicAxis() {
    auto* axis = new QLogValueAxis;
    axis->setLabelFormat("%g");
    axis->setBase(1000);
    return axis;
}

/// A fine interval over a wide range would make millions of ticks, if only for a moment.
void setRangeAndTicks(QValueAxis& axis, double min, double max, double interval) {
    if (axis.min() == min && axis.max() == max && axis.tickInterval() == interval) {
        return;
    }
    axis.setTickInterval(std::max(interval, axis.tickInterval()));
    axis.setRange(min, max);
    axis.setTickAnchor(std::ceil(min / interval) * interval <= 0 && max >= 0
                           ? 0
                           : std::ceil(min / interval) * interval);
    axis.setTickInterval(interval);
}

} // namespace

Plot::Plot(Scale vertical, QWidget* parent)
    : QGraphicsView(parent), chart_(new QChart), horizontal_(newLinearAxis()),
      vertical_(vertical == Scale::Linear ? static_cast<QAbstractAxis*>(newLinearAxis())
                                          : newLogarithmicAxis()) {
    setScene(new QGraphicsScene(this));
    scene()->addItem(chart_);
    setFrameShape(QFrame::NoFrame);
    setRenderHint(QPainter::Antialiasing);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setViewportUpdateMode(QGraphicsView::FullViewportUpdate);
    setFocusPolicy(Qt::NoFocus);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);

    chart_->legend()->hide();
    chart_->setBackgroundVisible(false);
    chart_->setMargins({0, 0, 6, 0});
    chart_->layout()->setContentsMargins(0, 0, 0, 0);
    chart_->addAxis(horizontal_, Qt::AlignBottom);
    chart_->addAxis(vertical_, Qt::AlignLeft);
    for (QAbstractAxis* axis : {horizontal_, vertical_}) {
        axis->setLabelsFont(theme::textFont(11));
        axis->setLabelsColor(theme::softInk);
        axis->setGridLineColor(theme::grid);
        axis->setLinePenColor(theme::rule);
        axis->setTruncateLabels(false);
    }
}

int Plot::addLine(const QPen& pen) {
    auto* line = new QLineSeries;
    chart_->addSeries(line);
    line->attachAxis(horizontal_);
    line->attachAxis(vertical_);
    line->setPen(pen);
    lines_.append(line);
    return static_cast<int>(lines_.size()) - 1;
}

void Plot::setPoints(int line, const QList<QPointF>& points) {
    if (points != lines_[line]->points()) {
        lines_[line]->replace(points);
    }
}

QList<QPointF> Plot::points(int line) const {
    return lines_[line]->points();
}

void Plot::setHorizontalRange(double min, double max) {
    setRangeAndTicks(*qobject_cast<QValueAxis*>(horizontal_), min, max,
                     roundNumberBelow((max - min) / 3));
}

void Plot::setVerticalRange(double min, double max) {
    auto* linear = qobject_cast<QValueAxis*>(vertical_);
    if (linear == nullptr) {
        const auto powerOf = [](double value) { return std::log10(value) / 3; };
        vertical_->setRange(std::pow(1000.0, std::floor(powerOf(min))),
                            std::pow(1000.0, std::floor(powerOf(max)) + 1));
        return;
    }
    const double interval = roundNumberBelow((max - min) / 2);

    // In half intervals, and past any line that would lie along the edge. Noise below 0 is not
    // data.
    const double half = interval / 2;
    const double margin = (max - min) / 50;
    setRangeAndTicks(*linear,
                     min > -margin / 10 && min <= 0 ? -margin
                                                    : std::floor((min - margin) / half) * half,
                     std::ceil((max + margin) / half) * half, interval);
}

void Plot::setCursorAt(double x) {
    if (std::exchange(cursor_, x) != x) {
        viewport()->update();
    }
}

void Plot::resizeEvent(QResizeEvent* event) {
    QGraphicsView::resizeEvent(event);
    chart_->resize(viewport()->size());
    setSceneRect(chart_->geometry());
}

void Plot::drawForeground(QPainter* painter, const QRectF& /*exposed*/) {
    const auto* axis = qobject_cast<QValueAxis*>(horizontal_);
    const QRectF area = chart_->plotArea();
    const double share = (cursor_ - axis->min()) / (axis->max() - axis->min());
    if (share >= 0 && share <= 1) {
        const double x = area.left() + share * area.width();
        painter->setPen(QPen(theme::softInk, 1, Qt::DotLine));
        painter->drawLine(QPointF(x, area.top()), QPointF(x, area.bottom()));
    }
}

} // namespace impulselab
