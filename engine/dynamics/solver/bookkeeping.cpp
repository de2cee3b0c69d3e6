// What a pass's impulses did to the energy, and what they leave behind for the next pass.

#include "engine/dynamics/pass.h"

namespace impulselab {
namespace {

/// A short pass says little about a force, so it counts only by its share of a step.
double updatedForce(double force, const Row& row, const Pass& pass) {
    return row.impulse == 0
               ? 0
               : force + (row.impulse - force * pass.duration) / pass.world.settings.dt;
}

void bookContact(Pass& pass, const ContactRows& rows) {
    Ledger& ledger = pass.world.ledger;
    Contact& contact = pass.world.contacts[rows.contact()];
    for (const PointRows& solved : rows.points()) {
        // A resting contact should do no work. One that is fast is an impact the rounds left over.
        const double work = solved.normal.work(pass.work.movers);
        if (-solved.normal.startSpeed > contact.slowSpeed(solved.index, pass.world.settings.dt) &&
            work < 0) {
            ledger.lostToImpacts -= work;
        } else {
            ledger.solverError += work;
        }
        ledger.lostToFriction -= solved.tangent.work(pass.work.movers);

        ContactPoint& point = contact.points[solved.index];
        point.normalForce = updatedForce(point.normalForce, solved.normal, pass);
        point.frictionForce = updatedForce(point.frictionForce, solved.tangent, pass);
    }
}

void bookJoint(Pass& pass, const JointRows& rows) {
    Ledger& ledger = pass.world.ledger;
    Joint& joint = pass.world.joints[rows.joint()];
    for (const Row& row : rows.rows()) {
        const double meanSpeed = (row.startSpeed + row.speed(pass.work.movers)) / 2;
        const double dampedSpeed = pass.usesMidpoint() ? meanSpeed : row.startSpeed;
        const double damped =
            joint.isRigid() ? 0 : joint.damping * dampedSpeed * pass.duration * meanSpeed;
        ledger.lostToDamping += damped;

        // A rod should do no work. A spring's should equal the energy it gives up, which `move`
        // books.
        ledger.integratorError += row.work(pass.work.movers) + damped;
    }
    joint.force.x = updatedForce(joint.force.x, rows.rows().front(), pass);
    if (joint.kind == JointKind::Hinge) {
        joint.force.y = updatedForce(joint.force.y, rows.rows().back(), pass);
    }
}

void bookDrag(Pass& pass, const Body& body, Vec2 end) {
    const DragFactors kept = DragFactors::of(body.drag, pass.duration);
    const Vec2 start = body.velocity.linear;
    const Vec2 gained = (end - kept.ofStart * start) / kept.ofGain;
    const Vec2 impulse = body.mass * ((kept.ofStart - 1) * start + (kept.ofGain - 1) * gained);
    pass.world.ledger.lostToDamping -= dot(impulse, midpoint(start, end));
}

} // namespace

void bookSolverWork(Pass& pass) {
    for (const ContactRows& rows : pass.work.contactRows) {
        bookContact(pass, rows);
    }
    for (const JointRows& rows : pass.work.jointRows) {
        bookJoint(pass, rows);
    }
    for (BodyId id = 0; id < pass.world.bodyCount(); ++id) {
        if (pass.world.bodies[id].drag > 0) {
            bookDrag(pass, pass.world.bodies[id], pass.work.movers[id].velocity.linear);
        }
    }
}

} // namespace impulselab
