#pragma once

#include "lessons/playing/page_run.h"

namespace impulselab {

/// How far a press of Step goes on this page. It is null if the page does not step.
std::optional<StepSize> stepSizeOf(const Page& page);

/// Visits, in order, the places that Back and Step reach from the end of a page's run. It keeps to
/// what the page is about: the phase in which the run stops, or that whole step if the page shows
/// the phases. A task goes on to the end of the phase in which its goal is met, and the run
/// observes each place for that.
void tourSteps(PageRun& run, const Playback& start, Playback playback,
               const std::function<void(const Playback&)>& visit);

} // namespace impulselab
