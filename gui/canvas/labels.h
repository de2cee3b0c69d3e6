#pragma once

#include <QColor>
#include <QLineF>
#include <QList>
#include <QRectF>
#include <QString>

class QPainter;

namespace impulselab {

struct Label {
    QPointF anchor;
    QString text;
    QColor colour;
    QPointF side;  ///< The direction from the anchor in which it would best sit.
    QRectF area{}; ///< Where it went; empty if there was no room.
};

/// Finds each label a place near its anchor, inside the view, clear of `reserved` and of the
/// others, and off the `strokes` where it can. Earlier labels choose first.
void placeLabels(QList<Label>& labels, const QRectF& view, QList<QRectF> reserved,
                 const QList<QLineF>& strokes);

void paintLabels(QPainter& painter, const QList<Label>& labels);

} // namespace impulselab
