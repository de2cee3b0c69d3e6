#pragma once

#include "engine/collision/quadtree.h"

namespace impulselab {

/// Tells which pairs can never collide, so that their boxes need no test.
struct PairFilter {
    /// Two bodies that share a bit never collide.
    enum Group : std::uint8_t { Statics = 1, Points = 2 };

    std::vector<std::uint8_t> groups;
    std::vector<BodyPair> exempt; ///< Sorted.

    bool allows(BodyPair pair) const {
        return (groups[pair.a] & groups[pair.b]) == 0 &&
               (exempt.empty() || !std::ranges::binary_search(exempt, pair));
    }
};

/// Finds the pairs of bodies whose boxes overlap. Both ways give the same sorted list.
class PairSearch {
public:
    /// More would take all the memory; reaching it throws std::runtime_error.
    static constexpr std::size_t mostPairs = 5'000'000;

    PairSearch(std::span<const Aabb> boxes, const PairFilter& filter, std::vector<BodyPair>& found,
               Trace trace)
        : boxes_(boxes), filter_(filter), found_(found), trace_(trace) {}

    /// Each returns how many box-against-box tests it made.
    std::int64_t byBruteForce();
    std::int64_t byQuadtree(const Quadtree& tree);

private:
    void testBelow(BodyId body, const Quadtree::Cell& cell, const Quadtree& tree);
    void test(BodyPair pair);

    std::span<const Aabb> boxes_;
    const PairFilter& filter_;
    std::vector<BodyPair>& found_;
    Trace trace_;
    std::int64_t tests_ = 0;
};

} // namespace impulselab
