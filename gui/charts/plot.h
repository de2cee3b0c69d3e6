#pragma once

#include <QGraphicsView>
#include <QPen>

class QAbstractAxis;
class QChart;
class QLineSeries;

namespace impulselab {

/// A line chart in the project's style. Only this class knows that Qt Charts draws it.
class Plot : public QGraphicsView {
    Q_OBJECT

public:
    enum class Scale : std::uint8_t { Linear, Logarithmic };

    explicit Plot(Scale vertical = Scale::Linear, QWidget* parent = nullptr);

    /// Returns the line's index.
    int addLine(const QPen& pen);
    void setPoints(int line, const QList<QPointF>& points);
    QList<QPointF> points(int line) const;

    void setHorizontalRange(double min, double max);

    /// Widened to round numbers.
    void setVerticalRange(double min, double max);

    /// An upright line through the chart.
    void setCursorAt(double x);
    double cursorAt() const { return cursor_; }

protected:
    void resizeEvent(QResizeEvent* event) override;
    void drawForeground(QPainter* painter, const QRectF& exposed) override;

private:
    QChart* chart_;
    QAbstractAxis* horizontal_;
    QAbstractAxis* vertical_;
    QList<QLineSeries*> lines_;
    double cursor_ = 0;
};

} // namespace impulselab
