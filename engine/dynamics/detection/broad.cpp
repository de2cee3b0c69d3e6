// Broad: find the pairs whose boxes overlap. Only those candidates get an exact test.

#include "engine/dynamics/detection/detection.h"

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

void findCandidates(Pass& pass, PairFinder& finder) {
    const std::int64_t tests = searchPairs(pass.world, pass.work.filter, pass.work.boxes,
                                           pass.island.members, finder, pass.trace);
    pass.island.candidates.clear();
    for (const BodyPair pair : finder.search.pairs()) {
        pass.island.candidates.push_back({pair});
    }
    pass.report(std::ssize(pass.island.candidates), tests);
}

void findCandidates(Pass& pass) {
    if (!std::exchange(pass.island.isSurveyed, false)) {
        findCandidates(pass, pass.work.ofIsland);
    }
}

} // namespace impulselab
