#include "engine/dynamics/common/workspace.h"

#include "engine/dynamics/state/groups.h"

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
        if (!letsBodiesCollide(joint) && joint.pair.b != noBody) {
            filter.exempt.push_back(ordered(joint.pair.a, joint.pair.b));
        }
    }
    std::ranges::sort(filter.exempt);
}

/// Bodies that are welded together, directly or not, move as one. They need no contacts between
/// them, and no more joints: those would only fight the welds over their rounding.
void findWeldedBodies(const WorldState& world, Workspace& work) {
    const auto turns = [&](BodyId id) {
        return world.isDynamic(id) && !world.bodies[id].isPoint();
    };
    const auto binds = [&](const Joint& joint) {
        return joint.kind == JointKind::Weld && turns(joint.pair.a) && turns(joint.pair.b);
    };
    work.filter.welded.clear();
    work.isNeedless.assign(world.joints.size(), false);
    if (std::ranges::none_of(world.joints, binds)) {
        return;
    }
    Groups groups(world.bodies.size());
    for (const bool welds : {true, false}) {
        for (std::size_t i = 0; i < world.joints.size(); ++i) {
            const Joint& joint = world.joints[i];
            if (binds(joint) == welds && joint.pair.b != noBody &&
                joint.kind != JointKind::Pulley) {
                work.isNeedless[i] = joint.isRigid() &&
                                     groups.lowestOf(joint.pair.a) == groups.lowestOf(joint.pair.b);
                if (welds) {
                    groups.unite(joint.pair);
                }
            }
        }
    }
    for (BodyId id = 0; id < world.bodyCount(); ++id) {
        work.filter.welded.push_back(groups.lowestOf(id));
    }
}

} // namespace

void Workspace::prepare(const WorldState& world) {
    const std::size_t count = world.bodies.size();
    placed.resize(count);
    boxes.resize(count);
    transforms.resize(count);
    centresBefore.resize(count);
    paths.resize(count);
    pulls.assign(count, {});
    supports.resize(count);
    drags.resize(count);
    fastestStrike.assign(count, 0);
    solverBodies.resize(count);
    trial.resize(count);
    everyBody.clear();
    for (BodyId id = 0; id < world.bodyCount(); ++id) {
        everyBody.push_back(id);
        if (const Body& body = world.bodies[id]; body.isStatic()) {
            solverBodies[id] = trial[id] = {};
            transforms[id] = frameOf(body.shape, body.pose);
            paths[id] = {body.pose};
        }
    }
    drivers.begin(world);
    fillFilter(world, filter);
    findWeldedBodies(world, *this);
}

void placeShapes(const WorldState& world, Workspace& work, std::span<const BodyId> bodies) {
    for (const BodyId id : bodies) {
        work.placed[id].place(world.bodies[id].shape, world.bodies[id].pose);
        work.boxes[id] = work.placed[id].bounds();
    }
}

bool sweepBox(const WorldState& world, const Body& body, double time, Aabb& box) {
    const bool swept = world.settings.continuous && !body.isStatic();
    if (swept) {
        time += world.settings.delayOfVelocity();
        // Contacts can turn gravity's pull in any direction, so the box allows for it all round.
        const double rate = body.oscillation.angularFrequency();
        const double acceleration =
            body.isDynamic() ? length(world.settings.gravity) + length(body.force) / body.mass
                             : length(body.oscillation.amplitude) * rate * rate;
        const Path path{body.pose, body.velocity};
        box = sweptBounds(box, {body.shape, path}, time).grown(acceleration * time * time / 2);
    }
    // Half the touching band each, so that shapes which only just touch are still found.
    box = box.grown(Tolerance::of(body.shape).touch / 2);
    return swept;
}

} // namespace impulselab
