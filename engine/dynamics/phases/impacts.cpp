// Impacts: contacts that are approaching bounce, in an instant.
//
// They go in rounds. A round solves together just the points that are approaching now, and then
// looks again. That is how a blow travels along Newton's cradle, one ball at a time.

#include "engine/dynamics/joints/linkage.h"
#include "engine/dynamics/joints/sticking.h"
#include "engine/dynamics/joints/stops.h"
#include "engine/dynamics/phases/outside.h"
#include "engine/dynamics/solver/impact_round.h"

namespace impulselab {
namespace {

/// Rounding leaves speeds this small, in m/s, where there should be none.
constexpr double speedNoise = 1e-11;

/// A contact waits for a later round while one of its bodies takes a blow this much faster.
/// Solved together, two balls that barely drift towards each other would act as one.
constexpr double waitingShare = 0.1;

/// A light body between a heavy one and a wall bounces endlessly often in one instant: inelastic
/// collapse. When a point's bounces so far would leave only this share of a speed, it sticks.
constexpr double collapsedShare = 1e-3;

/// In a pile, a strike at less than this share of the instant's hardest is only an echo of it.
constexpr double echoShare = 0.5;

class Rounds {
public:
    explicit Rounds(Pass& pass)
        : pass_(pass), contacts_(pass.island.contacts), bodies_(pass.work.solverBodies),
          dt_(pass.world.settings.dt), watches_(contacts_.size()) {
        for (int c = 0; c < std::ssize(contacts_); ++c) {
            const Contact& contact = contacts_[c];
            for (int i = 0; i < contact.count(); ++i) {
                const double approach = approachSpeed(contact, i);
                if (contact.points[i].carriesLoad() && approach <= contact.slowSpeed(i, dt_)) {
                    watches_[c][i].restingSpeed = std::max(approach, 0.0) + creepSpeed(contact);
                } else if (!wouldBounce(c, i, approach)) {
                    watches_[c][i].restingSpeed =
                        pass.island.roughness() * creepSpeed(contact) + speedNoise;
                }
            }
        }
    }

    /// Notes how fast each point strikes now, and returns the fastest.
    double lookForStrikes() {
        std::vector<double>& ofBody = pass_.work.fastestStrike;
        for (const BodyId id : pass_.island.bodies) {
            ofBody[id] = 0;
        }
        double fastest = 0;
        for (int c = 0; c < std::ssize(contacts_); ++c) {
            for (int i = 0; i < contacts_[c].count(); ++i) {
                const double approach = approachSpeed(contacts_[c], i);
                watches_[c][i].speed = strikes(c, i, approach) ? approach : 0;
            }
            for (const BodyId id : {contacts_[c].pair.a, contacts_[c].pair.b}) {
                ofBody[id] = bodies_[id].inverseMass > 0 ? std::max(ofBody[id], strikeSpeed(c)) : 0;
            }
            fastest = std::max(fastest, strikeSpeed(c));
        }
        pass_.island.work += std::ssize(contacts_) / 2 + 10;
        hardestBlow_ = std::max(hardestBlow_, fastest);
        return fastest;
    }

    /// Fills island.contactRows for the next round. Returns whether any of its points bounces.
    bool gather(double fastest) {
        const std::vector<double>& ofBody = pass_.work.fastestStrike;
        if (fastest > echoShare * pass_.island.roughness() * hardestBlow_) {
            return gatherIf([&](int c, int i) {
                const auto [a, b] = contacts_[c].pair;
                const bool itsTurn =
                    strikeSpeed(c) >= waitingShare * std::max(ofBody[a], ofBody[b]);
                return (itsTurn && watches_[c][i].speed > 0) || supports(c, i);
            });
        }
        // A blow echoes through a pile for hundreds of rounds. Once it is faint, what bounces does
        // so by itself, and then all that touches settles in one round.
        const auto bounces = [&](int c, int i) {
            return watches_[c][i].speed > 0 && wouldBounce(c, i, watches_[c][i].speed);
        };
        const auto settles = [&](int c, int i) {
            const double approach = approachSpeed(contacts_[c], i);
            return watches_[c][i].speed > 0 ||
                   (contacts_[c].touchesAt(i) && !wouldBounce(c, i, approach) &&
                    -approach <= contacts_[c].slowSpeed(i, dt_));
        };
        return gatherIf(bounces) || gatherIf(settles);
    }

private:
    /// What the rounds remember about a point.
    struct Watch {
        double restingSpeed = speedNoise; ///< An approach up to this is left to the solver.
        double speed = 0;                 ///< Of its strike; 0 if it does not strike now.
        double liveliness = 1;            ///< The product of its restitutions in this instant.

        /// It met without bouncing, so it joins later rounds as a support.
        bool isStuck() const { return liveliness == 0; }
    };

    bool gatherIf(const auto& joins) {
        std::vector<ContactRows>& round = pass_.island.contactRows;
        round.clear();
        bool bounces = false;
        for (int c = 0; c < std::ssize(contacts_); ++c) {
            for (int i = 0; i < contacts_[c].count(); ++i) {
                if (joins(c, i)) {
                    if (round.empty() || round.back().contact() != c) {
                        round.emplace_back(contacts_[c], c);
                    }
                    bounces = addPoint(round.back(), i) || bounces;
                }
            }
        }
        pass_.island.work += 3 * std::ssize(round);
        return bounces;
    }

