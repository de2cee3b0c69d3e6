#include "engine/dynamics/islands/island_run.h"

#include "engine/dynamics/islands/sleep.h"

namespace impulselab {

IslandRun::IslandRun(WorldState& world, Workspace& work, ScheduledIsland& island)
    : island_(island), exact_({world, work, island}, island.exact),
      heapJoints_(island.exact.ofJoints) {
    if (work.keepsHistory) {
        island.history.begin(world, island);
    }
    const Settings& settings = world.settings;
    switch (island.treatment) {
    case Treatment::Exact:
        phases_ = exactStep(exact_);
        break;
    case Treatment::Asleep:
        phases_ = sleepingStep(exact_);
        break;
    case Treatment::Game:
        beginGame(game::Options::of(settings), settings.dt / settings.substeps);
        break;
    case Treatment::Approximate:
        beginHeap(heapSubstepOf(world, island));
        break;
    }
    phases_.resume();
}

void IslandRun::beginGame(const game::Options& options, double usualSubstep) {
    phases_ = game::takeStep(game_.emplace(exact_, options, island_.game, usualSubstep));
}

void IslandRun::beginHeap(double substep) {
    beginGame(heapOptions(exact_.world, island_, substep, heapJoints_), substep);
}

Tally IslandRun::runPhase(Trace trace) {
    Pass& pass = game_ ? static_cast<Pass&>(*game_) : exact_;
    island_.passes += beginsPass() ? 1 : 0;
    last_ = next();
    pass.trace = trace;
    pass.report(0);
    pass.work.offerToGiveUp();
    placeDriven(pass, last_);
    const bool beginsHeap = last_ == Phase::Narrow && game_ &&
                            island_.treatment == Treatment::Approximate &&
                            !std::exchange(hasBegunHeap_, true);
    if (game_ && beginsHeap) {
        trace(event::StepCapped{game_->substepsLeft, static_cast<int>(island_.bodies.size())});
    }
    phases_.resume();
    if (game_ && beginsHeap) {
        fadeBriefForces(pass.world, island_, game_->softSubstep);
    }
    if (pass.work.keepsHistory &&
        (last_ == Phase::Impacts || last_ == Phase::Correct || isDone())) {
        island_.history.record(pass.world, island_, last_ == Phase::Impacts && island_.hasJumped);
    }
    const Tally tally = pass.tally;
    if (isDone() && island_.timeLeft > 0) {
        if (!game_) {
            island_.cappedInPass = island_.passes;
            island_.treatment = Treatment::Approximate;
        }
        beginHeap(game_ ? game_->softSubstep : heapSubstepOf(exact_.world, island_));
        phases_.resume();
    }
    return tally;
}

} // namespace impulselab
