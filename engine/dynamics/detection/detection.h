#pragma once

#include "engine/dynamics/common/pass.h"

/// Collision detection: the first three phases, which both methods share.
namespace impulselab {

/// Works out which edges and corners of the static bodies are hidden by their neighbours.
void joinStaticBodies(WorldState& world);

/// The bounds phase. It fills work.placed and work.boxes.
void fitBounds(Pass& pass);

/// The broad phase. It fills island.candidates.
void findCandidates(Pass& pass);

/// The same, for a caller that wants to keep the tree.
void findCandidates(Pass& pass, PairFinder& finder);

/// The narrow phase. It fills island.contacts, and hands each the forces that it carried before.
/// Shapes that are apart get a contact too if they could meet within `lookAhead` seconds.
void findContacts(Pass& pass, double lookAhead);

/// A narrow phase that tests nothing: the contacts are those of the last step.
void keepContacts(Pass& pass);

void buildTree(const WorldState& world, std::span<const Aabb> boxes, std::span<const BodyId> bodies,
               Quadtree& tree, Trace trace);

/// Leaves the pairs among `bodies` in finder.search, and returns how many tests that took.
std::int64_t searchPairs(const WorldState& world, const PairFilter& filter,
                         std::span<const Aabb> boxes, std::span<const BodyId> bodies,
                         PairFinder& finder, Trace trace);

/// Calls `visit` with every one of `bodies` whose box, as `finder` last saw it, may overlap `box`.
void forEachNear(const WorldState& world, const PairFinder& finder, std::span<const BodyId> bodies,
                 const Aabb& box, const auto& visit) {
    if (world.settings.broadPhase == BroadPhase::Quadtree) {
        finder.tree.forEachNear(box, visit);
    } else {
        std::ranges::for_each(bodies, visit);
    }
}

} // namespace impulselab
