// Move: positions advance. With `continuous` on, they go only as far as the next impact.

#include "engine/dynamics/lookahead.h"
#include "engine/trace/untraced.h"

namespace impulselab {
namespace {

/// A remainder smaller than this share of a step is rounding, and not worth a pass.
constexpr double leastRemainder = 1e-12;

void cutAtFirstImpact(Pass& pass, Lookahead& lookahead) {
    const std::optional<ForeseenImpact> impact = lookahead.firstImpact();
    const double least = leastRemainder * pass.world.settings.dt;
    if (!impact || pass.duration - impact->meeting.time < least) {
        return;
    }
    pass.trace(event::StepCut{impact->pair, impact->meeting.point, impact->meeting.time,
                              pass.duration - impact->meeting.time});
    pass.duration = std::max(impact->meeting.time, least);

    // Forces and contacts act for a shorter time than they were worked out for.
    Pass shorter{pass.world,  pass.work,     Trace(),     {},
                 pass.number, pass.duration, pass.mayCut, pass.crowd};
    applyForces(shorter);
    solveConstraints(shorter);
    lookahead.followPaths();
}

void moveBody(Pass& pass, BodyId id, auto trace) {
    Body& body = pass.world.bodies[id];
    const double time = pass.work.moveTimes[id];
    const double endWeight = endWeightOf(pass.world.settings.integrator);
    const Pose from = body.pose;
    const Velocity start = body.velocity;
    const Velocity solved = pass.work.movers[id].velocity;
    const Velocity end =
        time == pass.duration ? solved : blend(start, solved, time / pass.duration);

    // With endWeight = 1/2 this is the mean velocity, which is exact under constant acceleration.
    const Velocity travel = blend(start, end, endWeight);
    body.pose = advanced(from, travel, time);
    body.velocity = end;
    trace(event::BodyMoved{{id, start, end}, from, body.pose, time, endWeight});

    // Gravity did work along the mean velocity. Moving any other way makes energy out of nothing.
    const Vec2 misplaced = pass.duration * blend(start, solved, 0.5).linear - time * travel.linear;
    pass.world.ledger.integratorError += body.mass * dot(pass.world.settings.gravity, misplaced) +
                                         (body.kineticEnergyAt(end) - body.kineticEnergyAt(solved));
}

} // namespace

void moveBodies(Pass& pass) {
    pass.trace(event::PhaseStarted{Phase::Move});
    WorldState& world = pass.world;
    Lookahead lookahead(pass);
    if (world.settings.continuous) {
        lookahead.followPaths();
    }
    if (pass.mayCut) {
        cutAtFirstImpact(pass, lookahead);
    }
    pass.work.moveTimes.assign(world.bodies.size(), pass.duration);
    if (world.settings.continuous && !pass.mayCut && lookahead.stopBeforeCrossings()) {
        ++world.cappedSteps;
        pass.trace(event::StepCapped{pass.number});
    }

    bookSolverWork(pass);
    const double springEnergy = world.springEnergy();
    std::int64_t moved = 0;
    withTrace(pass.trace, [&](auto trace) {
        for (BodyId id = 0; id < world.bodyCount(); ++id) {
            if (!world.bodies[id].isStatic()) {
                moveBody(pass, id, trace);
                ++moved;
            }
        }
    });
    world.ledger.integratorError += world.springEnergy() - springEnergy;
    world.time += pass.duration;
    pass.trace(event::PhaseEnded{Phase::Move, moved, world.bodyCount()});
}

} // namespace impulselab
