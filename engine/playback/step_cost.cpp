#include "engine/playback/step_cost.h"

#include "engine/playback/step_aside.h"

#include <chrono>
#include <numeric>
#include <utility>

namespace impulselab {

StepCost StepCost::of(World world) {
    using Clock = std::chrono::steady_clock;
    StepCost cost;
    std::size_t phasesRun = 0;
    Clock::time_point last = Clock::now();
    stepAside(world,
              {.afterPhase =
                   [&] {
                       const Clock::time_point now = Clock::now();
                       cost.seconds[phasesRun++ % allPhases.size()] +=
                           std::chrono::duration<double>(now - std::exchange(last, now)).count();
                   },
               .beforePhases = [&] { last = Clock::now(); }});
    cost.counts = world.state().counts;
    cost.contacts = std::ssize(world.state().contacts);
    return cost;
}

double StepCost::total() const {
    return std::accumulate(seconds.begin(), seconds.end(), 0.0);
}

} // namespace impulselab
