#include "engine/dynamics/pass.h"

#include "engine/dynamics/dense/dense.h"
#include "engine/dynamics/islands/sleep.h"

namespace impulselab {
namespace {

constexpr Method exactMethod{
    PhaseWork{fitBounds},        // A box around each body.
    PhaseWork{findCandidates},   // Which boxes overlap?
    PhaseWork{findContacts},     // Which shapes really touch?
    PhaseWork{resolveImpacts},   // Contacts that approach bounce.
    PhaseWork{applyForces},      // Gravity, drag and springs.
    PhaseWork{solveConstraints}, // Contacts and joints hold.
    PhaseWork{moveBodies},       // As far as the next impact.
    PhaseWork{correctPositions}, // Overlap is pushed out.
};

} // namespace

const Method& methodFor(Treatment treatment) {
    switch (treatment) {
    case Treatment::Approximate:
        return dense::method();
    case Treatment::Asleep:
        return sleepingMethod();
    case Treatment::Exact:
        break;
    }
    return exactMethod;
}

Pass beginPass(WorldState& world, Workspace& work, Island& island, Trace trace) {
    Pass pass{
        world, work, island, trace, ++island.passes, island.timeLeft, world.settings.integrator};
    if (island.treatment == Treatment::Approximate) {
        pass.integrator = dense::integrator;
        island.longestPass = world.settings.dt / dense::passesFor(island);
    }
    if (island.treatment != Treatment::Asleep && island.longestPass < island.timeLeft) {
        // Equal passes, since a sudden change of length shakes a linkage.
        pass.duration = island.timeLeft / std::ceil(island.timeLeft / island.longestPass - 1e-6);
    }
    pass.planned = pass.duration;
    return pass;
}

Tally runPhase(Pass& pass, Phase phase) {
    Island& island = pass.island;
    pass.work.offerToGiveUp();
    const Tally tally = methodFor(island.treatment)[static_cast<std::size_t>(phase)].run(pass);
    if (phase == Phase::Move) {
        island.clock += pass.duration;
        island.timeLeft -= pass.duration;
    }
    if (pass.work.keepsHistory && (phase == Phase::Impacts || phase == Phase::Correct)) {
        island.history.record(pass.world, island);
    }
    return tally;
}

} // namespace impulselab
