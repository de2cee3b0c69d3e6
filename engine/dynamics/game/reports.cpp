#include "engine/dynamics/game/reports.h"

#include "engine/dynamics/common/bookkeeping.h"

namespace impulselab::game {
namespace {

const ContactDetails& detailsOf(const Step& step, const ContactConstraint& contact) {
    return step.details[&contact - step.contacts.data()];
}

void noteChange(Step& step, const Axis& axis, double impulse) {
    step.largestChange = std::max(step.largestChange, std::abs(impulse) / axis.mass);
}

/// One for each contact, over its one or two points.
void traceContactTotals(const Step& step, std::source_location where) {
    for (std::size_t first = 0; first < step.contacts.size();) {
        const bool hasTwo = first + 1 < step.contacts.size() &&
                            step.details[first + 1].contact == step.details[first].contact;
        const std::size_t last = first + (hasTwo ? 1 : 0);
        double normal = 0;
        double friction = 0;
        for (std::size_t i = first; i <= last; ++i) {
            normal += step.contacts[i].normal.total;
            friction += step.contacts[i].tangent.total;
        }
        const double share = normal > 0 ? step.contacts[last].normal.total / normal : 0.5;
        const Vec2 from = step.details[first].position;
        const Vec2 centre = from + share * (step.details[last].position - from);
        step.trace(event::Held{step.contacts[first].pair,
                               event::Held::noJoint,
                               {centre, centre},
                               step.contacts[first].normal.direction,
                               normal,
                               friction,
                               step.duration},
                   where);
        first = last + 1;
    }
}

} // namespace

event::Push describePush(const Step& step, const ContactConstraint& contact, const Axis& axis,
                         const SolverPair& bodies, double impulse) {
    const ContactDetails& details = detailsOf(step, contact);
    const bool isNormal = &axis == &contact.normal;
    Row row(contact.pair, {axis.direction, axis.leverA, axis.leverB});
    row.effectiveMass = axis.mass;
    row.startSpeed = isNormal ? details.startSpeed : details.startSliding;
    row.targetSpeed = isNormal ? contact.target : 0;
    // An arm's two levers are its two components.
    const Vec2 normal = contact.normal.direction;
    const Vec2 tangent = contact.tangent.direction;
    return row.justApplied(impulse, {details.position, details.position},
                           contact.tangent.leverA * normal - contact.normal.leverA * tangent,
                           contact.tangent.leverB * normal - contact.normal.leverB * tangent,
                           bodies);
}

void Report::normal(const ContactConstraint& contact, const SolverPair& bodies, double impulse,
                    std::source_location where) const {
    const ContactDetails& details = detailsOf(step, contact);
    noteChange(step, contact.normal, impulse);
    step.trace(event::ContactPushed{describePush(step, contact, contact.normal, bodies, impulse),
                                    contact.normal.total,
                                    0,
                                    {details.purpose, details.error, details.rate,
                                     contact.softness.massScale, contact.softness.impulseScale}},
               where);
}

void Report::friction(const ContactConstraint& contact, const SolverPair& bodies, double impulse,
                      std::source_location where) const {
    if (contact.friction == 0 && impulse == 0) {
        return;
    }
    noteChange(step, contact.tangent, impulse);
    step.trace(event::FrictionPushed{describePush(step, contact, contact.tangent, bodies, impulse),
                                     contact.tangent.total,
                                     contact.friction,
                                     contact.normal.total,
                                     {event::TargetFor::Rest}},
               where);
}

void reportTotals(Step& step, std::source_location where) {
    std::int64_t constraints = std::ssize(step.island.jointRows);
    if (step.trace) {
        traceContactTotals(step, where);
        traceJointTotals(step);
        constraints += std::ranges::count_if(step.island.contacts, &Contact::isActive);
    }
    step.report(constraints > 0 ? step.options.iterations : 0, constraints, where);
}

} // namespace impulselab::game
