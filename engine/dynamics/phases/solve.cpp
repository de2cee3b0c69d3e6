// Solve: resting contacts, friction and joints push back, by sequential impulses.
//
// Each row in turn gets the impulse that would satisfy it alone. That disturbs its neighbours, so
// the solver goes round again until nothing changes.

#include "engine/dynamics/budget.h"
#include "engine/dynamics/pass.h"
#include "engine/trace/untraced.h"

namespace impulselab {
namespace {

/// A joint's direction at mid-pass depends on the answer, so the first iterations keep re-aiming
/// it.
constexpr int aimingIterations = 8;

/// Chooses the contact's points that the solver will hold, and gives them their rows.
void holdPoints(Pass& pass, int index) {
    const double dt = pass.world.settings.dt;
    Contact& contact = pass.world.contacts[index];
    const Body& a = pass.world.bodies[contact.pair.a];
    const Body& b = pass.world.bodies[contact.pair.b];
    const Transform& midwayA = pass.work.transforms[contact.pair.a];
    const Transform& midwayB = pass.work.transforms[contact.pair.b];
    ContactRows& rows = pass.work.contactRows.emplace_back(pass.world, index);

    for (int i = 0; i < contact.count(); ++i) {
        ContactPoint& point = contact.points[i];
        const Vec2 motion = relativeVelocityAt(pass.world, contact.pair, point.touch.point);
        const double parting = dot(motion, point.touch.normal);
        const double sliding = dot(motion, perpendicular(point.touch.normal));
        const double slowSpeed = contact.slowSpeed(i, dt);
        const bool slow = std::abs(parting) <= slowSpeed;
        const bool unresolved =
            parting < 0 && (point.carriesLoad() || contact.gap() <= contact.tolerance.meet());
        point.held = contact.touchesAt(i) && (!pass.mayCut || slow || unresolved);
        if (!point.held || parting > slowSpeed) {
            point.normalForce = point.frictionForce = 0; // What it carried is no guide any more.
        }
        if (!point.held) {
            continue;
        }

        // The rows act where the point will be at mid-pass, so a toppling box keeps its energy.
        // The turn from here to there shifts the speeds that they read; the targets shift to match.
        PointRows& added = rows.add(i, contact.manifold.measurePoint(i, midwayA, midwayB),
                                    midwayA.position, midwayB.position, pass.work.movers);
        added.point = point.touch.point;
        added.normal.startSpeed = added.normal.speed(a.velocity, b.velocity);
        added.tangent.startSpeed = added.tangent.speed(a.velocity, b.velocity);
        added.tangent.targetSpeed = sliding - added.tangent.startSpeed;

        // The point must not approach, except to use up a gap or to come back from parting.
        const double allowedApproach = std::max(0.0, parting + std::max(0.0, point.touch.gap) / dt);
        added.normal.targetSpeed = parting - added.normal.startSpeed - allowedApproach;
    }
    if (!contact.isHeld()) {
        pass.work.contactRows.pop_back();
    }
}

void buildContactRows(Pass& pass) {
    const double lookAhead = pass.usesMidpoint() ? pass.duration / 2 : 0;
    pass.work.transforms.clear();
    for (const Body& body : pass.world.bodies) {
        pass.work.transforms.push_back(
            frameOf(body.shape, advanced(body.pose, body.velocity, lookAhead)));
    }
    pass.work.contactRows.clear();
    for (int index = 0; index < std::ssize(pass.world.contacts); ++index) {
        holdPoints(pass, index);
    }
}

/// A stack needs nearly the same forces as last time, so the solver begins with those.
void warmStart(Pass& pass, auto trace) {
    Movers& movers = pass.work.movers;
    const auto repeat = [&](Row& row, const Segment& points, double force, bool isFriction) {
        row.raiseTo(force * pass.duration, movers);
        if (trace && force != 0) {
            trace(event::WarmStarted{row.justApplied(row.impulse, points, movers), force,
                                     pass.duration, isFriction});
        }
    };
    for (ContactRows& contact : pass.work.contactRows) {
        for (PointRows& rows : contact.points()) {
            const ContactPoint& point = pass.world.contacts[contact.contact()].points[rows.index];
            repeat(rows.normal, {rows.point, rows.point}, point.normalForce, false);
            repeat(rows.tangent, {rows.point, rows.point}, point.frictionForce, true);
        }
    }
    for (JointRows& rows : pass.work.jointRows) {
        const Joint& joint = pass.world.joints[rows.joint()];
        if (joint.isRigid()) {
            repeat(rows.rows().front(), rows.anchors(), joint.force.x, false);
        }
        if (joint.kind == JointKind::Hinge) {
            repeat(rows.rows().back(), rows.anchors(), joint.force.y, false);
        }
    }
}

/// Returns the largest change of speed that it made.
double iterate(Pass& pass, int iteration, double overshoot) {
    Movers& movers = pass.work.movers;
    const double ofJoints =
        pass.work.sweeps.runAll(pass.work.jointRows, movers, [&](JointRows& joint) {
            if (pass.usesMidpoint() && iteration <= aimingIterations) {
                joint.aimAtMidpoint(pass.world, pass.duration, movers);
            }
            return pass.usesMidpoint() || pass.world.joints[joint.joint()].isRigid()
                       ? joint.solve(movers, pass.trace)
                       : 0;
        });
    const double ofContacts =
        pass.work.sweeps.run(pass.work.contactRows, movers, [&](ContactRows& contact) {
            return contact.solve(movers, overshoot, pass.trace);
        });
    return std::max(ofJoints, ofContacts);
}

} // namespace

void solveConstraints(Pass& pass) {
    pass.trace(event::PhaseStarted{Phase::Solve});
    buildContactRows(pass);
    if (pass.world.settings.warmStarting) {
        withTrace(pass.trace, [&](auto trace) { warmStart(pass, trace); });
    }
    const std::size_t count = pass.work.contactRows.size() + pass.work.jointRows.size();
    const int most = pass.world.settings.iterations > 0 ? pass.world.settings.iterations
                                                        : budget::iterations(count);

    const double rough = pass.crowd ? crowd::solvedSpeed(*pass.crowd, pass.world.settings.dt) : 0;
    const double tolerance = std::max(rough, convergedSpeed);
    pass.work.sweeps.start(pass.world.bodies.size(), rough);
    int iteration = 0;
    for (bool converged = count == 0; !converged && iteration < most;) {
        pass.trace(event::IterationStarted{++iteration});
        const double error =
            iterate(pass, iteration, pass.crowd ? crowd::overshoot(most - iteration) : 1);
        pass.trace(event::IterationEnded{iteration, error, tolerance});
        converged = error <= tolerance;
    }
    pass.trace(event::PhaseEnded{Phase::Solve, iteration, static_cast<std::int64_t>(count)});
}

} // namespace impulselab
