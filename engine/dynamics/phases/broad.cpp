// Broad: find the pairs whose boxes overlap. Only those candidates get an exact test.

#include "engine/dynamics/pass.h"

namespace impulselab {
namespace {

/// The room if there is one, so that the cells hold still; otherwise a square around everything.
Aabb rootCell(const WorldState& world, const std::vector<Aabb>& boxes) {
    if (world.settings.walls) {
        return world.settings.walls->inside;
    }
    Aabb all = boxes.empty() ? Aabb{} : boxes.front();
    for (const Aabb& box : boxes) {
        all = merged(all, box);
    }
    const double half = std::max(all.extent().x, all.extent().y);
    return Aabb::around(all.centre(), {half, half});
}

void fillFilter(const WorldState& world, PairFilter& filter) {
    filter.groups.clear();
    for (const Body& body : world.bodies) {
        filter.groups.push_back(
            static_cast<std::uint8_t>((body.isStatic() ? PairFilter::Statics : 0) |
                                      (body.isPoint() ? PairFilter::Points : 0)));
    }
    filter.exempt.clear();
    for (const Joint& joint : world.joints) {
        if (joint.kind == JointKind::Hinge && joint.pair.b != noBody) {
            filter.exempt.push_back(ordered(joint.pair.a, joint.pair.b));
        }
    }
    std::ranges::sort(filter.exempt);
}

} // namespace

void buildTree(const WorldState& world, Workspace& work, Trace trace) {
    work.tree.build(work.boxes, rootCell(world, work.boxes),
                    {world.settings.quadtreeCapacity, world.settings.quadtreeDepth}, trace);
}

std::int64_t searchPairs(const WorldState& world, Workspace& work, Trace trace) {
    fillFilter(world, work.filter);
    if (world.settings.broadPhase == BroadPhase::BruteForce) {
        return work.search.byBruteForce(work.boxes, work.filter, trace);
    }
    buildTree(world, work, trace);
    return work.search.byQuadtree(work.tree, work.boxes, work.filter, trace);
}

void findCandidates(Pass& pass) {
    pass.trace(event::PhaseStarted{Phase::Broad});
    const std::int64_t tests = searchPairs(pass.world, pass.work, pass.trace);
    if (pass.number == 1) {
        const bool usesTree = pass.world.settings.broadPhase == BroadPhase::Quadtree;
        pass.world.counts = {tests, std::ssize(pass.work.search.pairs()),
                             usesTree ? std::ssize(pass.work.tree.cells()) : 0};
    }
    pass.trace(event::PhaseEnded{Phase::Broad, std::ssize(pass.work.search.pairs()), tests});
}

} // namespace impulselab
