#include "engine/dynamics/phases/lookahead.h"

namespace impulselab {
namespace {

MovingShape movingShape(const Pass& pass, BodyId id) {
    return {pass.world.bodies[id].shape, pass.work.paths[id]};
}

/// Sets the body's path, and returns a box around all of it.
Aabb plotPath(Pass& pass, BodyId id) {
    const Body& body = pass.world.bodies[id];
    const Velocity& end = pass.work.solverBodies[id].velocity;
    const double scale = 2 * endWeightOf(pass.integrator) / pass.duration;
    pass.work.paths[id] = {body.pose,
                           body.velocity,
                           {scale * (end.linear - body.velocity.linear),
                            scale * (end.angular - body.velocity.angular)}};
    return sweptBounds(pass.work.placed[id].bounds(), movingShape(pass, id), pass.duration);
}

std::optional<Meeting> meetingOf(Pass& pass, const Candidate& candidate, double until) {
    ImpactSearch& search = pass.work.impactSearch;
    const MovingShape a = movingShape(pass, candidate.pair.a);
    const MovingShape b = movingShape(pass, candidate.pair.b);
    const auto canClose = [&](double gap) { return search.canClose(gap, a, b, until); };
    if (candidate.contact == Candidate::noContact ||
        !pass.island.contacts[candidate.contact].isHeld()) {
        return canClose(candidate.gap) ? search.firstMeeting(a, b, until) : std::nullopt;
    }
    const Contact& contact = pass.island.contacts[candidate.contact];
    for (int i = 0; i < contact.count(); ++i) {
        if (!contact.points[i].held && canClose(contact.points[i].touch.gap)) {
            return search.landing(a, b, contact.manifold, i, until);
        }
    }
    return std::nullopt;
}

} // namespace

void followPaths(Pass& pass) {
    Workspace& work = pass.work;
    Island& island = pass.island;
    bool hasStrays = false;
    for (const BodyId id : island.bodies) {
        const Aabb covered = merged(work.boxes[id], plotPath(pass, id));
        hasStrays = std::exchange(work.boxes[id], covered) != covered || hasStrays;
    }
    if (!hasStrays || island.members.size() == 1) {
        return;
    }
    // Boxes have only grown, so the new list holds the old one, in the same order.
    searchPairs(pass.world, work.filter, work.boxes, island.members, work.ofIsland, {});
    std::vector<Candidate> all;
    all.reserve(work.ofIsland.search.pairs().size());
    auto known = island.candidates.begin();
    for (const BodyPair pair : work.ofIsland.search.pairs()) {
        const bool isKnown = known != island.candidates.end() && known->pair == pair;
        all.push_back(isKnown ? *known++ : Candidate{pair});
    }
    island.candidates = std::move(all);
}

std::optional<ForeseenImpact> firstImpact(Pass& pass) {
    ImpactSearch& search = pass.work.impactSearch;
    search.begin(pass.world.settings.dt);
    std::optional<ForeseenImpact> first;
    for (const Candidate& candidate : pass.island.candidates) {
        const double until = first ? first->meeting.time : pass.duration;
        if (const std::optional<Meeting> meeting = meetingOf(pass, candidate, until)) {
            first = {candidate, until, *meeting};
        }
    }
    pass.island.work += budget::forAdvance * search.advances();
    return first;
}

void traceSearch(Pass& pass, const ForeseenImpact& impact) {
    if (pass.trace) {
        pass.work.impactSearch.begin(pass.world.settings.dt, pass.trace, impact.candidate.pair);
        meetingOf(pass, impact.candidate, impact.until);
    }
}

void extendReach(Pass& pass) {
    for (const BodyId id : pass.island.bodies) {
        const double band = Tolerance::of(pass.world.bodies[id].shape).touch;
        pass.work.reach[id] = merged(pass.work.reach[id], plotPath(pass, id).grown(band / 4));
    }
}

} // namespace impulselab
