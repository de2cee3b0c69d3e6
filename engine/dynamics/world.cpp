#include "engine/dynamics/world.h"

#include "engine/dynamics/budget.h"
#include "engine/dynamics/pass.h"

#include <stdexcept>

namespace impulselab {

void World::step(const StepListeners& listeners) {
    state_.impacts.clear();
    const int mostPasses = budget::passes(state_);
    double timeLeft = state_.settings.dt;

    Pass pass{state_, scratch_.get(), Trace(listeners.observer), listeners.atImpact};
    for (pass.number = 1; timeLeft > 0; ++pass.number) {
        pass.duration = timeLeft;
        pass.mayCut = state_.settings.continuous && pass.number < mostPasses;
        pass.trace(event::PassStarted{pass.number, timeLeft});

        for (const auto phase : {
                 fitBounds,        // A box around each body.
                 findCandidates,   // Which boxes overlap?
                 findContacts,     // Which of those shapes really touch?
                 resolveImpacts,   // Approaching contacts bounce.
                 applyForces,      // Gravity, drag and springs.
                 solveConstraints, // Resting contacts, friction and joints hold.
                 moveBodies,       // On to the end of the step, or to the next impact.
                 correctPositions, // What overlap is left is pushed out.
             }) {
            phase(pass);
            if (listeners.afterPhase) {
                listeners.afterPhase();
            }
        }

        timeLeft -= pass.duration;
        state_.counts.passes = pass.number;
    }
    finishStep();
}

void World::finishStep() {
    ++state_.steps;
    state_.time = clockStart_ + static_cast<double>(++clockSteps_) * state_.settings.dt;
    const double everything =
        state_.energy() + state_.angularMomentum() + state_.ledger.numerical();
    if (!std::isfinite(everything)) {
        throw std::runtime_error("a value is no longer finite; try a smaller dt, softer springs or "
                                 "the verlet integrator");
    }
}

} // namespace impulselab
