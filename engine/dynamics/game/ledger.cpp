// Where the energy of a substep went, and which impacts it had. The solver itself does not tell an
// impact from a resting contact, so that is worked out here, from what its impulses did.

#include "engine/dynamics/common/bookkeeping.h"
#include "engine/dynamics/game/step.h"

namespace impulselab::game {
namespace {

class SubstepLedger {
public:
    explicit SubstepLedger(Step& step)
        : step_(step), ledger_(step.island.ledger), earlierImpacts_(step.island.impacts.size()),
          hasHit_(step.isPushed) {}

    void bookContact(const ContactConstraint& solved, const ContactDetails& details) {
        Contact& contact = step_.island.contacts[details.contact];
        ContactPoint& point = contact.points[details.point];
        if (solved.normal.total == 0 && solved.tangent.total == 0) {
            point.normalForce = point.frictionForce = point.landingSpeed = point.landingImpulse = 0;
            return;
        }
        const SolverPair bodies = step_.work.solverBodies.of(solved.pair);
        const double sliding = solved.tangent.speed(bodies);
        ofNormals_ += laws::workOfImpulse(solved.normal.total, details.startSpeed,
                                          solved.normal.speed(bodies));
        ofFriction_ += laws::workOfImpulse(solved.tangent.total, details.startSliding, sliding);
        if (!step_.island.driven.empty()) {
            ledger_.workIn += drivenWorkOf(step_, solved);
        }

        const double approach = -details.startSpeed;
        const bool bounces = details.purpose == event::TargetFor::Bounce;
        isBraking_ = isBraking_ || approach > tuning.restingSpeed;
        if (bounces || point.landingSpeed > 0 ||
            (!point.carriesLoad() && approach > leastImpactSpeed(point))) {
            bookHit(solved, details, point);
        }

        // The soft form has too few iterations to take a bounce back, if it began with one again.
        const bool forgets = bounces && step_.options.overlap == Overlap::Soft;
        point.normalForce =
            forgets ? 0 : updatedForce(point.normalForce, solved.normal.total, step_);
        point.frictionForce =
            forgets ? 0 : updatedForce(point.frictionForce, solved.tangent.total, step_);
        contact.slid = contact.staticFriction > contact.friction &&
                       std::abs(solved.tangent.total) >=
                           laws::frictionLimit(solved.friction, solved.normal.total) &&
                       sliding * solved.tangent.total < 0;
    }

    /// After all of the contacts.
    void bookTheRest() {
        lookAtJoints();
        const bool isSoft = step_.options.overlap == Overlap::Soft;
        const double ofJoints = bookForcesAndJoints(step_, isSoft ? 1 : 0);

        // Friction and the normal impulses act at once, and one can do work against the other.
        ofNormals_ += std::max(ofFriction_, 0.0);
        ledger_.lostToFriction -= std::min(ofFriction_, 0.0);

        // Rigid constraints do no work on what rests or swings, so any that they do then is an
        // error.
        if ((hasHit_ || (isBraking_ && wasJustHit())) && ofNormals_ + ofJoints < 0) {
            ledger_.lostToImpacts -= ofNormals_ + ofJoints;
        } else {
            const bool isBiased = step_.options.overlap == Overlap::Baumgarte;
            (isBiased ? ledger_.correctionError : ledger_.solverError) += ofNormals_;
            ledger_.integratorError += ofJoints;
        }

        // Gravity did work along the mean velocity. Moving by any other makes or loses energy.
        for (const BodyId id : step_.island.bodies) {
            const Body& body = step_.world.bodies[id];
            const Vec2 mean =
                midpoint(body.velocity.linear, step_.work.solverBodies[id].velocity.linear);
            ledger_.integratorError +=
                body.mass * step_.duration * dot(step_.world.settings.gravity, mean);
        }
    }

private:
    void bookHit(const ContactConstraint& solved, const ContactDetails& details,
                 ContactPoint& point) {
        hasHit_ = true;
        const SolverPair bodies = step_.work.solverBodies.of(solved.pair);
        const double parting = solved.normal.speed(bodies);

        // Part of the impulse only cancels this substep's forces, and is no part of the impact.
        const double share =
            parting > details.freeSpeed
                ? std::clamp((parting - details.meetingSpeed) / (parting - details.freeSpeed), 0.0,
                             2.0)
                : 1;
        const double ofForces =
            laws::workOfImpulse(solved.normal.total, details.startSpeed, parting) -
            laws::workOfImpulse(share * solved.normal.total, details.meetingSpeed, parting);
        ledger_.integratorError += ofForces;
        ofNormals_ -= ofForces;

        point.landingSpeed = std::max(point.landingSpeed, -details.meetingSpeed);
        point.landingImpulse += share * solved.normal.total;
        if (details.purpose == event::TargetFor::ClosingGap && -parting > leastImpactSpeed(point)) {
            return; // It is still closing its gap.
        }
        const double approach = std::exchange(point.landingSpeed, 0);
        const double impulse = std::exchange(point.landingImpulse, 0);
        record({.time = step_.island.clock,
                .pair = solved.pair,
                .point = details.position,
                .normal = solved.normal.direction,
                .beforeA = step_.world.velocityOf(solved.pair.a),
                .beforeB = step_.world.velocityOf(solved.pair.b),
                .afterA = bodies.a.velocity,
                .afterB = bodies.b.velocity,
                .approachSpeed = approach,
                .partingSpeed = std::max(parting, 0.0),
                .impulse = impulse,
                .frictionImpulse = solved.tangent.total,
                .loss = -laws::workOfImpulse(impulse, -approach, parting),
                .frictionLoss = -laws::workOfImpulse(solved.tangent.total, details.startSliding,
                                                     solved.tangent.speed(bodies))});
    }

