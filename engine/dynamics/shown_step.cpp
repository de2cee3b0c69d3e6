// A step as a listener hears it. Islands do not affect each other, so they may take turns in any
// order: here each phase of the first pass goes over all of them, and later passes go by the clock.

#include "engine/dynamics/step.h"

#include <set>

namespace impulselab {
namespace {

class ShownStep {
public:
    ShownStep(WorldState& world, Workspace& work, Islands& islands, const StepListeners& listeners)
        : world_(world), work_(work), islands_(islands), listeners_(listeners),
          trace_(listeners.observer), ledger_(world.ledger), contacts_(world.contacts),
          impactCount_(world.impactCount), lastImpact_(world.lastImpact) {
        work.startContacts = contacts_;
        world.impacts.clear();
        islands.rewindAll();
    }

    void run() {
        if (listeners_.beforePhases) {
            listeners_.beforePhases();
        }
        runFirstPass();
        std::set<std::pair<double, Island*>> waiting;
        const auto wait = [&](Island& island) {
            if (!island.bodies.empty() && island.timeLeft > 0) {
                waiting.emplace(island.clock, &island);
            }
        };
        std::ranges::for_each(islands_.all(), wait);
        while (!waiting.empty()) {
            Island& island = *waiting.extract(waiting.begin()).value().second;
            runLaterPass(island);
            wait(island);
        }
        world_.impactCount = impactCount_;
        world_.lastImpact = lastImpact_;
    }

private:
    void runFirstPass() {
        trace_(event::PassStarted{1, world_.settings.dt});
        for (const Phase phase : {Phase::Bounds, Phase::Broad}) {
            startPhase(phase, Treatment::Exact);
            endPhase(phase, surveyWorld(world_, work_, phase, trace_));
        }
        islands_.handOutPairs();
        std::vector<Pass> passes;
        for (Island& island : islands_.all()) {
            if (!island.bodies.empty()) {
                passes.push_back(beginPass(world_, work_, island, trace_));
            }
        }
        for (const Phase phase : std::span(allPhases).subspan(2)) {
            runPhaseOf(passes, phase);
        }
    }

    void runLaterPass(Island& island) {
        Pass pass = beginPass(world_, work_, island, trace_);
        world_.time = island.clock;
        trace_(event::PassStarted{pass.number, island.timeLeft, island.number});
        for (const Phase phase : allPhases) {
            runPhaseOf({&pass, 1}, phase);
        }
    }

    void runPhaseOf(std::span<Pass> passes, Phase phase) {
        startPhase(phase, passes.size() == 1 ? passes[0].island.treatment : Treatment::Exact);
        Tally all{};
        for (Pass& pass : passes) {
            // Islands go through their rounds and iterations side by side.
            const Tally one = runPhase(pass, phase);
            all = {phase == Phase::Solve ? std::max(all.count, one.count) : all.count + one.count,
                   phase == Phase::Impacts ? std::max(all.total, one.total) : all.total + one.total,
                   one.where};
        }
        if (phase == Phase::Move && !passes.empty()) {
            all.total = world_.bodyCount();
            world_.time = std::ranges::min_element(passes, {}, [](const Pass& pass) {
                              return pass.island.clock;
                          })->island.clock;
        }
        if (trace_ && phase >= Phase::Narrow && phase != Phase::Forces) {
            gatherResults(world_, ledger_, islands_.all());
            world_.impactCount = impactCount_ + std::ssize(world_.impacts);
            world_.lastImpact = world_.impacts.empty() ? lastImpact_ : world_.impacts.back();
        }
        endPhase(phase, all);
    }

    void startPhase(Phase phase, Treatment treatment) {
        trace_(event::PhaseStarted{phase},
               methodFor(treatment)[static_cast<std::size_t>(phase)].where);
    }

    void endPhase(Phase phase, Tally tally) {
        trace_(event::PhaseEnded{phase, tally.count, tally.total}, tally.where);
        if (listeners_.afterPhase) {
            listeners_.afterPhase();
        }
    }

    WorldState& world_;
    Workspace& work_;
    Islands& islands_;
    const StepListeners& listeners_;
    Trace trace_;

    // As the step found them.
    Ledger ledger_;
    std::vector<Contact> contacts_;
    std::int64_t impactCount_;
    Impact lastImpact_;
};

} // namespace

void showStep(WorldState& world, Workspace& work, Islands& islands,
              const StepListeners& listeners) {
    ShownStep(world, work, islands, listeners).run();
}

} // namespace impulselab
