#include "lessons/playing/goal_ranges.h"

#include <numeric>

namespace impulselab {

bool meetsGoal(const Page& page, const std::function<void(PageRun&)>& change) {
    try {
        PageRun run(page);
        change(run);
        run.stopWhereSolutionDoes();
        playToStop(run, [&](const Playback&) { return !run.isConcluded(); });
        return run.isConcluded();
    } catch (const std::runtime_error&) {
        return false;
    }
}

std::vector<GoalRange> goalRanges(const std::set<Tick>& samples,
                                  const std::function<bool(Tick)>& isMet) {
    std::vector<GoalRange> ranges;
    for (const Tick sample : samples) {
        const bool meets = isMet(sample);
        if (ranges.empty()) {
            ranges.push_back({sample, sample, meets});
        }
        GoalRange& last = ranges.back();
        if (meets == last.meetsGoal) {
            last.to = sample;
            continue;
        }
        GoalRange next{sample, sample, meets};
        while (next.from - last.to > 1) {
            const Tick middle = std::midpoint(last.to, next.from);
            (isMet(middle) == meets ? next.from : last.to) = middle;
        }
        ranges.push_back(next);
    }
    return ranges;
}

} // namespace impulselab
