#pragma once

#include "engine/laws/geometry.h"
#include "engine/trace/trace.h"

#include <bit>
#include <span>
#include <vector>

namespace impulselab {

/// Sorts boxes into ever smaller cells, so that only neighbours need testing against each other.
///
///     +---+---+   A box goes down into the quarter that holds all of it. One that touches a
///     | 2 | 3 |   dividing line stays in the parent: it is a straddler. Only the dividing lines
///     +---+---+   count, so a box outside the root is sorted like any other.
///     | 0 | 1 |
///     +---+---+
class Quadtree {
public:
    static constexpr int none = -1;

    struct Cell {
        Aabb box;
        Vec2 centre;
        int depth = 0;
        int firstChild = none; ///< The four children are consecutive.
        int count = 0;
        BodyId firstBody = noBody; ///< The rest follow through nextInCell().

        bool isLeaf() const { return firstChild == none; }
    };

    struct Limits {
        int capacity = 4; ///< A leaf splits when it holds more than this.
        int depth = 10;   ///< Without it, boxes on one spot would split their cell forever.
    };

    /// Replaces the contents with `bodies`, whose ids are places in `boxes`.
    void build(std::span<const Aabb> boxes, std::span<const BodyId> bodies, const Aabb& region,
               Limits limits, Trace trace = {});

    /// The root comes first.
    const std::vector<Cell>& cells() const { return cells_; }

    BodyId nextInCell(BodyId body) const { return next_[body]; }

    /// A bit for each quarter around `centre` that `box` lies in or touches.
    ///
    /// It has no `if`, since a processor could not foresee which way one would go.
    static unsigned quartersReached(const Aabb& box, Vec2 centre) {
        const auto bitsIf = [](bool reaches, unsigned bits) {
            return bits * static_cast<unsigned>(reaches);
        };
        const unsigned columns =
            bitsIf(box.min.x <= centre.x, 0b0101) | bitsIf(box.max.x >= centre.x, 0b1010);
        const unsigned rows =
            bitsIf(box.min.y <= centre.y, 0b0011) | bitsIf(box.max.y >= centre.y, 0b1100);
        return columns & rows;
    }

    /// Calls `visit` with each body in a cell that `box` reaches.
    template <class Visit>
    void forEachNear(const Aabb& box, const Visit& visit, int index = 0) const {
        const Cell& cell = cells_[index];
        for (BodyId body = cell.firstBody; body != noBody; body = next_[body]) {
            visit(body);
        }
        for (unsigned left = cell.isLeaf() ? 0 : quartersReached(box, cell.centre); left != 0;
             left &= left - 1) {
            forEachNear(box, visit, cell.firstChild + std::countr_zero(left));
        }
    }

private:
    int childHolding(int cell, const Aabb& box) const;
    void add(BodyId body, int cell);
    bool isCrowded(const Cell& cell) const {
        return cell.count > limits_.capacity && cell.isLeaf() && cell.depth < limits_.depth;
    }
    void split(int cell, std::span<const Aabb> boxes, Trace trace);

    Limits limits_;
    std::vector<Cell> cells_;
    std::vector<BodyId> next_;
};

} // namespace impulselab
