#include "engine/playback/step_aside.h"

namespace impulselab {
namespace {

thread_local StepRunner runnerOfThisThread = &World::step;

} // namespace

void stepAside(World& unseen, const StepListeners& listeners) {
    runnerOfThisThread(unseen, listeners);
}

void runStepsOfThisThreadBy(StepRunner runner) {
    runnerOfThisThread = std::move(runner);
}

} // namespace impulselab
