#include "engine/dynamics/lookahead.h"

#include <ranges>
#include <utility>

namespace impulselab {

Lookahead::Lookahead(Pass& pass) : pass_(pass), search_(pass.work.impactSearch) {
    search_.setStep(pass.world.settings.dt);
}

MovingShape Lookahead::movingShape(BodyId id) const {
    return {pass_.world.bodies[id].shape, pass_.work.paths[id]};
}

void Lookahead::followPaths() {
    Workspace& work = pass_.work;
    const double scale = 2 * endWeightOf(pass_.world.settings.integrator) / pass_.duration;
    work.paths.resize(pass_.world.bodies.size());
    work.strays.clear();
    for (BodyId id = 0; id < pass_.world.bodyCount(); ++id) {
        const Body& body = pass_.world.bodies[id];
        const Velocity& end = work.movers[id].velocity;
        work.paths[id] = {body.pose,
                          body.velocity,
                          {scale * (end.linear - body.velocity.linear),
                           scale * (end.angular - body.velocity.angular)}};
        const Aabb covered = merged(
            work.boxes[id], sweptBounds(work.placed[id].bounds(), movingShape(id), pass_.duration));
        if (covered != work.boxes[id]) {
            work.strays.emplace_back(id, covered);
        }
    }
    earlierGrowth_ += std::exchange(growth_, 0);
    const auto known = std::ssize(work.candidates);
    for (const auto& [id, box] : work.strays) {
        addPairsOfStray(id, box);
    }
    std::ranges::sort(work.candidates | std::views::drop(known), {}, &Candidate::pair);
}

/// The tree still holds each body where its first box put it, so the search reaches further by as
/// much as any box has grown.
void Lookahead::addPairsOfStray(BodyId id, const Aabb& grown) {
    Workspace& work = pass_.work;
    const Aabb before = std::exchange(work.boxes[id], grown);
    const auto consider = [&](BodyId other) {
        const Aabb& box = work.boxes[other];
        if (grown.overlaps(box) && !before.overlaps(box) && other != id &&
            work.filter.allows(ordered(id, other))) {
            work.candidates.push_back({ordered(id, other)});
        }
    };
    if (pass_.world.settings.broadPhase == BroadPhase::Quadtree) {
        work.tree.forEachNear(grown.grown(earlierGrowth_ + growth_), consider);
    } else {
        std::ranges::for_each(std::views::iota(0, pass_.world.bodyCount()), consider);
    }
    PairSearch::refuseTooMany(work.candidates.size());
    growth_ = std::max({growth_, before.min.x - grown.min.x, before.min.y - grown.min.y,
                        grown.max.x - before.max.x, grown.max.y - before.max.y});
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
        if (candidate.contact != Candidate::noContact &&
            pass_.world.contacts[candidate.contact].isHeldThroughout()) {
            continue;
        }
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
