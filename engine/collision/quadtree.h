#pragma once

#include "engine/trace/trace.h"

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

    /// Replaces the contents with one body for each box.
    void build(std::span<const Aabb> boxes, const Aabb& region, Limits limits, Trace trace = {});

    /// The root comes first.
    const std::vector<Cell>& cells() const { return cells_; }

    BodyId nextInCell(BodyId body) const { return next_[body]; }

    /// The part of `box` that lies in the given quarter around `centre`.
    static Aabb quarterOf(const Aabb& box, Vec2 centre, int quarter);

    /// Whether any of `box` lies in the given quarter around `centre`, or on its border.
    static bool reaches(const Aabb& box, Vec2 centre, int quarter) {
        const bool inX = quarter % 2 == 0 ? box.min.x <= centre.x : box.max.x >= centre.x;
        const bool inY = quarter < 2 ? box.min.y <= centre.y : box.max.y >= centre.y;
        return inX && inY;
    }

private:
    int childHolding(int cell, const Aabb& box) const;
    void add(BodyId body, int cell);
    void splitIfCrowded(int cell, std::span<const Aabb> boxes, Trace trace);

    Limits limits_;
    std::vector<Cell> cells_;
    std::vector<BodyId> next_;
};

} // namespace impulselab
