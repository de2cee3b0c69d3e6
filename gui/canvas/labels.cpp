#include "gui/canvas/labels.h"

#include "gui/theme/theme.h"

#include <QFontMetricsF>
#include <QPainter>

#include <numbers>

namespace impulselab {
namespace {

constexpr double nearest = 7;
constexpr double ringWidth = 13;
constexpr int rings = 7;
constexpr int directions = 12;

QFont labelFont() {
    return theme::textFont(12, QFont::Medium);
}

bool crosses(const QLineF& stroke, const QRectF& area) {
    const auto meets = [&](QPointF from, QPointF to) {
        return stroke.intersects({from, to}) == QLineF::BoundedIntersection;
    };
    return area.contains(stroke.p1()) || area.contains(stroke.p2()) ||
           meets(area.topLeft(), area.bottomRight()) || meets(area.topRight(), area.bottomLeft());
}

/// A box of this size whose near side is `distance` from the anchor.
QRectF boxBeside(QPointF anchor, QSizeF size, double angle, double distance) {
    const QPointF way(std::cos(angle), std::sin(angle));
    const auto clearance = [](double along, double span) {
        return std::clamp(1.5 * along, -1.0, 1.0) * span / 2;
    };
    QRectF box({}, size);
    box.moveCenter(anchor + distance * way +
                   QPointF(clearance(way.x(), size.width()), clearance(way.y(), size.height())));
    return box;
}

QRectF bestPlace(const Label& label, const QRectF& view, const QList<QRectF>& taken,
                 const QList<QLineF>& strokes) {
    const QSizeF size =
        QFontMetricsF(labelFont()).size(Qt::TextSingleLine, label.text) + QSizeF(6, 2);
    const double preferred = std::atan2(label.side.y(), label.side.x());
    QRectF best;
    double lowestCost = std::numeric_limits<double>::infinity();
    for (int ring = 0; ring < rings && 2 * ring < lowestCost; ++ring) {
        for (int turn = 1 - directions / 2; turn <= directions / 2; ++turn) {
            QRectF box =
                boxBeside(label.anchor, size, preferred + 2 * std::numbers::pi * turn / directions,
                          nearest + ring * ringWidth);
            // In a narrow picture it may have to slide along the edge.
            const double slide =
                std::max(0.0, view.left() - box.left()) + std::min(0.0, view.right() - box.right());
            box.translate(slide, 0);
            if (!view.adjusted(-0.5, 0, 0.5, 0).contains(box) || box.contains(label.anchor) ||
                std::ranges::any_of(taken,
                                    [&](const QRectF& other) { return other.intersects(box); })) {
                continue;
            }
            const auto covered = std::ranges::count_if(
                strokes, [&](const QLineF& stroke) { return crosses(stroke, box); });
            const double cost = 2 * ring + 0.5 * std::abs(turn) + std::abs(slide) / 20 +
                                5 * static_cast<double>(covered);
            if (cost < lowestCost) {
                best = box;
                lowestCost = cost;
            }
        }
    }
    return best;
}

} // namespace

void placeLabels(QList<Label>& labels, const QRectF& view, QList<QRectF> reserved,
                 const QList<QLineF>& strokes) {
    for (Label& label : labels) {
        if (view.contains(label.anchor)) {
            label.area = bestPlace(label, view.adjusted(3, 3, -3, -3), reserved, strokes);
            reserved.append(label.area);
        }
    }
}

void paintLabels(QPainter& painter, const QList<Label>& labels) {
    painter.setFont(labelFont());
    for (const Label& label : labels) {
        if (label.area.isEmpty()) {
            continue;
        }
        const QRectF& area = label.area;
        const QLineF leader(label.anchor,
                            {std::clamp(label.anchor.x(), area.left(), area.right()),
                             std::clamp(label.anchor.y(), area.top(), area.bottom())});
        if (leader.length() > nearest + ringWidth / 2) {
            painter.setPen(QPen(theme::withAlpha(label.colour, 0.6), 0.8));
            painter.drawLine(leader);
        }
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme::withAlpha(theme::paper(), 0.85));
        painter.drawRoundedRect(area, 3, 3);
        painter.setPen(label.colour);
        painter.drawText(area, Qt::AlignCenter, label.text);
    }
}

} // namespace impulselab
