#pragma once

#include "lessons/playing/page_run.h"

#include <cstdint>
#include <functional>
#include <set>
#include <vector>

/// Finds which settings of a page's controls meet the goal of its task.
namespace impulselab {

/// Whether the task gets done after `change` is made. It does not if the scene refuses the change.
/// A student whose task is to run further is taken to run as far as the solution does.
bool meetsGoal(const Page& page, const std::function<void(PageRun&)>& change);

/// A slider's values are counted in ticks, which are its smallest differences.
using Tick = std::int64_t;

/// Consecutive ticks that all meet the goal, or all miss it. Both ends are included.
struct GoalRange {
    Tick from = 0;
    Tick to = 0;
    bool meetsGoal = false;

    bool contains(Tick tick) const { return from <= tick && tick <= to; }
    friend bool operator==(const GoalRange&, const GoalRange&) = default;
};

/// Divides the ticks from the first sample to the last into ranges. Every sample is tried, and
/// where two neighbours disagree, bisection finds the very tick at which the result changes. A
/// range that lies wholly between two samples is therefore not found.
std::vector<GoalRange> goalRanges(const std::set<Tick>& samples,
                                  const std::function<bool(Tick)>& isMet);

} // namespace impulselab
