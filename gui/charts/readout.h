#pragma once

#include "gui/charts/chart_data.h"

namespace impulselab {

/// The sample of each curve that is nearest to a place; for a band, its thickness there.
/// `pixel` is the size of one pixel in the chart's units.
QStringList readoutOf(const ChartData& chart, QPointF place, QPointF pixel);

/// In a box on the side of the view that the pointer is not on.
void paintReadout(QPainter& painter, const QStringList& lines, QPointF pointer, const QRectF& view);

} // namespace impulselab
