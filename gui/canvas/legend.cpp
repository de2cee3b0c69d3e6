#include "gui/canvas/legend.h"

#include <QFontMetricsF>
#include <QPainter>

namespace impulselab {
namespace {

constexpr double legendMargin = 6;
constexpr double rowHeight = 20;

double widthOf(Glyph glyph) {
    if (glyph == Glyph::None) {
        return 0;
    }
    return glyph == Glyph::Arrow ? legendArrowLength : 14;
}

void paintGlyph(QPainter& painter, const LegendEntry& entry, QPointF left) {
    const QPointF right = left + QPointF(widthOf(entry.glyph), 0);
    painter.setPen(entry.ink.pen());
    painter.setBrush(entry.glyph == Glyph::Shade ? entry.ink.wash(0.35) : QColor(Qt::transparent));
    switch (entry.glyph) {
    case Glyph::Line:
        painter.drawLine(left, right);
        break;
    case Glyph::Arrow:
        paintArrow(painter, {left, right}, entry.ink.pen());
        break;
    case Glyph::Box:
    case Glyph::Shade:
        painter.drawRect(QRectF(left - QPointF(0, 5), right + QPointF(0, 5)));
        break;
    case Glyph::Dot:
        painter.setPen(Qt::NoPen);
        painter.setBrush(entry.ink.colour);
        painter.drawEllipse((left + right) / 2, 4, 4);
        break;
    case Glyph::Ring:
        painter.drawEllipse((left + right) / 2, 4.5, 4.5);
        break;
    case Glyph::None:
        break;
    }
}

} // namespace

QList<QRectF> paintLegend(QPainter& painter, const QList<LegendEntry>& entries,
                          const QRectF& view) {
    painter.setFont(theme::textFont(12));
    const QFontMetricsF metrics(painter.font());
    QList<QRectF> areas;
    QPointF corner = view.topLeft() + QPointF(legendMargin, legendMargin);
    for (const LegendEntry& entry : entries) {
        const double textStart =
            legendMargin + widthOf(entry.glyph) + (entry.glyph == Glyph::None ? 0 : 5);
        const double wholeWidth = textStart + metrics.horizontalAdvance(entry.text) + legendMargin;
        if (corner.x() + wholeWidth > view.right() && !areas.isEmpty()) {
            corner = {view.left() + legendMargin, areas.back().bottom()};
        }
        const double width = std::min(wholeWidth, view.right() - corner.x());
        const bool wraps = width < wholeWidth;
        const int flags = Qt::AlignVCenter | (wraps ? Qt::TextWordWrap : Qt::TextSingleLine);
        const double extraHeight =
            wraps ? metrics.boundingRect({0, 0, width - textStart, 0}, flags, entry.text).height() -
                        metrics.height()
                  : 0;
        const QRectF area(corner, QSizeF(width, rowHeight + extraHeight));
        painter.fillRect(area, theme::withAlpha(theme::paper(), 0.9));
        paintGlyph(painter, entry, corner + QPointF(legendMargin, rowHeight / 2));
        painter.setPen(entry.glyph == Glyph::None ? theme::ink() : theme::softInk());
        painter.drawText(area.adjusted(textStart, 0, 0, 0), flags, entry.text);
        areas.append(area);
        corner.rx() += wholeWidth;
    }
    return areas;
}

void paintArrow(QPainter& painter, const QLineF& line, const QPen& pen) {
    if (line.length() < 1) {
        return;
    }
    const double head = std::min(5 + 2 * pen.widthF(), std::max(line.length(), 4.0));
    const QPointF way = (line.p2() - line.p1()) / line.length();
    const QPointF neck = line.p2() - head * way;
    const QPointF wing = 0.42 * head * QPointF(-way.y(), way.x());
    if (line.length() > head) {
        painter.setPen(pen);
        painter.drawLine(line.p1(), neck);
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(pen.color());
    painter.drawConvexPolygon(QPolygonF({line.p2(), neck + wing, neck - wing}));
}

} // namespace impulselab
