#pragma once

#include "engine/playback/csv.h"
#include "gui/charts/plot.h"

#include <QSet>

class QHBoxLayout;
class QLabel;
class QMenu;

namespace impulselab {

/// A chart with its title, a legend that toggles its curves, and its export menu.
class ChartView : public QWidget {
    Q_OBJECT

public:
    explicit ChartView(Plot::Scale vertical = Plot::Scale::Linear, QWidget* parent = nullptr);

    void setData(const ChartData& chart);
    void toggle(int curve);
    bool isShown(const Curve& curve) const {
        return curve.startsHidden == toggled_.contains(curve.label);
    }

    Plot& plot() { return *plot_; }
    const Plot& plot() const { return *plot_; }

    /// Puts a control in the heading, beside the export button.
    void addControl(QWidget* control);

    /// Leaves only what an audience needs.
    void dropControls();

    /// Gives a screen reader the values at that place.
    void describeAt(double across);

signals:
    void legendToggled();

protected:
    /// What the CSV holds. A chart that draws a thinned window gives all of its samples here.
    virtual ChartData dataToExport() { return visibleData(); }

    /// For a chart that thins its curves: as much detail as this many pixels can show.
    virtual void drawForWidth(int /*pixels*/) {}

    /// What the legend does, for the keyboard.
    void addToggles(QMenu& menu);

    ChartData withoutHidden(ChartData chart) const;

private:
    ChartData visibleData() const { return withoutHidden(data_); }
    void showLegend();
    void paintFigure(QPainter& painter, QSize size);
    std::string csv(CsvStyle style);

    ChartData data_;
    QSet<QString> toggled_;
    QLabel* title_;
    QHBoxLayout* heading_;
    Plot* plot_;
    QLabel* legend_;
    QLabel* across_;
    QWidget* export_;
};

} // namespace impulselab
