#include "engine/collision/quadtree.h"

#include <bit>
#include <utility>

namespace impulselab {

inline int Quadtree::childHolding(int cell, const Aabb& box) const {
    const Cell& parent = cells_[cell];
    const unsigned reached = quartersReached(box, parent.centre);
    return parent.isLeaf() || (reached & (reached - 1)) != 0 || reached == 0
               ? none
               : parent.firstChild + std::countr_zero(reached);
}

void Quadtree::build(std::span<const Aabb> boxes, std::span<const BodyId> bodies,
                     const Aabb& region, Limits limits, Trace trace) {
    limits_ = limits;
    cells_.assign(1, Cell{region, region.centre()});
    next_.resize(boxes.size());
    trace(event::TreeStarted{region, limits.capacity, limits.depth});

    for (const BodyId body : bodies) {
        int cell = 0;
        for (int child = 0; child != none; child = childHolding(cell, boxes[body])) {
            cell = child;
        }
        add(body, cell);
        const Cell& home = cells_[cell];
        trace(event::BodyInserted{body, boxes[body], cell, home.box, home.count, limits.capacity,
                                  !home.isLeaf()});
        if (isCrowded(home)) {
            split(cell, boxes, trace);
        }
    }
}

void Quadtree::add(BodyId body, int cell) {
    next_[body] = std::exchange(cells_[cell].firstBody, body);
    ++cells_[cell].count;
}

void Quadtree::split(int cell, std::span<const Aabb> boxes, Trace trace) {
    const Cell crowded = cells_[cell];
    const int firstChild = static_cast<int>(cells_.size());
    cells_[cell] = {crowded.box, crowded.centre, crowded.depth, firstChild};
    for (int quarter = 0; quarter < 4; ++quarter) {
        const Aabb box = laws::quarterOfCell(crowded.box, crowded.centre, quarter);
        cells_.push_back({box, box.centre(), crowded.depth + 1});
    }
    trace(event::CellSplit{cell, crowded.box, firstChild, crowded.count, limits_.capacity});

    for (BodyId body = crowded.firstBody; body != noBody;) {
        const BodyId following = next_[body];
        const int child = childHolding(cell, boxes[body]);
        const int home = child == none ? cell : child;
        add(body, home);
        trace(event::BodyResorted{body, boxes[body], cell, home, cells_[home].box, crowded.centre});
        body = following;
    }
    for (int quarter = 0; quarter < 4; ++quarter) {
        if (isCrowded(cells_[firstChild + quarter])) {
            split(firstChild + quarter, boxes, trace);
        }
    }
}

} // namespace impulselab
