#include "engine/dynamics/lookahead.h"

namespace impulselab {

Lookahead::Lookahead(Pass& pass) : pass_(pass), search_(pass.world.settings.dt) {}

MovingShape Lookahead::movingShape(BodyId id) const {
    const Body& body = pass_.world.bodies[id];
    const Velocity& end = pass_.work.movers[id].velocity;
    const double scale = 2 * endWeightOf(pass_.world.settings.integrator) / pass_.duration;
    const Velocity acceleration{scale * (end.linear - body.velocity.linear),
                                scale * (end.angular - body.velocity.angular)};
    return {body.shape, {body.pose, body.velocity, acceleration}};
}

void Lookahead::addPairsOfStrayBodies() {
    Workspace& work = pass_.work;
    bool anyStrayed = false;
    for (BodyId id = 0; id < pass_.world.bodyCount(); ++id) {
        const Aabb covered = sweptBounds(work.placed[id].bounds(), movingShape(id), pass_.duration);
        if (!work.boxes[id].contains(covered)) {
            work.boxes[id] = merged(work.boxes[id], covered);
            anyStrayed = true;
        }
    }
    if (!anyStrayed) {
        return;
    }
    // Boxes only grew, so every pair that was known is found again.
    const std::vector<BodyPair> known = work.pairs;
    searchPairs(pass_.world, work, {});
    std::size_t next = 0;
    for (const BodyPair pair : work.pairs) {
        if (next < known.size() && known[next] == pair) {
            ++next;
        } else {
            work.candidates.push_back({pair});
        }
    }
}

std::optional<Meeting> Lookahead::meetingOf(const Candidate& candidate, double until) {
    const MovingShape a = movingShape(candidate.pair.a);
    const MovingShape b = movingShape(candidate.pair.b);
    const auto canClose = [&](double gap) { return search_.canClose(gap, a, b, until); };
    if (candidate.contact == Candidate::noContact ||
        !pass_.world.contacts[candidate.contact].isHeld()) {
        return canClose(candidate.gap) ? search_.firstMeeting(a, b, until) : std::nullopt;
    }
    const Contact& contact = pass_.world.contacts[candidate.contact];
    for (int i = 0; i < contact.count(); ++i) {
        if (!contact.points[i].held && canClose(contact.points[i].touch.gap)) {
            return search_.landing(a, b, contact.manifold, i, until);
        }
    }
    return std::nullopt;
}

std::optional<ForeseenImpact> Lookahead::firstImpact() {
    std::optional<ForeseenImpact> first;
    for (const Candidate& candidate : pass_.work.candidates) {
        if (const std::optional<Meeting> meeting =
                meetingOf(candidate, first ? first->meeting.time : pass_.duration)) {
            first = {candidate.pair, *meeting};
        }
    }
    return first;
}

bool Lookahead::stopBeforeCrossings() {
    bool anyImpact = false;
    for (const Candidate& candidate : pass_.work.candidates) {
        const auto [a, b] = candidate.pair;
        const Body& bodyA = pass_.world.bodies[a];
        const Body& bodyB = pass_.world.bodies[b];

        // Any deeper, and the shortest way out could be the far side.
        const double safeDepth = (bodyA.shape.innerRadius() + bodyB.shape.innerRadius()) / 2;
        const bool mustStop = bodyA.isStatic() || bodyB.isStatic() ||
                              closingDistance(movingShape(a), movingShape(b), pass_.duration) >
                                  std::max(candidate.gap, 0.0) + safeDepth;
        if (!mustStop && anyImpact) {
            continue;
        }
        const std::optional<Meeting> meeting = meetingOf(candidate, pass_.duration);
        anyImpact = anyImpact || meeting.has_value();
        if (meeting && mustStop) {
            pass_.work.moveTimes[a] = std::min(pass_.work.moveTimes[a], meeting->time);
            pass_.work.moveTimes[b] = std::min(pass_.work.moveTimes[b], meeting->time);
        }
    }
    return anyImpact;
}

} // namespace impulselab
