#pragma once

#include "engine/dynamics/islands/heap.h"

namespace impulselab {

/// Takes one island through the time that it has left, a phase at a time, by the method that was
/// chosen for it. If the exact method reaches its cap, the game method carries on from there.
class IslandRun {
public:
    IslandRun(WorldState& world, Workspace& work, ScheduledIsland& island);

    // The step functions hold references to its members.
    IslandRun(const IslandRun&) = delete;
    IslandRun& operator=(const IslandRun&) = delete;
    IslandRun(IslandRun&&) = delete;
    IslandRun& operator=(IslandRun&&) = delete;
    ~IslandRun() = default;

    bool isDone() const { return phases_.isDone(); }
    Phase next() const { return phases_.next(); }
    const std::source_location& lineOfNext() const { return phases_.lineOfNext(); }
    bool beginsPass() const { return next() <= last_; }
    bool usesGameMethod() const { return game_.has_value(); }

    /// From 2, if the next pass is a later substep of the game method; otherwise 0.
    int nextSubstep() const {
        if (!game_ || next() != Phase::Forces) {
            return 0;
        }
        return game_->options.substeps + game_->options.laterSubsteps - game_->substepsLeft + 1;
    }

    Tally runPhase(Trace trace);

    ScheduledIsland& island() const { return island_; }
    ExactPass& exactPass() { return exact_; }

private:
    void beginGame(const game::Options& options, double usualSubstep);
    void beginHeap(double substep);

    ScheduledIsland& island_;
    ExactPass exact_;
    std::optional<game::Step> game_;
    HeapJoints heapJoints_;
    Phases phases_;
    Phase last_ = Phase::Correct;
    bool hasBegunHeap_ = false;
};

} // namespace impulselab
