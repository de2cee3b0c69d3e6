#include "engine/dynamics/workspace.h"

namespace impulselab {
namespace {

void fillFilter(const WorldState& world, PairFilter& filter) {
    filter.groups.clear();
    for (const Body& body : world.bodies) {
        filter.groups.push_back(
            static_cast<std::uint8_t>((body.isDynamic() ? 0 : PairFilter::Statics) |
                                      (body.isPoint() ? PairFilter::Points : 0)));
    }
    filter.exempt.clear();
    for (const Joint& joint : world.joints) {
        if (!modelOf(joint.kind).letsBodiesCollide() && joint.pair.b != noBody) {
            filter.exempt.push_back(ordered(joint.pair.a, joint.pair.b));
        }
    }
    std::ranges::sort(filter.exempt);
}

} // namespace

void Workspace::prepare(const WorldState& world) {
    const std::size_t count = world.bodies.size();
    placed.resize(count);
    boxes.resize(count);
    transforms.resize(count);
    paths.resize(count);
    pulls.assign(count, {});
    fastestStrike.assign(count, 0);
    disturbedIn.assign(count, 0);
    solverBodies.resize(count);
    trial.resize(count);
    whole.members.clear();
    for (BodyId id = 0; id < world.bodyCount(); ++id) {
        whole.members.push_back(id);
        if (const Body& body = world.bodies[id]; body.isStatic()) {
            solverBodies[id] = trial[id] = {};
            transforms[id] = frameOf(body.shape, body.pose);
            paths[id] = {body.pose};
        }
    }
    fillFilter(world, filter);
}

} // namespace impulselab