    bool wouldBounce(int c, int i, double approach) const {
        const Contact& contact = contacts_[c];
        return contact.restitution >= 1 ||
               (contact.restitution > 0 && approach > contact.points[i].restSpeed &&
                watches_[c][i].liveliness >= collapsedShare);
    }

    double creepSpeed(const Contact& contact) const { return contact.tolerance.creepSpeed(dt_); }

    double approachSpeed(const Contact& contact, int i) const {
        return -partingSpeedAt(pass_.world, bodies_, contact.pair, contact.points[i].touch);
    }

    bool curvesPast(const Contact& contact) const {
        const auto [a, b] = contact.pair;
        return contact.manifold.curvesPast(pass_.work.placed[a].transform, bodies_[a].velocity,
                                           pass_.work.placed[b].transform, bodies_[b].velocity,
                                           contact.tolerance.skim());
    }

    /// A slow point that is still a little away may turn aside before it gets there.
    bool onlySkims(const Contact& contact, int i, double approach) const {
        const double wellAfterMeeting = 1.5 * contact.points[i].touch.gap / approach;
        const auto then = [&](BodyId body) {
            return Transform::of(
                advanced(pass_.world.poseOf(body), bodies_[body].velocity, wellAfterMeeting));
        };
        return wellAfterMeeting <= dt_ &&
               contact.manifold.measurePoint(i, then(contact.pair.a), then(contact.pair.b)).gap > 0;
    }

    bool strikes(int c, int i, double approach) const {
        const Contact& contact = contacts_[c];
        if (approach <= watches_[c][i].restingSpeed || !contact.touchesAt(i) ||
            curvesPast(contact)) {
            return false;
        }
        // A fast point that is still a hair away is left for `move` to bring to the exact moment.
        const double meetingGap =
            std::max(contact.tolerance.meet(), pass_.island.roughness() * contact.tolerance.touch);
        const bool hasMet = contact.gap() <= meetingGap || contact.points[i].carriesLoad();
        const bool canWait =
            pass_.world.settings.continuous && approach > contact.slowSpeed(i, dt_);
        return hasMet || (!canWait && !onlySkims(contact, i, approach));
    }

    double strikeSpeed(int c) const { return std::max(watches_[c][0].speed, watches_[c][1].speed); }

    bool supports(int c, int i) const {
        return watches_[c][i].isStuck() &&
               -approachSpeed(contacts_[c], i) <= creepSpeed(contacts_[c]);
    }

    /// Returns whether it bounces.
    bool addPoint(ContactRows& rows, int i) {
        const Contact& contact = contacts_[rows.contact()];
        Watch& watch = watches_[rows.contact()][i];
        const double restitution =
            wouldBounce(rows.contact(), i, approachSpeed(contact, i)) ? contact.restitution : 0;
        addToRound(pass_, rows, i, restitution);
        watch.liveliness *= restitution;
        watch.restingSpeed = watch.isStuck() ? creepSpeed(contact) : speedNoise;
        return restitution > 0;
    }

    Pass& pass_;
    const std::vector<Contact>& contacts_;
    const SolverBodies& bodies_;
    double dt_;
    std::vector<std::array<Watch, 2>> watches_;
    double hardestBlow_ = 0; ///< Its speed.
};

/// A bounce keeps its energy only as well as its impulses have converged.
Effort effortFor(const Pass& pass, double strikeSpeed, bool bounces) {
    const double creep = finestTolerance(pass.island.contacts).creepSpeed(pass.world.settings.dt);
    return {.converged = 1e-13 * std::max(strikeSpeed, 1e-2),
            .unnoticed = bounces ? 1e-6 * strikeSpeed : 1e-3 * strikeSpeed,
            .passable = bounces ? 0 : pass.island.roughness() * std::min(creep, strikeSpeed / 2)};
}

} // namespace

Tally resolveImpacts(Pass& pass) {
    Island& island = pass.island;
    const std::size_t earlierImpacts = island.impacts.size();
    takePushes(pass);

    Rounds rounds(pass);
    double fastest = rounds.lookForStrikes();
    if (!island.joints.empty()) {
        // A blow along a joint would do false work on its false speed.
        const bool hitsStop = linkage::hitsStop(pass);
        const bool isStruck = fastest > 0 || hitsStop;
        if (isStruck || pass.usesMidpoint()) {
            linkage::removeFalseSpeed(pass, isStruck ? linkage::Removal::Always
                                                     : linkage::Removal::IfLarge);
        }
        if (hitsStop) {
            linkage::snapTight(pass);
            linkage::releaseStops(pass);
        }
        fastest = rounds.lookForStrikes();
    }

    int round = 0;
    while (fastest > 0 && !island.isOverBudget()) {
        const bool bounces = rounds.gather(fastest);
        pass.trace(event::RoundStarted{++round, static_cast<int>(island.contactRows.size())});

        // Rods and hinges always take part, or a hinged bar would bounce as if it were free.
        buildJointRows(pass, RowsFor::Instant);
        island.work += budget::forJoint * std::ssize(island.jointRows);
        const std::size_t firstImpact = island.impacts.size();
        resolveRound(pass, island.contactRows, island.jointRows, effortFor(pass, fastest, bounces));
        weldStickyPairs(pass, firstImpact);
        fastest = rounds.lookForStrikes();
    }
    if (round > 0) {
        linkage::releaseStops(pass);
    }
    return finishImpacts(pass, earlierImpacts, round);
}

} // namespace impulselab
