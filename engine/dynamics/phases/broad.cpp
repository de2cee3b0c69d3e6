// Broad: find the pairs whose boxes overlap. Only those candidates get an exact test.

#include "engine/dynamics/pass.h"

namespace impulselab {
namespace {

/// The room if there is one, so that the cells hold still; otherwise a square around everything.
Aabb rootCell(const WorldState& world, std::span<const Aabb> boxes,
              std::span<const BodyId> bodies) {
    if (world.settings.walls) {
        return world.settings.walls->inside;
    }
    Aabb all = bodies.empty() ? Aabb{} : boxes[bodies.front()];
    for (const BodyId id : bodies) {
        all = merged(all, boxes[id]);
    }
    const double half = std::max(all.extent().x, all.extent().y);
    return Aabb::around(all.centre(), {half, half});
}

} // namespace

void buildTree(const WorldState& world, std::span<const Aabb> boxes, std::span<const BodyId> bodies,
               Quadtree& tree, Trace trace) {
    tree.build(boxes, bodies, rootCell(world, boxes, bodies),
               {world.settings.quadtreeCapacity, world.settings.quadtreeDepth}, trace);
}

std::int64_t searchPairs(const WorldState& world, const PairFilter& filter,
                         std::span<const Aabb> boxes, std::span<const BodyId> bodies,
                         PairFinder& finder, Trace trace) {
    if (world.settings.broadPhase == BroadPhase::BruteForce) {
        return finder.search.byBruteForce(boxes, bodies, filter, trace);
    }
    buildTree(world, boxes, bodies, finder.tree, trace);
    return finder.search.byQuadtree(finder.tree, boxes, bodies, filter, trace);
}

Tally findCandidates(Pass& pass) {
    Workspace& work = pass.work;
    const bool isWhole = &pass.island == &work.whole;
    PairFinder& finder = isWhole ? work.ofWorld : work.ofIsland;
    const std::int64_t tests =
        searchPairs(pass.world, work.filter, work.boxes, pass.island.members, finder, pass.trace);
    pass.island.candidates.clear();
    for (const BodyPair pair : finder.search.pairs()) {
        pass.island.candidates.push_back({pair});
    }
    if (isWhole) {
        const bool usesTree = pass.world.settings.broadPhase == BroadPhase::Quadtree;
        pass.world.counts = {tests, std::ssize(pass.island.candidates),
                             usesTree ? std::ssize(finder.tree.cells()) : 0};
    }
    return {std::ssize(pass.island.candidates), tests};
}

} // namespace impulselab
