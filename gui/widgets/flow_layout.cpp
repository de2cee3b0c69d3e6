#include "gui/widgets/flow_layout.h"

namespace impulselab {
namespace {

constexpr int rowGap = 4;

} // namespace

FlowLayout::FlowLayout(const QList<QWidget*>& widgets, int gap) : gap_(gap) {
    setContentsMargins(0, 0, 0, 0);
    for (QWidget* widget : widgets) {
        addWidget(widget);
    }
}

QSize FlowLayout::minimumSize() const {
    QSize size(0, 0);
    for (const QLayoutItem* item : items_) {
        size = size.expandedTo(item->sizeHint());
    }
    return size.grownBy(contentsMargins());
}

void FlowLayout::setGeometry(const QRect& area) {
    QLayout::setGeometry(area);
    arrange(area, true);
}

int FlowLayout::arrange(const QRect& area, bool moves) const {
    const QRect room = area.marginsRemoved(contentsMargins());
    QList<QLayoutItem*> shown = items_;
    shown.removeIf([](const QLayoutItem* item) { return item->isEmpty(); });
    int rowHeight = 0;
    for (const QLayoutItem* item : shown) {
        rowHeight = std::max(rowHeight, item->sizeHint().height());
    }
    QPoint corner = room.topLeft();
    for (QLayoutItem* item : shown) {
        const int width = item->sizeHint().width();
        if (corner.x() > room.left() && corner.x() + width > room.right() + 1) {
            corner = {room.left(), corner.y() + rowHeight + rowGap};
        }
        if (moves) {
            const bool expands =
                item == items_.back() && item->expandingDirections().testFlag(Qt::Horizontal);
            item->setGeometry(
                {corner, QSize(expands ? room.right() + 1 - corner.x() : width, rowHeight)});
        }
        corner.rx() += width + gap_;
    }
    return corner.y() + rowHeight + contentsMargins().bottom() - area.top();
}

} // namespace impulselab
