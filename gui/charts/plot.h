#pragma once

#include "gui/charts/marks.h"

#include <QGraphicsView>

class QAbstractSeries;
class QChart;
class QLineSeries;
class QLogValueAxis;
class QValueAxis;
class QSinglePointEvent;

namespace impulselab {

/// The axes and curves of a chart. Only this class knows that Qt Charts draws them.
class Plot : public QGraphicsView {
    Q_OBJECT

public:
    explicit Plot(QWidget* parent = nullptr);

    /// The axes fit themselves to it.
    void setData(const ChartData& chart);
    QList<QPointF> points(int curve) const;

    /// An upright line through the chart.
    void setCursorAt(std::optional<double> x);
    std::optional<double> cursorAt() const { return cursor_; }

    QPointF pixelOf(QPointF value) const;
    Interval upwardRange() const;

    /// The values under the pointer, a line each.
    QStringList readout() const;

    /// Draws it at another size, as vectors where the device takes them. It returns its frame
    /// there.
    PlotFrame paintInto(QPainter& painter, const QRectF& area);

signals:
    void clicked(double x);

    /// From a press on, with the index of the curve that was nearest to it.
    void dragged(int curve, double from, double to);

    /// Null to see everything again.
    void zoomed(std::optional<impulselab::Interval> window);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void drawForeground(QPainter* painter, const QRectF& exposed) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    void rebuildSeries(const QList<Curve>& curves);
    void add(QAbstractSeries* series);
    void drawCurve(const Curve& curve, QList<QLineSeries*>& lines);
    void fitAxes();
    void fitLogarithmicAxis(Interval values);
    PlotFrame frame() const;
    int curveNearest(QPointF pixel) const;
    void paintOver(QPainter& painter) const;
    void restyle();
    void fitView();
    QPointF placeOf(const QSinglePointEvent& event) const;
    QPointF valueAt(QPointF pixel) const;

    QChart* chart_;
    QValueAxis* horizontal_;
    QValueAxis* linear_;
    QLogValueAxis* logarithmic_; ///< Only one of these two is shown.
    ChartData data_;
    QList<QList<QLineSeries*>> lines_; ///< For each curve, one for each of its strokes.
    std::optional<double> cursor_;
    std::optional<QPointF> pointer_;
    std::optional<std::pair<int, double>> pressed_; ///< The curve, and the place across.
};

} // namespace impulselab
