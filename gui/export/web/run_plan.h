#pragma once

#include "gui/export/web/web_controls.h"
#include "gui/work/job.h"
#include "lessons/playing/goal_ranges.h"

namespace impulselab {

struct PlannedRun {
    WebSetting setting;

    /// The values of the typed slider for which this run is played. They all give its result.
    std::vector<GoalRange> standsFor{};
};

/// Which runs of a page to record. The first is the page's own.
struct RunPlan {
    std::vector<WebControl> controls;
    std::vector<PlannedRun> runs{};

    /// The index of the slider that a task's answer is typed into. It takes any value; every other
    /// control takes only those that were recorded.
    std::optional<std::size_t> typedSlider{};
    std::size_t solution = 0; ///< The index of the run that "Show me" plays.
};

/// It plans about as many as fit `room`, in bytes, so short runs get more settings than long ones.
RunPlan planRuns(const Page& page, std::size_t room, const Job& job);

} // namespace impulselab
