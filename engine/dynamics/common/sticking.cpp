#include "engine/dynamics/common/sticking.h"

namespace impulselab {

Joint weldBetween(std::span<const Body> bodies, BodyPair pair) {
    const Body& a = bodies[pair.a];
    const Body world{.type = BodyType::Static};
    const Body& b = pair.b == noBody ? world : bodies[pair.b];
    const auto isFreePoint = [](const Body& body) { return body.isDynamic() && body.isPoint(); };
    if (isFreePoint(a) && isFreePoint(b) && a.pose.position != b.pose.position) {
        return {.pair = pair, .length = length(b.pose.position - a.pose.position)};
    }
    // At the centre of the one that turns more easily, so that the weld need not hold it by an arm.
    const bool isAtB = isFreePoint(b) || !a.isDynamic() ||
                       (!isFreePoint(a) && b.inverseInertia() > a.inverseInertia());
    const Vec2 point = (isAtB ? b : a).pose.position;
    return {.kind = JointKind::Weld,
            .pair = pair,
            .anchorA = Transform::of(a.pose).toLocal(point),
            .anchorB = Transform::of(b.pose).toLocal(point),
            .angle = a.pose.angle - b.pose.angle};
}

Impact* weldStickyPairs(Pass& pass, std::size_t firstImpact) {
    Island& island = pass.island;
    WorldState& world = pass.world;
    Impact* last = nullptr;
    for (std::size_t i = firstImpact; i < island.impacts.size(); ++i) {
        Impact& impact = island.impacts[i];
        const auto isWelded = [&](int joint) {
            return world.joints[joint].kind == JointKind::Weld &&
                   world.joints[joint].pair == impact.pair;
        };
        if (impact.joint == Impact::noJoint &&
            (world.bodies[impact.pair.a].sticky || world.bodies[impact.pair.b].sticky) &&
            std::ranges::none_of(island.joints, isWelded)) {
            island.joints.push_back(static_cast<int>(world.joints.size()));
            world.joints.push_back(weldBetween(world.bodies, impact.pair));
            pass.trace(event::Stuck{impact.pair, impact.point});
            last = &impact;
        }
    }
    return last;
}

} // namespace impulselab
