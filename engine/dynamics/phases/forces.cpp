// Forces: gravity, drag and springs change the velocities. Δv = force / mass × time.

#include "engine/dynamics/solver/bookkeeping.h"
#include "engine/dynamics/solver/solver.h"
#include "engine/trace/untraced.h"

namespace impulselab {
namespace {

void applyForcesTo(Pass& pass, BodyId id, auto trace) {
    const Body& body = pass.world.bodies[id];
    const Vec2 gravity = pass.world.settings.gravity;
    SolverBody& solved = pass.work.solverBodies[id];

    if (gravity != Vec2{}) {
        solved.velocity.linear = laws::afterFalling(body.velocity.linear, gravity, pass.duration);
        trace(event::GravityApplied{{id, body.velocity, solved.velocity}, gravity, pass.duration});
    }
    if (body.drag > 0) {
        const Velocity before = solved.velocity;
        solved.velocity.linear =
            laws::afterDrag(body.velocity.linear, gravity, body.drag, pass.duration);
        trace(event::DragApplied{{id, before, solved.velocity},
                                 body.velocity.linear,
                                 gravity,
                                 body.drag,
                                 pass.duration});

        // Drag eats into the impulses that are still to come, which a larger mass stands for.
        solved.inverseMass *= DragFactors::of(body.drag, pass.duration).ofGain;
    }
    if (const BodyMemory& memory = pass.world.memory[id];
        memory.force != Vec2{} || memory.torque != 0) {
        const Velocity before = solved.velocity;
        solved.velocity = laws::afterImpulse(before, solved.at({}), pass.duration * memory.force);
        solved.velocity.angular += solved.inverseInertia * pass.duration * memory.torque;
        trace(event::ForceApplied{
            {id, before, solved.velocity}, memory.force, 1 / solved.inverseMass, pass.duration});
    }
}

/// With the stretch at the start. For Verlet, `solve` refines it to the mean stretch.
void pullSpring(Pass& pass, JointRows& rows) {
    const Joint& spring = pass.world.joints[rows.joint()];
    Row& row = rows.rows().front();
    row.preload = pass.duration * laws::springForce(spring.stiffness, rows.stretch(),
                                                    spring.damping, row.startSpeed);
    row.raiseTo(row.preload, pass.work.solverBodies);
    if (pass.trace) {
        pass.trace(event::SpringPulled{
            rows.justApplied(row, row.impulse, pass.work.solverBodies.of(row.pair)), rows.joint(),
            spring.stiffness, rows.stretch(), spring.damping, row.startSpeed, pass.duration});
    }
}

} // namespace

Tally applyForces(Pass& pass) {
    Island& island = pass.island;
    pass.work.solverBodies.load(pass.world, island.bodies);
    withTrace(pass.trace, [&](auto trace) {
        for (const BodyId id : island.bodies) {
            applyForcesTo(pass, id, trace);
        }
    });
    island.jointRows.clear();
    std::int64_t springCount = 0;
    for (const int joint : island.joints) {
        JointRows& rows = island.jointRows.emplace_back(pass.world, joint, pass.work.solverBodies);
        if (!rows.isRigid()) {
            pullSpring(pass, rows);
            ++springCount;
        }
    }
    makeJointsFirm(pass);
    return {springCount, std::ssize(island.bodies)};
}

} // namespace impulselab
