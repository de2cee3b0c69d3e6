#include "gui/charts/plot.h"

#include "gui/charts/bar_labels.h"
#include "gui/charts/curve_names.h"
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
void setRoundRange(QValueAxis& axis, Interval values, const AxisLimits& limits) {
    values = limits.over(values);
    const double span = values.max - values.min;
    const double interval = roundNumberBelow(span / 2);
    const double half = interval / 2;
    const double margin = span / 50;
    const bool startsAtZero = values.min > -margin / 10 && values.min <= 0;
    setRangeAndTicks(axis,
                     limits.min.value_or(
                         startsAtZero ? -margin : std::floor((values.min - margin) / half) * half),
                     limits.max.value_or(std::ceil((values.max + margin) / half) * half), interval);
}

Interval widened(Interval values) {
    const bool isFlat = values.max - values.min <= 1e-9 * std::max(1.0, std::abs(values.max));
    return isFlat ? Interval{values.min, values.min + std::max(1.0, std::abs(values.min))} : values;
}

} // namespace

Plot::Plot(QWidget* parent)
    : QGraphicsView(parent), chart_(new QChart), horizontal_(newLinearAxis()),
      linear_(newLinearAxis()), logarithmic_(newLogarithmicAxis()) {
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
    chart_->layout()->setContentsMargins(0, 0, 0, 0);
    chart_->addAxis(horizontal_, Qt::AlignBottom);
    chart_->addAxis(linear_, Qt::AlignLeft);
    chart_->addAxis(logarithmic_, Qt::AlignLeft);
    followLook(this, [this] { restyle(); });
}

