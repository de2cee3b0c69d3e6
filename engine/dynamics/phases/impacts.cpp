// Impacts: contacts that are approaching bounce, in an instant.
//
// They go in rounds. A round solves together just the points that are approaching now, and then
// looks again. That is how a blow travels along Newton's cradle, one ball at a time.

#include "engine/dynamics/budget.h"
#include "engine/dynamics/solver/impact_round.h"
#include "engine/dynamics/solver/joint_settling.h"

#include <utility>

namespace impulselab {
namespace {

/// Rounding leaves speeds this small, in m/s, where there should be none.
constexpr double speedNoise = 1e-11;

/// A contact waits for a later round while one of its bodies takes a blow this much faster.
/// Solved together, two balls that barely drift towards each other would act as one.
constexpr double waitingShare = 0.1;

class Rounds {
public:
    explicit Rounds(Pass& pass)
        : pass_(pass), world_(pass.world), movers_(pass.work.movers),
          watches_(pass.work.strikes.points), fastest_(pass.work.strikes.fastest),
          wasStruck_(pass.work.strikes.wasStruck) {
        watches_.assign(world_.contacts.size(), {});
        for (int c = 0; c < std::ssize(world_.contacts); ++c) {
            const Contact& contact = world_.contacts[c];
            for (int i = 0; i < contact.count(); ++i) {
                const double approach = approachSpeed(contact, i);
                watches_[c][i].excusedSpeed = isForTheSolver(contact, i, approach)
                                                  ? std::max(approach, 0.0) + creepSpeed(contact)
                                                  : speedNoise;
                watches_[c][i].speed = strikes(c, i, approach) ? approach : 0;
            }
        }
    }

    /// Fills work.contactRows with the points that strike now, and those that support them.
    /// Returns false when none strikes.
    bool gather() {
        if (!findFastestStrikes()) {
            return false;
        }
        pass_.work.contactRows.clear();
        wasStruck_.assign(world_.bodies.size(), 0);
        for (int c = 0; c < std::ssize(world_.contacts); ++c) {
            const BodyPair pair = world_.contacts[c].pair;
            const bool itsTurn =
                strikeSpeed(c) >= waitingShare * std::max(fastest_[pair.a], fastest_[pair.b]);
            const auto joins = [&](int i) {
                return (itsTurn && watches_[c][i].speed > 0) || supports(c, i);
            };
            if (!joins(0) && !joins(1)) {
                continue;
            }
            wasStruck_[pair.a] = wasStruck_[pair.b] = 1;
            ContactRows& rows = pass_.work.contactRows.emplace_back(world_, c);
            for (int i = 0; i < 2; ++i) {
                if (joins(i)) {
                    addPoint(rows, i);
                }
            }
        }
        return true;
    }

    /// After a round. Without joints, only the bodies that took part in it have new velocities.
    void lookAgain() {
        for (int c = 0; c < std::ssize(world_.contacts); ++c) {
            const Contact& contact = world_.contacts[c];
            const bool hasChanged = wasStruck_[contact.pair.a] + wasStruck_[contact.pair.b] > 0 ||
                                    !world_.joints.empty();
            for (int i = 0; hasChanged && i < contact.count(); ++i) {
                const double approach = approachSpeed(contact, i);
                watches_[c][i].speed = strikes(c, i, approach) ? approach : 0;
            }
        }
    }

private:
    double creepSpeed(const Contact& contact) const {
        return contact.tolerance.creepSpeed(world_.settings.dt);
    }
    double slowSpeed(const Contact& contact, int i) const {
        return contact.slowSpeed(i, world_.settings.dt);
    }

    /// A point that rests has no impact. In a crowd, nor has a gentle one that would not bounce.
    bool isForTheSolver(const Contact& contact, int i, double approach) const {
        if (pass_.crowd && contact.restitution == 0 &&
            approach < crowd::gentleSpeed(contact.tolerance, world_.settings.dt)) {
            return true;
        }
        return (contact.points[i].carriesLoad() || (pass_.crowd && contact.restitution < 1)) &&
               approach <= slowSpeed(contact, i);
    }

    double approachSpeed(const Contact& contact, int i) const {
        const Touch& touch = contact.points[i].touch;
        const auto velocityOf = [&](BodyId body) {
            return movers_[body].velocity.at(touch.point - world_.bodies[body].pose.position);
        };
        return dot(velocityOf(contact.pair.a) - velocityOf(contact.pair.b), touch.normal);
    }

    /// A ball rolling towards the corner of the next floor tile approaches it, but curves past.
    bool onlySkims(const Contact& contact, int i, double approach) const {
        const double wellAfterMeeting = 1.5 * contact.points[i].touch.gap / approach;
        const auto then = [&](BodyId body) {
            return Transform::of(
                advanced(world_.poseOf(body), movers_[body].velocity, wellAfterMeeting));
        };
        return wellAfterMeeting <= world_.settings.dt &&
               contact.manifold.measurePoint(i, then(contact.pair.a), then(contact.pair.b)).gap > 0;
    }

