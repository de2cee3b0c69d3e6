#pragma once

#include <QHash>
#include <QImage>

class QPainter;

namespace impulselab {

/// Small discs, drawn once and then copied. That is ten times faster than drawing each, and puts
/// them at most half a pixel out.
class Stamps {
public:
    /// Returns false if the disc is too large for it.
    bool paint(QPainter& painter, QPointF centre, double radius, const QColor& outline,
               const QColor& fill);

private:
    QHash<quint64, QImage> images_;
};

} // namespace impulselab
