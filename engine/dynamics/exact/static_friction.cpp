#include "engine/dynamics/exact/static_friction.h"

namespace impulselab {
namespace {

double slidingAtStart(const ExactPass& pass, const ContactRows& rows) {
    const Contact& contact = pass.island.contacts[rows.contact()];
    const Touch& touch = contact.points[rows.points().front().index].touch;
    return cross(touch.normal, pass.world.relativeVelocityAt(contact.pair, touch.point));
}

} // namespace

void gripWhereAtRest(ExactPass& pass) {
    for (ContactRows& rows : pass.exact.contactRows) {
        const Contact& contact = pass.island.contacts[rows.contact()];
        if (contact.staticFriction > contact.friction && !contact.slid &&
            std::abs(slidingAtStart(pass, rows)) <=
                contact.tolerance.creepSpeed(pass.world.settings.dt)) {
            rows.setFriction(contact.staticFriction);
        }
    }
}

bool reviseGrips(ExactPass& pass, bool mayGrip) {
    const SolverBodies& bodies = pass.work.solverBodies;
    bool changed = false;
    for (ContactRows& rows : pass.exact.contactRows) {
        const Contact& contact = pass.island.contacts[rows.contact()];
        if (contact.staticFriction <= contact.friction || !rows.slides(bodies)) {
            continue;
        }
        const PointRows& first = rows.points().front();
        const PointRows& last = rows.points().back();
        if (rows.friction() > contact.friction) {
            const double normal =
                first.normal.impulse + (&last == &first ? 0 : last.normal.impulse);
            rows.setFriction(contact.friction);
            if (normal > 0) {
                pass.trace(event::BrokeLoose{contact.pair, midpoint(first.point, last.point),
                                             contact.staticFriction, contact.friction,
                                             normal / pass.duration});
                changed = true;
            }
        } else if (mayGrip && slidingAtStart(pass, rows) * first.tangent.speed(bodies) < 0) {
            rows.setFriction(contact.staticFriction);
            changed = true;
        }
    }
    return changed;
}

} // namespace impulselab
