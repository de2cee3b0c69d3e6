#include "engine/dynamics/solver/bookkeeping.h"

namespace impulselab {
namespace {

/// A pass that was cut short says little about a force, so it counts only by its share.
double updatedForce(double force, const Row& row, const Pass& pass) {
    return row.impulse == 0 ? 0
                            : force + (row.impulse - laws::impulseOfForce(force, pass.duration)) /
                                          std::max(pass.island.longestPass, pass.duration);
}

/// Both points rub along one line, so only the sum moves anything, and the solver may leave them
/// pulling against each other. Sharing it by load gives a box at rest no friction at either.
void shareFriction(Contact& contact) {
    auto& [first, second] = contact.points;
    if (first.carriesLoad() && second.carriesLoad()) {
        const double ratio = (first.frictionForce + second.frictionForce) / contact.normalForce();
        first.frictionForce = ratio * first.normalForce;
        second.frictionForce = ratio * second.normalForce;
    }
}

void bookContact(Pass& pass, const ContactRows& rows) {
    Contact& contact = pass.island.contacts[rows.contact()];
    for (const PointRows& solved : rows.points()) {
        pass.island.ledger.lostToFriction -= solved.tangent.work(pass.work.solverBodies);
        ContactPoint& point = contact.points[solved.index];
        point.normalForce = updatedForce(point.normalForce, solved.normal, pass);
        point.frictionForce = updatedForce(point.frictionForce, solved.tangent, pass);
    }
    shareFriction(contact);
}

void bookJoint(Pass& pass, const JointRows& rows, double damperWeight) {
    Ledger& ledger = pass.island.ledger;
    Joint& joint = pass.world.joints[rows.joint()];
    const SolverBodies& bodies = pass.work.solverBodies;

    // A rod should do no work. A spring's should equal the energy it gives up, which `move` books.
    for (const Row& row : rows.allRows()) {
        ledger.integratorError +=
            laws::workOfImpulse(row.impulse, row.speed(pass.world), row.speed(bodies));
    }
    const Row& first = rows.rows().front();
    if (!joint.isRigid()) {
        const double dampedSpeed = std::lerp(first.startSpeed, first.speed(bodies), damperWeight);
        const double damped = laws::workOfImpulse(joint.damping * dampedSpeed * pass.duration,
                                                  first.startSpeed, first.speed(bodies));
        ledger.lostToDamping += damped;
        ledger.integratorError += damped;
    }
    joint.force.x = updatedForce(joint.force.x, first, pass);
    if (rows.rows().size() == 2) {
        joint.force.y = updatedForce(joint.force.y, rows.rows().back(), pass);
    }
}

void bookDrag(Pass& pass, const Body& body, Vec2 end) {
    const DragFactors kept = DragFactors::of(body.drag, pass.duration);
    const Vec2 start = body.velocity.linear;
    const Vec2 gained = (end - kept.ofStart * start) / kept.ofGain;
    const Vec2 impulse = body.mass * ((kept.ofStart - 1) * start + (kept.ofGain - 1) * gained);
    pass.island.ledger.lostToDamping -= dot(impulse, midpoint(start, end));
}

} // namespace

void traceTotals(const Pass& pass) {
    if (!pass.trace) {
        return;
    }
    for (const ContactRows& rows : pass.island.contactRows) {
        double normal = 0;
        double friction = 0;
        for (const PointRows& point : rows.points()) {
            normal += point.normal.impulse;
            friction += point.tangent.impulse;
        }
        const PointRows& first = rows.points().front();
        const PointRows& last = rows.points().back();
        const double share = normal > 0 ? last.normal.impulse / normal : 0.5;
        const Vec2 centre = first.point + share * (last.point - first.point);
        pass.trace(event::Held{rows.pair(),
                               event::Held::noJoint,
                               {centre, centre},
                               first.normal.direction,
                               normal,
                               friction,
                               pass.duration});
    }
    for (const JointRows& rows : pass.island.jointRows) {
        Vec2 impulse;
        for (const Row& row : rows.rows()) {
            impulse += row.impulse * row.direction;
        }
        pass.trace(event::Held{rows.pair(), rows.joint(), rows.anchors(), normalized(impulse),
                               length(impulse), 0, pass.duration});
    }
}

void bookForces(Pass& pass, double damperWeight) {
    for (const ContactRows& rows : pass.island.contactRows) {
        bookContact(pass, rows);
    }
    for (const JointRows& rows : pass.island.jointRows) {
        bookJoint(pass, rows, damperWeight);
    }
    for (const BodyId id : pass.island.bodies) {
        const Body& body = pass.world.bodies[id];
        const Velocity& end = pass.work.solverBodies[id].velocity;
        if (body.drag > 0) {
            bookDrag(pass, body, end.linear);
        }
        const BodyMemory& memory = pass.world.memory[id];
        const Velocity mean = blend(body.velocity, end, 0.5);
        pass.island.ledger.workIn +=
            pass.duration * (dot(memory.force, mean.linear) + memory.torque * mean.angular);
    }
}

} // namespace impulselab
