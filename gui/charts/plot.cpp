#include "gui/charts/plot.h"

#include "gui/charts/readout.h"
#include "gui/charts/strokes.h"
#include "gui/text/round_numbers.h"
#include "gui/theme/look.h"
#include "gui/theme/theme.h"

#include <QAreaSeries>
#include <QChart>
#include <QGraphicsLayout>
#include <QLineSeries>
#include <QLogValueAxis>
#include <QValueAxis>
#include <QWheelEvent>

namespace impulselab {
namespace {

QValueAxis* newLinearAxis() {
    auto* axis = new QValueAxis;
    axis->setLabelFormat("%.6g");
    axis->setTickType(QValueAxis::TicksDynamic);
    axis->setTickAnchor(0);
    axis->setTickInterval(1);
    return axis;
}

QLogValueAxis* newLogarithmicAxis() {
    auto* axis = new QLogValueAxis;
    axis->setLabelFormat("%.6g");
    axis->setBase(1000);
    return axis;
}

/// Qt finds each tick by adding the interval, and would label zero 1e-17. With a few bits to spare,
/// those sums are exact.
double withBitsToSpare(double interval) {
    const double lastBit = std::ldexp(1.0, std::ilogb(interval) - 44);
    return std::floor(interval / lastBit) * lastBit;
}

/// A fine interval over a wide range would make millions of ticks, if only for a moment.
void setRangeAndTicks(QValueAxis& axis, double min, double max, double roundInterval) {
    const double interval = withBitsToSpare(roundInterval);
    if (axis.min() == min && axis.max() == max && axis.tickInterval() == interval) {
        return;
    }
    axis.setTickInterval(std::max({interval, axis.tickInterval(), std::abs(min - axis.tickAnchor()),
                                   std::abs(max - axis.tickAnchor())}));
    axis.setRange(min, max);
    axis.setTickAnchor(min <= 0 && max >= 0 ? 0 : std::ceil(min / roundInterval) * roundInterval);
    axis.setTickInterval(interval);
}

/// In half intervals, and past any line that would lie along the edge.
void setRoundRange(QValueAxis& axis, Interval values) {
    const double span = values.max - values.min;
    const double interval = roundNumberBelow(span / 2);
    const double half = interval / 2;
    const double margin = span / 50;
    const bool startsAtZero = values.min > -margin / 10 && values.min <= 0;
    setRangeAndTicks(axis, startsAtZero ? -margin : std::floor((values.min - margin) / half) * half,
                     std::ceil((values.max + margin) / half) * half, interval);
}

Interval widened(Interval values) {
    const bool isFlat = values.max - values.min <= 1e-9 * std::max(1.0, std::abs(values.max));
    return isFlat ? Interval{values.min, values.min + std::max(1.0, std::abs(values.min))} : values;
}

} // namespace

Plot::Plot(Scale vertical, QWidget* parent)
    : QGraphicsView(parent), chart_(new QChart), horizontal_(newLinearAxis()),
      vertical_(vertical == Scale::Linear ? static_cast<QAbstractAxis*>(newLinearAxis())
                                          : newLogarithmicAxis()) {
    setScene(new QGraphicsScene(this));
    scene()->addItem(chart_);
    scene()->setItemIndexMethod(QGraphicsScene::NoIndex);
    setFrameShape(QFrame::NoFrame);
    setRenderHint(QPainter::Antialiasing);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setViewportUpdateMode(QGraphicsView::FullViewportUpdate);
    setFocusPolicy(Qt::NoFocus);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    viewport()->setMouseTracking(true);

    chart_->setLocalizeNumbers(true);
    chart_->legend()->hide();
    chart_->setBackgroundVisible(false);
    chart_->setMargins({0, 0, 6, 0});
    chart_->layout()->setContentsMargins(0, 0, 0, 0);
    chart_->addAxis(horizontal_, Qt::AlignBottom);
    chart_->addAxis(vertical_, Qt::AlignLeft);
    followLook(this, [this] { restyle(); });
}

void Plot::restyle() {
    for (QAbstractAxis* axis : std::initializer_list<QAbstractAxis*>{horizontal_, vertical_}) {
        axis->setLabelsFont(theme::textFont(11));
        axis->setLabelsColor(theme::softInk());
        axis->setGridLineColor(theme::grid());
        axis->setLinePenColor(theme::rule());
        axis->setTruncateLabels(false);
    }
    fitView();
}

void Plot::fitView() {
    const double magnification = magnificationOf(*this);
    chart_->resize(QSizeF(viewport()->size()) / magnification);
    fitAxes();
    setSceneRect(chart_->geometry());
    setTransform(QTransform::fromScale(magnification, magnification));
}

QPointF Plot::placeOf(const QSinglePointEvent& event) const {
    return event.position() / magnificationOf(*this);
}

void Plot::setData(const ChartData& chart) {
    if (!std::ranges::equal(chart.curves, data_.curves, &Curve::looksLike)) {
        rebuildSeries(chart.curves);
    }
    data_ = chart;
    fitAxes();
    for (int i = 0; i < lines_.size(); ++i) {
        drawCurve(chart.curves[i], lines_[i]);
    }
}

void Plot::drawCurve(const Curve& curve, QList<QLineSeries*>& lines) {
    const QList<QList<QPointF>> strokes =
        strokesOf(curve.points, {horizontal_->min(), horizontal_->max()});
    while (curve.fillsDownTo == Curve::unfilled && lines.size() < strokes.size()) {
        lines.append(new QLineSeries);
        add(lines.back());
        lines.back()->setPen(curve.pen);
    }
    for (int i = 0; i < lines.size(); ++i) {
        if (lines[i]->points() != strokes.value(i)) {
            lines[i]->replace(strokes.value(i));
        }
    }
}

void Plot::add(QAbstractSeries* series) {
    chart_->addSeries(series);
    series->attachAxis(horizontal_);
    series->attachAxis(vertical_);
}

void Plot::rebuildSeries(const QList<Curve>& curves) {
    chart_->removeAllSeries();
    lines_.clear();
    for (const Curve& curve : curves) {
        auto* line = new QLineSeries;
        lines_.append(QList<QLineSeries*>{line});
        if (curve.fillsDownTo == Curve::unfilled) {
            add(line);
            line->setPen(curve.pen);
            continue;
        }
        auto* band = new QAreaSeries(
            line, curve.fillsDownTo == Curve::zero ? nullptr : lines_[curve.fillsDownTo].front());
        line->setParent(band);
        if (curve.fillsDownTo == Curve::zero) {
            auto* baseline = new QLineSeries(band);
            band->setLowerSeries(baseline);
            connect(line, &QLineSeries::pointsReplaced, baseline, [line, baseline] {
                baseline->replace(line->count() == 0
                                      ? QList<QPointF>()
                                      : QList<QPointF>{{line->at(0).x(), 0},
                                                       {line->at(line->count() - 1).x(), 0}});
            });
        }
        add(band);
        band->setPen(Qt::NoPen);
        band->setBrush(curve.fill);
    }
}

void Plot::fitAxes() {
    std::optional<Aabb> found;
    for (const Curve& curve : data_.curves) {
        for (const QPointF point : curve.points) {
            if (!isGap(point)) {
                const Aabb here{{point.x(), point.y()}, {point.x(), point.y()}};
                found = merged(found.value_or(here), here);
            }
        }
    }
    const Aabb all = found.value_or(Aabb{});
    horizontal_->setVisible(!data_.across.isEmpty());
    const Interval xs = widened(data_.window.value_or(all.xs()));
    const double pad = data_.window ? 0 : (xs.max - xs.min) / 30;
    setRangeAndTicks(
        *horizontal_, xs.min - pad, xs.max + pad,
        roundNumberBelow((xs.max - xs.min) / (chart_->size().width() < 200 ? 1.5 : 3)));

    if (auto* linear = qobject_cast<QValueAxis*>(vertical_)) {
        setRoundRange(*linear, widened({std::min(all.min.y, 0.0), std::max(all.max.y, 0.0)}));
    } else if (all.min.y > 0) {
        const auto thousands = [](double value) { return std::floor(std::log10(value) / 3); };
        vertical_->setRange(std::pow(1000.0, thousands(all.min.y)),
                            std::pow(1000.0, thousands(all.max.y) + 1));
    }
}

QList<QPointF> Plot::points(int curve) const {
    QList<QPointF> drawn;
    for (const QLineSeries* line : lines_.value(curve)) {
        drawn += line->points();
    }
    return drawn;
}

void Plot::setCursorAt(std::optional<double> x) {
    if (std::exchange(cursor_, x) != x) {
        viewport()->update();
    }
}

QPointF Plot::pixelOf(QPointF value) const {
    return lines_.isEmpty() ? QPointF() : chart_->mapToPosition(value);
}
QPointF Plot::valueAt(QPointF pixel) const {
    return lines_.isEmpty() ? QPointF() : chart_->mapToValue(pixel);
}

QStringList Plot::readout() const {
    if (!pointer_ || !chart_->plotArea().contains(*pointer_)) {
        return {};
    }
    const QPointF value = valueAt(*pointer_);
    return readoutOf(data_, value, valueAt(*pointer_ + QPointF(1, -1)) - value);
}

void Plot::paintInto(QPainter& painter, const QRectF& area) {
    const QSizeF onScreen = chart_->size();
    chart_->resize(area.size());
    chart_->layout()->activate();
    scene()->render(&painter, area, chart_->geometry());
    chart_->resize(onScreen);
}

void Plot::resizeEvent(QResizeEvent* event) {
    QGraphicsView::resizeEvent(event);
    fitView();
}

void Plot::drawForeground(QPainter* painter, const QRectF& /*exposed*/) {
    const QRectF area = chart_->plotArea();
    if (cursor_ && *cursor_ >= horizontal_->min() && *cursor_ <= horizontal_->max()) {
        const double x = area.left() + area.width() * (*cursor_ - horizontal_->min()) /
                                           (horizontal_->max() - horizontal_->min());
        painter->setPen(QPen(theme::softInk(), 1, Qt::DotLine));
        painter->drawLine(QPointF(x, area.top()), QPointF(x, area.bottom()));
    }
    if (pointer_) {
        paintReadout(*painter, readout(), *pointer_, sceneRect());
    }
}

void Plot::mouseMoveEvent(QMouseEvent* event) {
    pointer_ = placeOf(*event);
    viewport()->update();
}

void Plot::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && chart_->plotArea().contains(placeOf(*event)) &&
        !lines_.isEmpty()) {
        emit clicked(valueAt(placeOf(*event)).x());
    }
}

void Plot::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    emit zoomed(std::nullopt);
}

void Plot::wheelEvent(QWheelEvent* event) {
    const double anchor =
        std::clamp(valueAt(placeOf(*event)).x(), horizontal_->min(), horizontal_->max());
    const double factor = std::pow(0.8, event->angleDelta().y() / 120.0);
    const Interval window{std::lerp(anchor, horizontal_->min(), factor),
                          std::lerp(anchor, horizontal_->max(), factor)};
    if (const double span = window.max - window.min;
        span > 1e-4 * std::max(1.0, std::abs(anchor) / 10) && span < 1e9) {
        emit zoomed(window);
    }
}

void Plot::leaveEvent(QEvent* /*event*/) {
    pointer_.reset();
    viewport()->update();
}

} // namespace impulselab
