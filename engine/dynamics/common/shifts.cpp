#include "engine/dynamics/common/shifts.h"

namespace impulselab {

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
