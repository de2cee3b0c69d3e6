#include "engine/dynamics/common/shifts.h"

#include "engine/collision/raycast.h"

namespace impulselab {

void stopCentre(Pass& pass, BodyId id, Vec2 from, BodyId obstacle) {
    const Body& body = pass.world.bodies[id];
    const Segment travel{from, body.pose.position};
    if (travel.from == travel.to || !body.shape.isConvex()) { // Its centre may lie in its hollow.
        return;
    }
    // A point is all centre, and rests on the surface, so it is only kept out of what lies deeper.
    const Tolerance tolerance = Tolerance::of(body.shape);
    const double skin =
        body.isPoint()
            ? std::min(2 * tolerance.graze(), pass.world.bodies[obstacle].shape.innerRadius() / 2)
            : 0;
    if (const std::optional<RayHit> hit = castRay(travel, pass.work.placed[obstacle], skin)) {
        const double allowed = std::max(0.0, hit->distance - tolerance.touch);
        shift(pass, id, {travel.from + allowed * normalized(travel.to - travel.from) - travel.to});
    }
}

void shift(Pass& pass, BodyId id, const Velocity& by) {
    Body& body = pass.world.bodies[id];
    const Pose from = body.pose;
    body.pose = advanced(from, by, 1);
    pass.work.transforms[id] = frameOf(body.shape, body.pose);

    // Lifting a body out of the floor gives it potential energy that nothing paid for.
    pass.island.ledger.correctionError -= body.mass * dot(pass.world.settings.gravity, by.linear);
    pass.trace(event::BodyShifted{id, from, body.pose});
}

} // namespace impulselab
