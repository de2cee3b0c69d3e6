#include "gui/export/web/run_plan.h"

#include "gui/export/web/recording.h"
#include "gui/text/round_numbers.h"
#include "lessons/text/number_text.h"

namespace impulselab {
namespace {

constexpr int fewestRunsPlanned = 4;
constexpr int mostRunsOfControl = 30;
constexpr int mostRunsPlanned = 120;

/// The work that may go into sampling one slider, as steps times bodies.
constexpr double searchEffort = 400'000;
constexpr double fewestSamples = 24;

/// The multiples of `spacing` between the ends, and the ends themselves.
std::set<double> valuesEvery(double spacing, Interval ends) {
    std::set<double> values{ends.min, ends.max};
    const double first = std::ceil(ends.min / spacing + 0.3);
    for (int i = 0; i <= (ends.max - ends.min) / spacing && first + i < ends.max / spacing - 0.3;
         ++i) {
        values.insert(roundedTo((first + i) * spacing, 9));
    }
    return values;
}

/// About `count` round values of a slider, or all of a control's buttons.
std::set<double> valuesToRecord(const WebControl& control, int count) {
    if (!control.ends) {
        return valuesEvery(1, {0, static_cast<double>(control.buttons.size() - 1)});
    }
    const double span = control.ends->max - control.ends->min;
    count = std::min(count, mostRunsOfControl);
    return valuesEvery(std::max(control.notch, roundNumberBelow(2 * span / std::max(1, count - 1))),
                       *control.ends);
}

/// Its charts are not drawn yet, so their size is a guess.
std::size_t bytesOf(const RecordedRun& run) {
    constexpr std::size_t bytesInDrawing = 2000;
    return std::accumulate(run.charts.begin(), run.charts.end(), packedClip(run.clip).size(),
                           [](std::size_t sum, const WebChart& chart) {
                               return sum + bytesInDrawing * chart.fromFrame.size();
                           });
}

/// How far a tick is from a range; 0 if it is inside.
Tick distanceTo(const GoalRange& range, Tick tick) {
    return std::max({Tick{0}, range.from - tick, tick - range.to});
}

/// The tick with the fewest digits in the middle half of a range.
Tick roundestTickIn(const GoalRange& range) {
    const Tick middle = std::midpoint(range.from, range.to);
    Tick roundest = middle;
    for (Tick power = 10; power < 1'000'000'000; power *= 10) {
        const Tick rounded =
            power * std::llround(static_cast<double>(middle) / static_cast<double>(power));
        roundest = 4 * std::abs(rounded - middle) <= range.to - range.from ? rounded : roundest;
    }
    return roundest;
}

class RunPlanner {
public:
    RunPlanner(const Page& page, std::size_t room, const Job& job)
        : page_(page), job_(job), plan_{webControlsOf(page)} {
        for (const WebControl& control : plan_.controls) {
            first_.push_back(control.first);
            solution_.push_back(control.solution);
        }
        if (!plan_.controls.empty()) {
            const RecordedRun own = recordRun(page, plan_.controls, first_, mostFramesInClip, job);
            bodySteps_ = std::max(1.0, own.bodySteps);
            runCount_ = std::clamp(static_cast<int>(room / bytesOf(own)), fewestRunsPlanned,
                                   mostRunsPlanned);
        }
    }

    RunPlan plan() {
        indexOf(first_);
        chooseTypedSlider();
        const std::vector<WebSetting> settings = combinations();
        for (const WebSetting& setting : settings) {
            if (plan_.typedSlider) {
                coverSlider(setting, *plan_.typedSlider,
                            std::max(2, runCount_ / static_cast<int>(settings.size())));
            } else {
                indexOf(setting);
            }
        }
        plan_.solution = indexOf(solution_);
        return std::move(plan_);
    }

private:
    /// Adds the run if it is new.
    std::size_t indexOf(const WebSetting& setting) {
        const auto index = static_cast<std::size_t>(
            std::ranges::find(plan_.runs, setting, &PlannedRun::setting) - plan_.runs.begin());
        if (index == plan_.runs.size()) {
            plan_.runs.push_back({setting});
        }
        return index;
    }

    bool isMetBy(WebSetting setting, std::size_t slider, double value) const {
        job_.stopIfCancelled();
        setting[slider] = value;
        return meetsGoal(page_, [&](PageRun& run) { applySetting(run, plan_.controls, setting); });
    }

    /// It is the first that the solution moves. Its tick is made fine enough for the solution.
    void chooseTypedSlider() {
        const auto found = std::ranges::find_if(plan_.controls, [](const WebControl& control) {
            return control.ends && control.solution != control.first;
        });
        if (found == plan_.controls.end()) {
            return;
        }
        const auto slider = static_cast<std::size_t>(found - plan_.controls.begin());
        plan_.typedSlider = slider;
        const auto rounded = [&] { return valueAt(*found, tickOf(*found, found->solution)); };
        for (int digits = 0;
             digits < 4 && rounded() != found->solution && !isMetBy(solution_, slider, rounded());
             ++digits) {
            found->tick /= 10;
        }
        solution_[slider] = rounded();
    }

    static Tick tickOf(const WebControl& slider, double value) {
        return std::llround(value / slider.tick);
    }