void Plot::restyle() {
    for (QAbstractAxis* axis :
         std::initializer_list<QAbstractAxis*>{horizontal_, linear_, logarithmic_}) {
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
    const bool looksAlike = chart.isLogarithmic == data_.isLogarithmic &&
                            std::ranges::equal(chart.curves, data_.curves, &Curve::looksLike);
    data_ = chart;
    if (!looksAlike) {
        rebuildSeries(chart.curves);
    }
    fitAxes();
    for (int i = 0; i < lines_.size(); ++i) {
        drawCurve(chart.curves[i], lines_[i]);
    }
    viewport()->update();
}

void Plot::drawCurve(const Curve& curve, QList<QLineSeries*>& lines) {
    QList<QPointF> points = curve.drawn == Drawn::AsLine ? curve.points : QList<QPointF>();
    if (data_.isLogarithmic) {
        std::ranges::replace_if(
            points, [](QPointF point) { return point.y() <= 0; }, QPointF(qQNaN(), qQNaN()));
    }
    const Interval ys = upwardRange();
    if (curve.isBand()) {
        for (QPointF& point : points) {
            point.setY(std::clamp(point.y(), ys.min, ys.max));
        }
    }
    const QList<QList<QPointF>> strokes =
        strokesWithin(strokesOf(points, {horizontal_->min(), horizontal_->max()}), ys);
    while (!curve.isBand() && lines.size() < strokes.size()) {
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
    series->attachAxis(data_.isLogarithmic ? static_cast<QAbstractAxis*>(logarithmic_) : linear_);
}

void Plot::rebuildSeries(const QList<Curve>& curves) {
    chart_->removeAllSeries();
    lines_.clear();
    for (const Curve& curve : curves) {
        auto* line = new QLineSeries;
        lines_.append(QList<QLineSeries*>{line});
        if (!curve.isBand()) {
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
    const Aabb all = extentOf(data_);
    if (const QMargins margins(0, 0, 6, data_.hasNamedBars() ? heightOfBarNames - 6 : 0);
        chart_->margins() != margins) {
        chart_->setMargins(margins);
    }
    horizontal_->setVisible(!data_.across.isEmpty());
    const Interval xs = widened(data_.window.value_or(all.xs()));
    const double margin = data_.window ? 0 : (xs.max - xs.min) / 30;
    const double pad = data_.countsAcross ? 0.6 : margin;
    const double fewestTicks =
        (data_.countsAcross ? 5.0 : 3.0) / (chart_->size().width() < 200 ? 2 : 1);
    setRangeAndTicks(*horizontal_, xs.min - pad, xs.max + pad,
                     std::max(data_.countsAcross ? 1.0 : 0.0,
                              roundNumberBelow((xs.max - xs.min) / fewestTicks)));

    linear_->setVisible(!data_.isLogarithmic);
    logarithmic_->setVisible(data_.isLogarithmic);
    if (!data_.isLogarithmic) {
        setRoundRange(*linear_, widened({std::min(all.min.y, 0.0), std::max(all.max.y, 0.0)}),
                      data_.limits);
    } else {
        fitLogarithmicAxis(all.max.y > 0 ? all.ys() : Interval{1, 1});
    }
}

/// It runs between ticks, which stand a power of ten apart, or of a thousand if there would be
/// many.
void Plot::fitLogarithmicAxis(Interval values) {
    const auto given = [](std::optional<double> limit) {
        return limit > 0.0 ? limit : std::nullopt;
    };
    const std::optional<double> min = given(data_.limits.min);
    const std::optional<double> max = given(data_.limits.max);
    const double high = max.value_or(std::max(values.max, min.value_or(0)));
    const double low = min.value_or(std::clamp(values.min, 1e-30 * high, high));
    const double base = high / low > 1e6 ? 1000 : 10;
    const auto powerBelow = [base](double value) {
        return std::pow(base, std::floor(std::log10(value) / std::log10(base)));
    };
    constexpr double hair = 1.0001; // Or rounding would lose the ticks at the ends.
    logarithmic_->setBase(base);
    logarithmic_->setRange(min.value_or(powerBelow(low / hair)) / hair,
                           max.value_or(base * powerBelow(high)) * hair);
}

Interval Plot::upwardRange() const {
    return data_.isLogarithmic ? Interval{logarithmic_->min(), logarithmic_->max()}
                               : Interval{linear_->min(), linear_->max()};
}

PlotFrame Plot::frame() const {
    const auto scaled = [isLogarithmic = data_.isLogarithmic](double y) {
        return isLogarithmic ? std::log(y) : y;
    };
    const Interval xs{horizontal_->min(), horizontal_->max()};
    const Interval ys{scaled(upwardRange().min), scaled(upwardRange().max)};
    const QRectF area = chart_->plotArea();
    return {area, [area, xs, ys, scaled](QPointF value) {
                const double y = scaled(value.y());
                return area.bottomLeft() +
                       QPointF(area.width() * (value.x() - xs.min) / (xs.max - xs.min),
                               -area.height() * (y - ys.min) / (ys.max - ys.min));
            }};
}

/// What was measured wins where it lies on a line.
int Plot::curveNearest(QPointF pixel) const {
    const PlotFrame page = frame();
    std::pair nearest{std::numeric_limits<double>::infinity(), 0};
    for (int i = 0; i < data_.curves.size(); ++i) {
        const Curve& curve = data_.curves[i];
        for (const QPointF point : curve.isAid ? QList<QPointF>() : curve.points) {
            const double distance =
                QLineF(page.pixelOf(point), pixel).length() - (curve.isMeasured ? 8 : 0);
            nearest = distance < nearest.first ? std::pair(distance, i) : nearest;
        }
    }
    return nearest.second;
}

void Plot::paintOver(QPainter& painter) const {
    paintMarks(painter, data_, frame());
    paintCurveNames(painter, placeCurveNames(data_, frame()));
    if (data_.hasNamedBars()) {
        paintBarLabels(painter, data_, frame(), upwardRange());
    }
}

QList<QPointF> Plot::points(int curve) const {
    if (data_.curves.value(curve).drawn != Drawn::AsLine) {
        return data_.curves[curve].points;
    }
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
    return frame().pixelOf(value);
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

PlotFrame Plot::paintInto(QPainter& painter, const QRectF& area) {
    const QSizeF onScreen = chart_->size();
    chart_->resize(area.size());
    setData(ChartData(data_));
    chart_->layout()->activate();
    scene()->render(&painter, area, chart_->geometry());
    painter.save();
    painter.translate(area.topLeft());
    paintOver(painter);
    painter.restore();
    const PlotFrame drawn = frame();
    chart_->resize(onScreen);
    fitAxes();
    return {drawn.area.translated(area.topLeft()),
            [drawn, area](QPointF value) { return drawn.pixelOf(value) + area.topLeft(); }};
}

void Plot::resizeEvent(QResizeEvent* event) {
    QGraphicsView::resizeEvent(event);
    fitView();
}

void Plot::drawForeground(QPainter* painter, const QRectF& /*exposed*/) {
    paintOver(*painter);
    const QRectF area = chart_->plotArea();
    if (cursor_ && *cursor_ >= horizontal_->min() && *cursor_ <= horizontal_->max()) {
        const double x = pixelOf({*cursor_, 1}).x();
        painter->setPen(QPen(theme::softInk(), 1, Qt::DotLine));
        painter->drawLine(QPointF(x, area.top()), QPointF(x, area.bottom()));
    }
    if (pointer_) {
        paintReadout(*painter, readout(), *pointer_, sceneRect());
    }
}

void Plot::mouseMoveEvent(QMouseEvent* event) {
    pointer_ = placeOf(*event);
    if (pressed_ && event->buttons().testFlag(Qt::LeftButton)) {
        const double x = std::clamp(valueAt(*pointer_).x(), horizontal_->min(), horizontal_->max());
        pointer_.reset(); // The readout would cover what is being dragged out.
        emit dragged(pressed_->first, pressed_->second, x);
    }
    viewport()->update();
}

void Plot::mousePressEvent(QMouseEvent* event) {
    pressed_.reset();
    if (event->button() == Qt::LeftButton && chart_->plotArea().contains(placeOf(*event)) &&
        !lines_.isEmpty()) {
        const double x = valueAt(placeOf(*event)).x();
        const int curve = curveNearest(placeOf(*event));
        pressed_ = {curve, x};
        emit clicked(x);
        emit dragged(curve, x, x);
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
