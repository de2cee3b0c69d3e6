// Forces: gravity, drag and springs change the velocities. Δv = force / mass × time.

#include "engine/dynamics/pass.h"
#include "engine/trace/untraced.h"

namespace impulselab {
namespace {

void applyGravityAndDrag(Pass& pass, BodyId id, auto trace) {
    const Body& body = pass.world.bodies[id];
    const Vec2 gravity = pass.world.settings.gravity;
    Mover& mover = pass.work.movers[id];

    if (gravity != Vec2{}) {
        mover.velocity.linear += pass.duration * gravity;
        trace(event::GravityApplied{{id, body.velocity, mover.velocity}, gravity, pass.duration});
    }
    if (body.drag > 0) {
        // The exact solution of dv/dt = gravity − drag·v. Drag eats into the impulses that are
        // still to come in the same way, which a slightly larger mass stands for.
        const DragFactors kept = DragFactors::of(body.drag, pass.duration);
        const Velocity before = mover.velocity;
        mover.velocity.linear =
            kept.ofStart * body.velocity.linear + kept.ofGain * pass.duration * gravity;
        mover.inverseMass *= kept.ofGain;
        trace(event::DragApplied{
            {id, before, mover.velocity}, body.velocity.linear, gravity, body.drag, pass.duration});
    }
}

/// Hooke's law, with the stretch at the start. For Verlet, `solve` refines it to the mean stretch.
void pullSpring(Pass& pass, JointRows& rows) {
    const Joint& spring = pass.world.joints[rows.joint()];
    Row& row = rows.rows().front();
    const double force = -spring.stiffness * rows.stretch().x - spring.damping * row.startSpeed;
    row.raiseTo(force * pass.duration, pass.work.movers);
    if (pass.trace) {
        pass.trace(event::SpringPulled{
            row.justApplied(row.impulse, rows.anchors(), pass.work.movers), rows.joint(),
            spring.stiffness, rows.stretch().x, spring.damping, row.startSpeed, pass.duration});
    }
}

} // namespace

void applyForces(Pass& pass) {
    pass.trace(event::PhaseStarted{Phase::Forces});
    const WorldState& world = pass.world;
    pass.work.movers.load(world.bodies);
    std::int64_t dynamicCount = 0;
    withTrace(pass.trace, [&](auto trace) {
        for (BodyId id = 0; id < world.bodyCount(); ++id) {
            if (!world.bodies[id].isStatic()) {
                applyGravityAndDrag(pass, id, trace);
                ++dynamicCount;
            }
        }
    });
    pass.work.jointRows.clear();
    std::int64_t springCount = 0;
    for (int joint = 0; joint < std::ssize(world.joints); ++joint) {
        JointRows& rows = pass.work.jointRows.emplace_back(world, joint, pass.work.movers);
        if (!world.joints[joint].isRigid()) {
            pullSpring(pass, rows);
            ++springCount;
        }
    }
    pass.trace(event::PhaseEnded{Phase::Forces, springCount, dynamicCount});
}

} // namespace impulselab