    static double valueAt(const WebControl& slider, Tick tick) {
        return QString::number(static_cast<double>(tick) * slider.tick, 'g', 12).toDouble();
    }

    /// Of all the controls but the typed slider: every combination if there are few, and otherwise
    /// each control changed alone. The solution's is always among them.
    std::vector<WebSetting> combinations() const {
        std::vector<WebSetting> all{first_};
        std::vector<WebSetting> alone{first_};
        WebSetting solved = first_;
        const double root = 1.0 / static_cast<double>(std::max<std::size_t>(1, first_.size()));
        const int share = plan_.typedSlider ? 2 : std::max(3, qRound(std::pow(runCount_, root)));
        for (std::size_t i = 0; i < first_.size(); ++i) {
            if (i == plan_.typedSlider) {
                continue;
            }
            solved[i] = solution_[i];
            std::set<double> values = valuesToRecord(plan_.controls[i], share);
            values.insert(solution_[i]);
            values.erase(first_[i]);
            const std::size_t before = std::min<std::size_t>(all.size(), mostRunsPlanned);
            for (const double value : values) {
                alone.emplace_back(first_)[i] = value;
                for (std::size_t earlier = 0; earlier < before; ++earlier) {
                    all.push_back(all[earlier]);
                    all.back()[i] = value;
                }
            }
        }
        if (std::ranges::count(alone, solved) == 0) {
            alone.push_back(solved);
        }
        return std::ssize(all) <= std::min(mostRunsPlanned - 1, 2 * runCount_) ? all : alone;
    }

    /// Every notch of the slider is tried, unless the runs are long.
    std::vector<GoalRange> rangesOf(const WebSetting& setting, std::size_t index) const {
        const WebControl& slider = plan_.controls[index];
        const Interval ends = slider.ends.value_or(Interval{});
        const double affordable = std::max(fewestSamples, searchEffort / bodySteps_);
        std::set<Tick> samples{tickOf(slider, slider.first), tickOf(slider, solution_[index])};
        for (const double value : valuesEvery(
                 slider.notch * std::ceil((ends.max - ends.min) / slider.notch / affordable),
                 ends)) {
            samples.insert(tickOf(slider, value));
        }
        return goalRanges(
            samples, [&](Tick tick) { return isMetBy(setting, index, valueAt(slider, tick)); });
    }

    /// Round values all along the slider, and the middles of the ranges that those leave out.
    std::set<Tick> ticksToRecord(const std::vector<GoalRange>& ranges, std::size_t index,
                                 int count) const {
        const WebControl& slider = plan_.controls[index];
        std::set<Tick> ticks{tickOf(slider, slider.first), tickOf(slider, solution_[index])};
        for (const double value : valuesToRecord(slider, count)) {
            ticks.insert(tickOf(slider, value));
        }
        for (const GoalRange& range : ranges) {
            const auto next = ticks.lower_bound(range.from);
            const bool isFirstOfItsKind = &range - ranges.data() < 2;
            if ((next == ticks.end() || *next > range.to) &&
                (isFirstOfItsKind || std::ssize(ticks) / 2 < count)) {
                ticks.insert(roundestTickIn(range));
            }
        }
        return ticks;
    }

    /// Gives each value of the slider the nearest recorded run that has the same result.
    void coverSlider(WebSetting setting, std::size_t index, int count) {
        const WebControl& slider = plan_.controls[index];
        const std::vector<GoalRange> ranges = rangesOf(setting, index);
        const std::set<Tick> recorded = ticksToRecord(ranges, index, count);
        const auto assign = [&](Tick tick, const GoalRange& part) {
            // The page's own run serves for its tick, unless rounding would change its result.
            const bool isFirst = tick == tickOf(slider, slider.first) && !part.meetsGoal;
            setting[index] = isFirst ? slider.first : valueAt(slider, tick);
            const std::size_t run = indexOf(setting);
            plan_.runs[run].standsFor.push_back(part);
        };
        for (const GoalRange& range : ranges) {
            std::vector<Tick> alike;
            std::ranges::copy_if(recorded, std::back_inserter(alike), [&](Tick tick) {
                return std::ranges::lower_bound(ranges, tick, {}, &GoalRange::to)->meetsGoal ==
                       range.meetsGoal;
            });
            const Tick nearest =
                std::ranges::min(alike, {}, [&](Tick tick) { return distanceTo(range, tick); });
            std::erase_if(alike,
                          [&](Tick tick) { return tick != nearest && !range.contains(tick); });
            GoalRange part = range;
            for (std::size_t i = 0; i < alike.size(); ++i) {
                part.to = i + 1 < alike.size() ? std::midpoint(alike[i], alike[i + 1]) : range.to;
                assign(alike[i], part);
                part.from = part.to + 1;
            }
        }
    }

    const Page& page_;
    const Job& job_;
    RunPlan plan_;
    WebSetting first_;
    WebSetting solution_;
    double bodySteps_ = 1;
    int runCount_ = 1;
};

} // namespace

RunPlan planRuns(const Page& page, std::size_t room, const Job& job) {
    return RunPlanner(page, room, job).plan();
}

} // namespace impulselab
