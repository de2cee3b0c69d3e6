// Forces change the velocities, and velocities change the positions. From `forces` until the end of
// the substep, a body keeps its old velocity, and work.solverBodies has the new one.

#include "engine/dynamics/common/forces.h"
#include "engine/dynamics/common/sticking.h"
#include "engine/dynamics/game/step.h"
#include "engine/trace/untraced.h"

namespace impulselab::game {
namespace {

void moveBody(Step& step, BodyId id, auto trace) {
    Body& body = step.world.bodies[id];
    const Velocity& solved = step.work.solverBodies[id].velocity;
    const Pose from = body.pose;
    const bool isExplicit = step.options.integrator == Integrator::ExplicitEuler;
    body.pose = isExplicit ? laws::explicitEuler(from, body.velocity, step.substep)
                           : laws::semiImplicitEuler(from, solved, step.substep);
    trace(event::BodyMoved{{id, body.velocity, solved},
                           from,
                           body.pose,
                           step.substep,
                           isExplicit ? 0.0 : 1.0,
                           step.options.integrator == Integrator::Verlet});
    // The potential energy that this adds. The ledger sets the work of gravity against it.
    const Vec2 movedBy = isExplicit ? body.velocity.linear : solved.linear;
    step.island.ledger.integratorError -=
        body.mass * step.substep * dot(step.world.settings.gravity, movedBy);
}

void keepNewVelocities(Step& step) {
    const std::size_t earlierImpacts = step.island.impacts.size();
    keepLedger(step);
    for (const BodyId id : step.island.bodies) {
        step.world.bodies[id].velocity = step.work.solverBodies[id].velocity;
    }
    step.isPushed = false;
    weldStickyPairs(step, earlierImpacts);
}

/// Velocity Verlet applies half of the forces before the move. It applies the other half here,
/// where the bodies have arrived.
void applySecondHalfOfForces(Step& step) {
    const Tally ofMove = step.tally;
    step.isSecondHalf = true;
    placeDriven(step, Phase::Forces);
    applyForces(step);
    solve(step);
    keepNewVelocities(step);
    step.isSecondHalf = false;
    step.tally = ofMove;
}

} // namespace

void applyForces(Step& step) {
    if (!step.isSecondHalf) {
        step.substep = step.island.timeLeft / step.substepsLeft--;
    }
    step.duration = step.options.integrator == Integrator::Verlet ? step.substep / 2 : step.substep;
    step.iteration = 0;
    accelerateBodies(step);
    buildJointRows(step, RowsFor::Speculation);
    const int springs = step.options.overlap == Overlap::Soft ? 0 : pullSprings(step);
    for (std::size_t i = 0; step.options.limitsEnergy && i < step.island.bodies.size(); ++i) {
        step.work.trial[step.island.bodies[i]] = step.work.solverBodies[step.island.bodies[i]];
    }
    step.report(springs, std::ssize(step.island.bodies));
}

/// What a kinematic body carries will move by one velocity, so the solver is given the velocity
/// that takes the kinematic body itself to where it will be.
void driveKinematicBodies(Step& step) {
    for (const BodyId id : step.isSecondHalf ? std::span<BodyId>() : step.island.driven) {
        const Pose end = step.work.drivers.poseAt(id, step.elapsed() + step.substep);
        step.work.solverBodies[id].velocity.linear =
            (end.position - step.world.poseOf(id).position) / step.substep;
    }
}

void moveBodies(Step& step) {
    Island& island = step.island;
    driveKinematicBodies(step);
    step.springEnergyBefore = island.springEnergy(step.world);
    rememberCentres(step);
    withTrace(step.trace, [&](auto trace) {
        for (const BodyId id : island.bodies) {
            moveBody(step, id, trace);
        }
    });
    keepCentresOutOfStaticBodies(step);
    step.report(std::ssize(island.bodies));
}

void finishSubstep(Step& step) {
    if (step.options.limitsEnergy) {
        limitEnergy(step);
    }
    keepNewVelocities(step);
    step.duration = step.substep;
    step.advanceClock();
    step.island.ledger.integratorError +=
        step.island.springEnergy(step.world) - step.springEnergyBefore;
    if (step.options.integrator == Integrator::Verlet) {
        applySecondHalfOfForces(step);
    }
}

} // namespace impulselab::game
