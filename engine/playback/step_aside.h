#pragma once

#include "engine/dynamics/world.h"

namespace impulselab {

/// Steps a world that no view can see. All the costly work of playback goes through here, so that a
/// window can go on painting meanwhile. Of the listeners, only atImpact may touch what a view
/// reads.
void stepAside(World& unseen, const StepListeners& listeners = {});

using StepRunner = std::function<void(World&, const StepListeners&)>;

/// From now on, this thread's calls of stepAside go to `runner`. It may throw to give a step up.
void runStepsOfThisThreadBy(StepRunner runner);

} // namespace impulselab
