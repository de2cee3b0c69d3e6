#include "engine/dynamics/solver/impact_round.h"

#include "engine/dynamics/budget.h"

namespace impulselab {
namespace {

/// An elastic bounce keeps its energy only as well as its impulses have converged.
constexpr double convergedShare = 1e-13;
constexpr int fewestIterations = 25;

/// A mere nudge is not, nor a load passed on through a pile, nor a point that was lifted clear.
bool isWorthRecording(const Impact& impact, const Contact& contact, double dt) {
    const double nudge = contact.normalForce() > 0
                             ? std::max(contact.slowSpeed(0, dt), contact.slowSpeed(1, dt))
                             : contact.tolerance.creepSpeed(dt) / 10;
    return impact.impulse > 0 && impact.approachSpeed >= nudge;
}

} // namespace

ImpactRound::ImpactRound(Pass& pass)
    : pass_(pass), movers_(pass.work.movers), contacts_(pass.work.contactRows),
      joints_(pass.work.jointRows) {}

std::int64_t ImpactRound::resolve() {
    WorldState& world = pass_.world;
    for (const ContactRows& contact : contacts_) {
        const BodyPair pair = contact.pair();
        const PointRows& first = contact.points().front();
        const PointRows& last = contact.points().back();
        world.impacts.push_back(
            {.time = world.time,
             .pair = pair,
             .point = midpoint(first.point, last.point),
             .normal = first.normal.direction,
             .beforeA = movers_[pair.a].velocity,
             .beforeB = movers_[pair.b].velocity,
             .approachSpeed = -(first.normal.startSpeed + last.normal.startSpeed) / 2});
    }
    const std::span<Impact> impacts = std::span(world.impacts).last(contacts_.size());
    bounce(impacts);
    grip(impacts);
    for (Impact& impact : impacts) {
        impact.afterA = movers_[impact.pair.a].velocity;
        impact.afterB = movers_[impact.pair.b].velocity;
        world.ledger.lostToImpacts += impact.loss;
        world.ledger.lostToFriction += impact.frictionLoss;
    }
    std::size_t kept = 0;
    for (std::size_t i = 0; i < impacts.size(); ++i) {
        if (isWorthRecording(impacts[i], world.contacts[contacts_[i].contact()],
                             world.settings.dt)) {
            impacts[kept++] = impacts[i];
        }
    }
    world.impactCount += static_cast<std::int64_t>(kept);
    world.impacts.resize(world.impacts.size() - impacts.size() + kept);
    return visits_;
}

double ImpactRound::stopJoints() {
    contacts_.clear();
    findImpulses(Part::Normals);
    return applyJointImpulses();
}

/// Iterates on a copy of the velocities, so that each impulse can then be applied once and whole.
/// Rods and hinges always take part, or a hinged bar would bounce as if it were free.
void ImpactRound::findImpulses(Part part) {
    Movers& trial = pass_.work.trialMovers;
    const auto copy = [&](BodyPair pair) {
        trial[pair.a] = movers_[pair.a];
        trial[pair.b] = movers_[pair.b];
    };
    std::ranges::for_each(contacts_, copy, &ContactRows::pair);
    joints_.clear();
    for (int joint = 0; joint < std::ssize(pass_.world.joints); ++joint) {
        if (pass_.world.joints[joint].isRigid()) {
            JointRows& rows = joints_.emplace_back(pass_.world, joint, movers_);
            copy(rows.pair());
            for (Row& row : rows.rows()) {
                // Reversing what little speed a joint has does no work; stopping it would.
                row.startSpeed = row.speed(movers_);
                row.targetSpeed = contacts_.empty() ? 0 : -row.startSpeed;
            }
        }
    }

    const std::size_t count = contacts_.size() + joints_.size();
    const int most = std::max(fewestIterations, budget::iterations(count));
    Sweeps& sweeps = pass_.work.sweeps;
    const bool allStick = std::ranges::all_of(contacts_, [this](const ContactRows& rows) {
        return pass_.world.contacts[rows.contact()].restitution == 0;
    });
    sweeps.start(pass_.world.bodies.size(),
                 pass_.crowd && allStick ? crowd::stuckSpeed(*pass_.crowd, pass_.world.settings.dt)
                                         : 0);
    double firstChange = 0;
    for (int iteration = 0; iteration < most; ++iteration) {
        double change = sweeps.run(contacts_, trial, [&](ContactRows& contact) {
            return part == Part::Normals ? contact.solveNormals(trial)
                                         : contact.solveFriction(trial);
        });
        change = std::max(change, sweeps.runAll(joints_, trial, [&](JointRows& joint) {
            return joint.solve(trial, {});
        }));
        visits_ += static_cast<std::int64_t>(count);
        firstChange = iteration == 0 ? change : firstChange;
        if (change <= std::max(convergedShare * std::max(firstChange, 1e-2), sweeps.tolerance())) {
            break;
        }
    }
}

double ImpactRound::applyJointImpulses() {
    for (const JointRows& joint : joints_) {
        for (const Row& row : joint.rows()) {
            row.apply(row.impulse, movers_);
            if (pass_.trace && row.speedChangeFrom(row.impulse) > convergedSpeed) {
                pass_.trace(event::JointJolted{
                    row.justApplied(row.impulse, joint.anchors(), movers_), joint.joint()});
            }
        }
    }
    double work = 0;
    for (const JointRows& joint : joints_) {
        for (const Row& row : joint.rows()) {
            work += row.work(movers_);
        }
    }
    return work;
}

void ImpactRound::bounce(std::span<Impact> impacts) {
    findImpulses(Part::Normals);
    const std::vector<int> pushes = pass_.trace ? countPushesOnEachBody() : std::vector<int>();
    for (const ContactRows& contact : contacts_) {
        for (const PointRows& point : contact.points()) {
            const Row& row = point.normal;
            row.apply(row.impulse, movers_);
            if (pass_.trace && row.impulse > 0) {
                const double restitution =
                    row.targetSpeed > 0 ? row.targetSpeed / -row.startSpeed : 0;
                const bool alone = std::max(pushes[row.pair.a], pushes[row.pair.b]) == 1;
                pass_.trace(event::Bounced{point.justApplied(row, row.impulse, movers_),
                                           restitution, -row.work(pass_.work.trialMovers), alone});
            }
        }
    }
    pass_.world.ledger.lostToImpacts -= applyJointImpulses();
    for (std::size_t i = 0; i < contacts_.size(); ++i) {
        for (const PointRows& point : contacts_[i].points()) {
            impacts[i].impulse += point.normal.impulse;
            impacts[i].loss -= point.normal.work(movers_);
            impacts[i].partingSpeed +=
                point.normal.speed(movers_) / static_cast<double>(contacts_[i].points().size());
        }
    }
}

void ImpactRound::grip(std::span<Impact> impacts) {
    if (std::ranges::all_of(contacts_,
                            [](const ContactRows& contact) { return contact.friction() == 0; })) {
        return;
    }
    for (ContactRows& contact : contacts_) {
        for (PointRows& point : contact.points()) {
            point.tangent.startSpeed = point.tangent.speed(movers_);
        }
    }
    findImpulses(Part::Friction);
    for (const ContactRows& contact : contacts_) {
        for (const PointRows& point : contact.points()) {
            const Row& row = point.tangent;
            row.apply(row.impulse, movers_);
            if (pass_.trace && row.speedChangeFrom(row.impulse) > convergedSpeed) {
                pass_.trace(event::Gripped{point.justApplied(row, row.impulse, movers_),
                                           contact.friction(), point.normal.impulse,
                                           -row.work(pass_.work.trialMovers)});
            }
        }
    }
    pass_.world.ledger.lostToImpacts -= applyJointImpulses();
    for (std::size_t i = 0; i < contacts_.size(); ++i) {
        for (const PointRows& point : contacts_[i].points()) {
            impacts[i].frictionImpulse += point.tangent.impulse;
            impacts[i].frictionLoss -= point.tangent.work(movers_);
        }
    }
}

/// A static body counts none, since pushes on it cannot disturb each other.
std::vector<int> ImpactRound::countPushesOnEachBody() const {
    std::vector<int> pushes(pass_.world.bodies.size());
    const auto count = [&](BodyPair pair, std::size_t rows) {
        for (const BodyId body : {pair.a, pair.b}) {
            if (movers_[body].inverseMass > 0) {
                pushes[body] += static_cast<int>(rows);
            }
        }
    };
    for (const ContactRows& contact : contacts_) {
        count(contact.pair(), contact.points().size());
    }
    for (const JointRows& joint : joints_) {
        count(joint.pair(), 1);
    }
    return pushes;
}

} // namespace impulselab
