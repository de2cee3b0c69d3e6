#include "engine/dynamics/exact/trial.h"

#include "engine/dynamics/common/shifts.h"
#include "engine/dynamics/exact/error_estimate.h"
#include "engine/dynamics/exact/lookahead.h"

namespace impulselab {
namespace {

/// For what changes too quickly for a parabola to follow it through a whole step.
double longestPassToFollow(const WorldState& world, const Island& island) {
    double rate = 0;
    for (const BodyId id : island.driven) {
        // Moving at the mean of two velocities misses a sine by amplitude · (ω · time)² / 12.
        const Oscillation& swing = world.bodies[id].oscillation;
        rate = std::max(rate, swing.angularFrequency() *
                                  std::sqrt(length(swing.amplitude) / (12 * jointSlop)));
    }
    for (const BodyId id : island.bodies) {
        if (const Body& body = world.bodies[id]; body.airDrag > 0) {
            rate = std::max(rate, body.airDrag * length(body.velocity.linear) /
                                      (body.mass * exactTuning.largestAirSlowing));
        }
    }
    const double dt = world.settings.dt;
    return rate * dt > 1 ? std::max(1 / rate, dt / exactTuning.mostPassesForForces) : dt;
}

double shortestPassOf(const ExactPass& pass) {
    const auto isDeadLoad = [&](const Contact& contact) {
        return contact.isActive() && contact.restitution == 0 &&
               pass.world.isDynamic(contact.pair.a) && pass.world.isDynamic(contact.pair.b);
    };
    const bool carriesLoad =
        !pass.island.joints.empty() && std::ranges::any_of(pass.island.contacts, isDeadLoad);
    return pass.world.settings.dt *
           (carriesLoad ? exactTuning.shortestPassUnderLoad : exactTuning.shortestPass);
}

/// A light body that a far heavier one crushes against a wall can defeat the solver. It then sinks
/// in, where the search for impacts no longer protects it.
bool isCrushed(const ExactPass& pass, const Contact& contact) {
    const auto [a, b] = contact.pair;
    if (!pass.world.bodies[a].isStatic() && !pass.world.bodies[b].isStatic()) {
        return false;
    }
    const auto atEnd = [&](BodyId id) {
        const Body& body = pass.world.bodies[id];
        return frameOf(body.shape,
                       laws::verlet(body.pose, body.velocity, pass.work.solverBodies[id].velocity,
                                    pass.duration));
    };
    const BodyId id = pass.world.isDynamic(a) ? a : b;
    const double safe = safeDistance(pass.world.bodies[id]);
    if (pass.world.memory[id].heapSize > 0 && -contact.gap() > safe) {
        return true; // A heap has left it so, and the shortest way out may lead through a thin
                     // wall.
    }
    const double deepest = std::max(safe, contact.tolerance.touch - contact.gap());
    const auto sinks = [&](int i) {
        return -contact.manifold.measurePoint(i, atEnd(a), atEnd(b)).gap > deepest;
    };
    return (contact.points[0].isActive && sinks(0)) || (contact.points[1].isActive && sinks(1));
}

/// Whether solving the pass again has taken a body far from the path that was searched for impacts.
bool hasChangedCourse(const ExactPass& pass) {
    return !pass.exact.contactRows.empty() &&
           std::ranges::any_of(pass.island.bodies, [&](BodyId id) {
               const Vec2 change = pass.work.solverBodies[id].velocity.linear -
                                   pass.work.paths[id].velocityAt(pass.duration).linear;
               return length(change) * pass.duration / 2 > safeDistance(pass.world.bodies[id]);
           });
}

bool halveIfInaccurate(ExactPass& pass) {
    Island& island = pass.island;
    const double estimate = errorEstimateOf(pass);
    if (estimate > 1) {
        pass.duration = pass.exact.longestPass = pass.duration / 2;
        if (pass.duration < shortestPassOf(pass)) {
            pass.exact.cap.giveUp();
        }
        return true;
    }
    pass.isFollowed = true;
    const double longer = exactTuning.lengthening * pass.exact.longestPass;
    if (pass.duration < pass.planned) {
        pass.trace(event::PassShortened{pass.planned, pass.duration, island.bodies.front()});
    } else if (estimate * std::pow(longer / pass.planned, 2) < exactTuning.errorToLengthen) {
        pass.exact.longestPass = std::min(pass.world.settings.dt, longer);
    }
    return false;
}

bool cutAtFirstImpact(ExactPass& pass) {
    followPaths(pass);
    const std::optional<ForeseenImpact> impact = firstImpact(pass);
    const double least = exactTuning.leastRemainder * pass.world.settings.dt;
    const double leastCut =
        std::max(least, pass.isCut ? exactTuning.leastSecondCut * pass.duration : 0);
    if (!impact || pass.duration - impact->meeting.time < leastCut) {
        return false;
    }
    const TimeOfImpact& meeting = impact->meeting;
    traceSearch(pass, *impact);
    pass.isCut = true;
    pass.duration = std::max(meeting.time, least);
    pass.trace(event::StepCut{impact->candidate.pair, meeting.point, meeting.time,
                              pass.island.timeLeft - meeting.time, meeting.cause});
    return true;
}

} // namespace

void planPass(ExactPass& pass) {
    const double timeLeft = pass.island.timeLeft;
    pass.longest = std::min(pass.exact.longestPass, longestPassToFollow(pass.world, pass.island));
    // The passes are equal, since a sudden change of length shakes a linkage.
    pass.duration = pass.planned = timeLeft / countOfParts(timeLeft, pass.longest);
    pass.isCut = pass.isFollowed = false;
}

void tryOut(const ExactPass& pass) {
    ExactPass trial = pass.untraced();
    applyForces(trial);
    solveConstraints(trial);
}

bool shortenIfNeeded(ExactPass& pass) {
    if (pass.exact.cap.isReached()) {
        return false;
    }
    pass.exact.cap.countTrial();
    // Joints pull differently in a shorter pass, and can bring the impact forward again.
    const bool mayMeet = !pass.isCut || !pass.island.joints.empty() || hasChangedCourse(pass);
    const bool isShorter =
        (!pass.isFollowed && halveIfInaccurate(pass)) || (mayMeet && cutAtFirstImpact(pass));
    if (isShorter) {
        pass.exact.failedTrials.push_back(pass.island.passes);
    } else if (std::ranges::any_of(pass.island.contacts, [&](const Contact& contact) {
                   return isCrushed(pass, contact);
               })) {
        pass.exact.cap.giveUp();
    }
    return isShorter;
}

} // namespace impulselab
