#include "engine/collision/pair_search.h"

#include <stdexcept>

namespace impulselab {

std::int64_t PairSearch::byBruteForce() {
    const int count = static_cast<int>(boxes_.size());
    found_.clear();
    trace_(event::SearchStarted{count, false});
    for (BodyId a = 0; a < count; ++a) {
        for (BodyId b = a + 1; b < count; ++b) {
            test({a, b});
        }
    }
    return tests_;
}

std::int64_t PairSearch::byQuadtree(const Quadtree& tree) {
    found_.clear();
    trace_(event::SearchStarted{static_cast<int>(boxes_.size()), true});
    for (const Quadtree::Cell& cell : tree.cells()) {
        for (BodyId body = cell.firstBody; body != noBody; body = tree.nextInCell(body)) {
            for (BodyId other = tree.nextInCell(body); other != noBody;
                 other = tree.nextInCell(other)) {
                test(ordered(body, other));
            }
            testBelow(body, cell, tree);
        }
    }
    // The solver's result depends on the order of contacts, so the tree must leave no mark on it.
    std::ranges::sort(found_);
    return tests_;
}

/// A straddler can meet anything in the smaller cells that it reaches into.
void PairSearch::testBelow(BodyId body, const Quadtree::Cell& cell, const Quadtree& tree) {
    if (cell.isLeaf()) {
        return;
    }
    for (int quarter = 0; quarter < 4; ++quarter) {
        if (Quadtree::reaches(boxes_[body], cell.box.centre(), quarter)) {
            const Quadtree::Cell& child = tree.cells()[cell.firstChild + quarter];
            for (BodyId other = child.firstBody; other != noBody; other = tree.nextInCell(other)) {
                test(ordered(body, other));
            }
            testBelow(body, child, tree);
        }
    }
}

void PairSearch::test(BodyPair pair) {
    if (!filter_.allows(pair)) {
        return;
    }
    ++tests_;
    const bool overlap = boxes_[pair.a].overlaps(boxes_[pair.b]);
    trace_(event::BoxesTested{pair, boxes_[pair.a], boxes_[pair.b], overlap});
    if (overlap) {
        found_.push_back(pair);
        if (found_.size() >= mostPairs) {
            throw std::runtime_error(
                "the step reached 5 million candidate pairs; spread the bodies out, or use fewer");
        }
    }
}

} // namespace impulselab
