// Move: positions advance at the mean velocity, and the work of the pass goes into the ledger.

#include "engine/dynamics/common/bookkeeping.h"
#include "engine/dynamics/exact/creep.h"
#include "engine/dynamics/exact/linkage.h"
#include "engine/dynamics/exact/lookahead.h"
#include "engine/trace/untraced.h"

namespace impulselab {
namespace {

/// A resting contact should do no work. One that was approaching has had an inelastic impact.
void bookNormals(ExactPass& pass) {
    for (const ContactRows& rows : pass.exact.contactRows) {
        for (const PointRows& point : rows.points()) {
            const double work = point.normal.work(pass.work.solverBodies);
            const Contact& contact = pass.island.contacts[rows.contact()];
            const double resting = contact.points[point.index].carriesLoad()
                                       ? contact.slowSpeed(point.index, pass.world.settings.dt)
                                       : contact.tolerance.creepSpeed(pass.world.settings.dt);
            if (-point.normal.startSpeed > resting && work < 0) {
                pass.island.ledger.lostToImpacts -= work;
            } else {
                pass.island.ledger.solverError += work;
            }
        }
    }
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

void bookContact(ExactPass& pass, const ContactRows& rows) {
    Contact& contact = pass.island.contacts[rows.contact()];
    for (const PointRows& solved : rows.points()) {
        pass.island.ledger.lostToFriction -= solved.tangent.work(pass.work.solverBodies);
        ContactPoint& point = contact.points[solved.index];
        point.normalForce = updatedForce(point.normalForce, solved.normal.impulse, pass);
        point.frictionForce = updatedForce(point.frictionForce, solved.tangent.impulse, pass);
    }
    shareFriction(contact);
    contact.slid = contact.staticFriction > contact.friction && rows.slides(pass.work.solverBodies);
    for (const PointRows& solved :
         pass.island.driven.empty() ? rows.points().first(0) : rows.points()) {
        pass.island.ledger.workIn += solved.normal.drivenWork(pass.world, pass.work.solverBodies) +
                                     solved.tangent.drivenWork(pass.world, pass.work.solverBodies);
    }
}

void moveBody(ExactPass& pass, BodyId id, auto trace) {
    Body& body = pass.world.bodies[id];
    const Pose from = body.pose;
    const Velocity end = pass.work.solverBodies[id].velocity;
    const Velocity start = std::exchange(body.velocity, end);
    body.pose = laws::verlet(from, start, end, pass.duration);
    trace(event::BodyMoved{{id, start, end}, from, body.pose, pass.duration, 0.5});
}

} // namespace

void moveBodies(ExactPass& pass) {
    Island& island = pass.island;
    extendReach(pass);
    pass.usualDuration = std::min(pass.exact.longestPass, pass.longest);
    bookNormals(pass);
    for (const ContactRows& rows : pass.exact.contactRows) {
        bookContact(pass, rows);
    }
    const double workOfJoints = bookForcesAndJoints(pass, 0.5);
    const double springEnergy = island.springEnergy(pass.world);
    withTrace(pass.trace, [&](auto trace) {
        for (const BodyId id : island.bodies) {
            moveBody(pass, id, trace);
        }
    });
    pass.advanceClock();
    countPassesHeld(pass);
    island.ledger.integratorError +=
        workOfJoints + (island.springEnergy(pass.world) - springEnergy);
    if (!pass.exact.ringRows.empty()) {
        linkage::keepOnRings(pass);
    }
    pass.report(std::ssize(island.bodies));
}

} // namespace impulselab