    void record(const Impact& impact) {
        std::vector<Impact>& impacts = step_.island.impacts;
        if (impact.impulse > 0 &&
            (impacts.size() == earlierImpacts_ || !addIfSameBlow(impacts.back(), impact))) {
            impacts.push_back(impact);
        }
    }

    /// A rope that snaps taut, or a hinge that reaches its limit, has an impact too.
    void lookAtJoints() {
        for (const JointRows& joint : step_.island.jointRows) {
            for (const Row& row : joint.isRigid() ? joint.rows() : std::span<const Row>()) {
                const JointRows::Task& task = joint.taskOf(row);
                const bool wasLoaded = forceIn(step_.world.joints[joint.joint()], task.slot) != 0;
                hasHit_ =
                    hasHit_ ||
                    (task.role == Role::Stop && row.impulse != 0 &&
                     row.startSpeed > (wasLoaded ? tuning.bounceThreshold : tuning.restingSpeed));
                isBraking_ = isBraking_ ||
                             (row.impulse != 0 && std::abs(row.startSpeed) > tuning.restingSpeed);
            }
        }
    }

    /// A few iterations take several substeps to pass a blow on through a pile. Bodies that are
    /// still closing long after that show only that the solver has not converged.
    bool wasJustHit() const {
        const BodyMemory& memory = step_.world.memory[step_.island.bodies.front()];
        return !step_.island.impacts.empty() ||
               (memory.hasBeenHit && memory.timeCalm < tuning.impactDuration);
    }

    Step& step_;
    Ledger& ledger_;
    std::size_t earlierImpacts_;
    double ofNormals_ = 0; ///< The work of the normal impulses.
    double ofFriction_ = 0;
    bool hasHit_;
    bool isBraking_ = false; ///< A constraint pushed against more than the resting speed.
};

} // namespace

double drivenWorkOf(const Step& step, const ContactConstraint& contact) {
    double work = 0;
    for (const Axis* axis : {&contact.normal, &contact.tangent}) {
        Row row(contact.pair, {axis->direction, axis->leverA, axis->leverB});
        row.impulse = axis->total;
        work += row.drivenWork(step.world, step.work.solverBodies);
    }
    return work;
}

void keepLedger(Step& step) {
    SubstepLedger ledger(step);
    for (std::size_t i = 0; i < step.contacts.size(); ++i) {
        ledger.bookContact(step.contacts[i], step.details[i]);
    }
    ledger.bookTheRest();
}

} // namespace impulselab::game