    bool strikes(int c, int i, double approach) const {
        const Contact& contact = world_.contacts[c];
        if (approach <= watches_[c][i].excusedSpeed || !contact.touchesAt(i)) {
            return false;
        }
        // A fast point that is still a hair away is left for `move` to bring to the exact moment.
        const bool hasMet =
            contact.gap() <= contact.tolerance.meet() || contact.points[i].carriesLoad();
        return hasMet || ((!pass_.mayCut || approach <= slowSpeed(contact, i)) &&
                          !onlySkims(contact, i, approach));
    }

    double strikeSpeed(int c) const { return std::max(watches_[c][0].speed, watches_[c][1].speed); }

    /// Notes the fastest strike on each moving body, and returns whether there is any.
    bool findFastestStrikes() {
        fastest_.assign(world_.bodies.size(), 0);
        bool any = false;
        for (int c = 0; c < std::ssize(world_.contacts); ++c) {
            const double speed = strikeSpeed(c);
            if (speed == 0) {
                continue;
            }
            for (const BodyId body : {world_.contacts[c].pair.a, world_.contacts[c].pair.b}) {
                fastest_[body] =
                    world_.bodies[body].isStatic() ? 0 : std::max(fastest_[body], speed);
            }
            any = true;
        }
        return any;
    }

    bool supports(int c, int i) const {
        return watches_[c][i].stuck &&
               -approachSpeed(world_.contacts[c], i) <= creepSpeed(world_.contacts[c]);
    }

    void addPoint(ContactRows& rows, int i) {
        const Contact& contact = world_.contacts[rows.contact()];
        Row& row = rows.add(i, contact.points[i].touch, world_.poseOf(contact.pair.a).position,
                            world_.poseOf(contact.pair.b).position, movers_)
                       .normal;
        row.startSpeed = row.speed(movers_);

        // Newton's law of impact: the point parts at restitution × the speed it approached at.
        const double approach = -row.startSpeed;
        const bool rests = contact.restitution < 1 && approach <= contact.points[i].restSpeed;
        const double restitution = rests ? 0 : contact.restitution;
        row.targetSpeed = approach > 0 ? restitution * approach : approach;

        const bool stuck = restitution == 0;
        watches_[rows.contact()][i] = {stuck ? creepSpeed(contact) : speedNoise, stuck};
    }

    Pass& pass_;
    const WorldState& world_;
    const Movers& movers_;
    std::vector<std::array<Strikes::Point, 2>>& watches_;
    std::vector<double>& fastest_;
    std::vector<std::uint8_t>& wasStruck_;
};

void storeVelocities(Pass& pass) {
    for (BodyId id = 0; id < pass.world.bodyCount(); ++id) {
        pass.world.bodies[id].velocity = pass.work.movers[id].velocity;
    }
}

/// See Walls::floorKeeps. `impacts` are those of this instant.
void slowPointsOnFloor(Pass& pass, std::span<const Impact> impacts) {
    WorldState& world = pass.world;
    const double floorKeeps = world.settings.walls.value_or(Walls{}).floorKeeps;
    if (floorKeeps == 1) {
        return;
    }
    const BodyId floor = world.firstWall() + static_cast<int>(Wall::Bottom);
    for (const Contact& contact : world.contacts) {
        Body& body = world.bodies[contact.pair.a];
        if (contact.pair.b != floor || !body.isPoint()) {
            continue;
        }
        const bool struck =
            std::ranges::find(impacts, contact.pair, &Impact::pair) != impacts.end();
        const bool rests = pass.number == 1 && std::abs(body.velocity.linear.y) <=
                                                   contact.slowSpeed(0, world.settings.dt);
        if (struck || rests) {
            const Velocity before = body.velocity;
            world.ledger.lostToFriction -= applyImpulse(
                body, body.pose.position, {body.mass * before.linear.x * (floorKeeps - 1), 0});
            pass.trace(event::FloorSlowed{{contact.pair.a, before, body.velocity}, floorKeeps});
        }
    }
}

} // namespace

void resolveImpacts(Pass& pass) {
    pass.trace(event::PhaseStarted{Phase::Impacts});
    WorldState& world = pass.world;
    bool jumped = false;
    const auto beforeJump = [&] {
        if (!std::exchange(jumped, true) && pass.atImpact) {
            pass.atImpact(world);
        }
    };

    if (pass.number == 1 && hasExplosionDue(world)) {
        beforeJump();
        fireExplosions(pass);
    }
    pass.work.movers.load(world.bodies);
    pass.work.trialMovers = pass.work.movers;
    settleJoints(pass);
    storeVelocities(pass);

    const std::size_t earlierImpacts = world.impacts.size();
    Rounds rounds(pass);
    int round = 0;
    for (std::int64_t visitsLeft = budget::impactVisits(world);
         visitsLeft > 0 && rounds.gather();) {
        beforeJump();
        pass.trace(event::RoundStarted{++round, static_cast<int>(pass.work.contactRows.size())});
        visitsLeft -= ImpactRound(pass).resolve() + std::ssize(world.contacts);
        rounds.lookAgain();
    }
    storeVelocities(pass);

    const std::span<const Impact> impacts = std::span(world.impacts).subspan(earlierImpacts);
    world.lastImpact = impacts.empty() ? world.lastImpact : impacts.back();
    slowPointsOnFloor(pass, impacts);
    if (jumped && pass.atImpact) {
        pass.atImpact(world);
    }
    pass.trace(event::PhaseEnded{Phase::Impacts, std::ssize(impacts), round});
}

} // namespace impulselab
