#pragma once

#include "engine/playback/csv.h"
#include "gui/charts/plot.h"

namespace impulselab {

QColor colourOf(const Curve& curve);

/// With its titles, its note and its legend, on a page of its own. `plot` holds the same chart.
/// It returns where the plot is.
PlotFrame paintChart(QPainter& painter, QSize size, const ChartData& chart, Plot& plot);

/// A row for each point, since curves need not share their moments; or one for each whole number of
/// a chart that counts. A band gives its top edge.
std::string csvOf(const ChartData& chart, CsvStyle style);

} // namespace impulselab
