// What each contact point aims for. step.cpp has the impulses that get it there.

#include "engine/dynamics/common/outside.h"
#include "engine/dynamics/game/reports.h"
#include "engine/dynamics/game/softness.h"

namespace impulselab::game {
namespace {

using event::TargetFor;

double approachSpeedAt(const WorldState& world, BodyPair pair, const Touch& touch) {
    return -dot(world.relativeVelocityAt(pair, touch.point), touch.normal);
}

/// Whether a contact that is approaching at that speed hits within this step.
bool willHit(const Step& step, const Contact& contact, int point, double approach) {
    return approach > leastImpactSpeed(contact.points[point]) &&
           approach * (step.island.timeLeft + step.world.settings.delayOfVelocity()) >
               contact.points[point].touch.gap;
}

/// A ball that is still on its way may be about to pass a corner, or another ball, without
/// touching.
bool passesBy(const Step& step, const Contact& contact) {
    const auto [a, b] = contact.pair;
    return contact.gap() > 0 &&
           contact.manifold.curvesPast(step.work.placed[a].transform, step.world.velocityOf(a),
                                       step.work.placed[b].transform, step.world.velocityOf(b),
                                       contact.tolerance.skim());
}

/// Returns whether the point hits within this step.
bool setTarget(Step& step, ContactDetails& details) {
    const Contact& contact = step.island.contacts[details.contact];
    const Touch& touch = contact.points[details.point].touch;
    const double approach = approachSpeedAt(step.world, contact.pair, touch);
    if (approach <= leastImpactSpeed(contact.points[details.point]) || passesBy(step, contact)) {
        return false;
    }
    if (approach > tuning.bounceThreshold && contact.restitution > 0) {
        details.bounceApproach = approach;
    }
    const bool hits = willHit(step, contact, details.point, approach);
    step.trace(event::TargetSet{contact.pair, touch.point, touch.normal, touch.gap, approach,
                                contact.restitution, tuning.bounceThreshold,
                                laws::partingSpeed(details.bounceApproach, contact.restitution),
                                hits});
    return hits;
}

/// Returns the softness that goes with the target.
laws::Softness chooseTarget(const Step& step, ContactDetails& details, double gap,
                            const Response& response) {
    const Contact& contact = step.island.contacts[details.contact];
    const auto choose = [&](TargetFor purpose, double error, double rate) {
        details.purpose = purpose;
        details.error = error;
        details.rate = rate;
    };
    const double approach = -details.startSpeed;
    const double slop = step.options.overlap == Overlap::Baumgarte ? contact.slop : 0;
    if (details.bounceApproach > 0 && approach > 0 && -details.freeSpeed * step.substep > gap) {
        // If something else has slowed it meanwhile, the old speed would make energy.
        const double gained = details.startSpeed - details.meetingSpeed;
        choose(TargetFor::Bounce,
               -(std::min(std::exchange(details.bounceApproach, 0), approach) + gained),
               contact.restitution);
    } else if (gap > 0) {
        // A speculative contact may close its gap, but no more.
        choose(TargetFor::ClosingGap, gap, 1 / step.substep);
    } else if (response.rate == 0 || gap + slop > 0) {
        choose(TargetFor::Rest, 0, 0);
    } else {
        const bool isTooFast = -response.rate * (gap + slop) > tuning.fastestPush;
        choose(isTooFast ? TargetFor::FastestPush : TargetFor::Correction, gap + slop,
               response.rate);
        return response.softness;
    }
    return {};
}

} // namespace

void setTargets(Step& step) {
    Island& island = step.island;
    step.isPushed = takePushes(step);
    slowPointsOnFloor(step, [&](const Contact& contact) {
        return willHit(step, contact, 0,
                       approachSpeedAt(step.world, contact.pair, contact.points[0].touch));
    });
    step.details.clear();
    int hits = 0;
    for (int index = 0; index < std::ssize(island.contacts); ++index) {
        Contact& contact = island.contacts[index];
        contact.slop = std::max(slopFor(contact.tolerance.size), contact.tolerance.touch);
        for (int i = 0; i < contact.count(); ++i) {
            ContactPoint& point = contact.points[i];
            point.isActive = step.options.continuous || point.touch.gap <= contact.tolerance.meet();
            if (point.isActive) {
                hits += setTarget(step, step.details.emplace_back(index, i)) ? 1 : 0;
            } else {
                point.normalForce = point.frictionForce = 0;
            }
        }
    }
    step.contacts.resize(step.details.size());
    step.obstacles.clear();
    for (const Candidate& candidate : island.candidates) {
        const auto [a, b] = candidate.pair;
        if (step.world.bodies[a].isStatic() || step.world.bodies[b].isStatic()) {
            step.obstacles.push_back(step.world.bodies[a].isStatic() ? BodyPair{b, a}
                                                                     : BodyPair{a, b});
        }
    }
    step.report(hits);
}

void prepareContacts(Step& step) {
    driveKinematicBodies(step);
    if (step.contacts.empty()) {
        return;
    }
    const WorldState& world = step.world;
    std::vector<Transform>& transforms = step.work.transforms;
    for (const BodyId id : step.island.bodies) {
        transforms[id] = frameOf(world.bodies[id].shape, world.bodies[id].pose);
    }
    const Response ofPair = Response::of(step, tuning.contactPeriod, tuning.contactDamping);
    const Response ofFixed = Response::of(step, tuning.staticContactPeriod, tuning.contactDamping);
    for (std::size_t i = 0; i < step.contacts.size(); ++i) {
        ContactDetails& details = step.details[i];
        const Contact& contact = step.island.contacts[details.contact];
        const auto [a, b] = contact.pair;
        const Touch touch =
            contact.manifold.measurePoint(details.point, transforms[a], transforms[b]);
        const laws::Lever onA = step.work.solverBodies[a].at(touch.point - transforms[a].position);
        const laws::Lever onB = step.work.solverBodies[b].at(touch.point - transforms[b].position);

        ContactConstraint& constraint = step.contacts[i];
        constraint.pair = contact.pair;
        constraint.normal = Axis::along(touch.normal, onA, onB);
        constraint.tangent = Axis::along(perpendicular(touch.normal), onA, onB);
        details.position = touch.point;
        details.freeSpeed = constraint.normal.speed(step.work.solverBodies.of(contact.pair));
        details.startSpeed = constraint.normal.speed(world.velocityOf(a), world.velocityOf(b));
        details.startSliding = constraint.tangent.speed(world.velocityOf(a), world.velocityOf(b));

        const bool bothMove = onA.inverseMass > 0 && onB.inverseMass > 0;
        const double delay = step.options.continuous ? world.settings.delayOfVelocity() : 0;
        details.meetingSpeed = delay > 0 ? details.freeSpeed : details.startSpeed;
        constraint.softness = chooseTarget(step, details, touch.gap + delay * details.startSpeed,
                                           bothMove ? ofPair : ofFixed);
        constraint.target = details.purpose == TargetFor::FastestPush
                                ? tuning.fastestPush
                                : 0 - details.rate * details.error;
        const bool isAtRest =
            !contact.slid && std::abs(details.startSliding) <= tuning.restingSpeed;
        constraint.friction = isAtRest ? contact.staticFriction : contact.friction;
    }
}

void warmStartContacts(Step& step) {
    for (std::size_t i = 0; i < step.contacts.size(); ++i) {
        ContactConstraint& contact = step.contacts[i];
        const ContactDetails& details = step.details[i];
        const ContactPoint& point = step.island.contacts[details.contact].points[details.point];
        if (!point.carriesLoad()) {
            continue;
        }
        SolverPair bodies = step.work.solverBodies.of(contact.pair);
        for (const auto& [axis, force] : {std::pair(&contact.normal, point.normalForce),
                                          std::pair(&contact.tangent, point.frictionForce)}) {
            axis->setTotal(laws::impulseOfForce(force, step.duration), bodies);
            if (step.trace && force != 0) {
                step.trace(
                    event::WarmStarted{describePush(step, contact, *axis, bodies, axis->total),
                                       force, step.duration, axis == &contact.tangent});
            }
        }
        step.work.solverBodies.store(contact.pair, bodies);
    }
}

void makeContactsRigid(Step& step) {
    for (std::size_t i = 0; i < step.contacts.size(); ++i) {
        if (TargetFor& purpose = step.details[i].purpose;
            purpose == TargetFor::Correction || purpose == TargetFor::FastestPush) {
            purpose = TargetFor::Rest;
            step.contacts[i].target = 0;
            step.contacts[i].softness = {};
        }
    }
}

} // namespace impulselab::game
