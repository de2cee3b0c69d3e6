#pragma once

#include "gui/charts/chart_data.h"

namespace impulselab {

/// The unbroken lines that a curve makes between two upright edges. It is cut here, and not by the
/// painter, since Qt's SVG writer knows no clipping.
QList<QList<QPointF>> strokesOf(const QList<QPointF>& points, Interval across);

} // namespace impulselab
