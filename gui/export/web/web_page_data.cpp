#include "gui/export/web/web_page_data.h"

#include "gui/export/web/prose_html.h"
#include "gui/export/web/recording.h"
#include "gui/export/web/run_plan.h"
#include "gui/text/words.h"
#include "gui/theme/theme.h"
#include "gui/work/in_parallel.h"

namespace impulselab {
namespace {

using nlohmann::json;

/// In bytes, for the runs of all pages with controls, and of any one. They keep a usual lesson
/// under 2 MB.
constexpr std::size_t roomForSettings = 1'500'000;
constexpr std::size_t mostRoomForPage = 500'000;

struct PackedRun {
    std::size_t page = 0;
    std::size_t index = 0; ///< In its page's plan.
    int mostFrames = mostFramesInClip;
    std::string bytes{}; ///< Empty if the scene refuses the setting, as it would in the window.
    int frames = 0;
    std::optional<QStringList> conclusion{};
    double measured = 0;
};

/// The page's script puts each frame's values between these marks.
QString withPlacesForValues(const LiveText& text) {
    QStringList places;
    for (std::size_t i = 0; i < text.values.size(); ++i) {
        places.append(QChar(0xF8F0) + QString::number(i) + QChar(0xF8F1));
    }
    return text.with(places);
}

json jsonOfPrediction(const Prediction& prediction, double measured) {
    if (prediction.number) {
        return {{"value", prediction.number->value},
                {"within", prediction.number->tolerance},
                {"unit", prediction.number->unit.toStdString()},
                {"measured", prediction.textOf(roundedTo(measured, usualDigits)).toStdString()}};
    }
    json choices;
    for (const Choice& choice : prediction.choices) {
        choices.push_back({{"html", htmlOf(choice.text).toStdString()},
                           {"words", withoutMarkup(choice.text).toStdString()},
                           {"reply", htmlOf(choice.reply).toStdString()},
                           {"isRight", choice.isRight}});
    }
    return {{"choices", choices}};
}

json jsonOfControl(const WebControl& control, bool isTyped) {
    json made{{"label", control.label.toStdString()}};
    if (control.ends) {
        made.update({{"min", control.ends->min},
                     {"max", control.ends->max},
                     {"unit", control.unit.toStdString()},
                     {"notch", control.notch},
                     {"tick", control.tick},
                     {"isTyped", isTyped}});
    }
    for (const QString& words : control.buttons) {
        made["buttons"].push_back(words.toStdString());
    }
    return made;
}

class WebPagesWriter {
public:
    WebPagesWriter(const Lesson& lesson, const Job& job)
        : lesson_(lesson), job_(job), plans_(lesson.pages.size()) {}

    json write(std::size_t room) {
        plan();
        record();
        shrinkTo(room);
        const theme::OnPaper light;
        json pages = json::array();
        for (PackedRun& run : runs_) {
            if (run.index == 0) {
                pages.push_back(jsonOfPage(lesson_.pages[run.page], plans_[run.page], run));
            }
            addRun(pages.back(), run);
        }
        return pages;
    }

private:
    /// The share of the progress bar that planning takes.
    static constexpr double shareOfPlanning = 0.25;

    void plan() {
        const auto withControls = std::ranges::count_if(lesson_.pages, [](const Page& page) {
            return page.sliders.size() + page.options.size() + page.handles.size() > 0;
        });
        const std::size_t room =
            std::min(mostRoomForPage, roomForSettings / std::max<std::size_t>(1, withControls));
        inParallel(
            job_, plans_.size(),
            [&](std::size_t page) { plans_[page] = planRuns(lesson_.pages[page], room, job_); },
            [&](std::size_t page) {
                for (std::size_t index = 0; index < plans_[page].runs.size(); ++index) {
                    runs_.push_back({page, index});
                }
                job_.report(shareOfPlanning * static_cast<double>(page + 1) /
                            static_cast<double>(plans_.size()));
            });
    }

    void record() {
        std::vector<std::optional<RecordedRun>> recordings(runs_.size());
        inParallel(
            job_, runs_.size(), [&](std::size_t run) { recordings[run] = recordingOf(runs_[run]); },
            [&](std::size_t run) {
                pack(runs_[run], std::exchange(recordings[run], {}));
                job_.report(
                    std::lerp(shareOfPlanning, 1.0,
                              static_cast<double>(run + 1) / static_cast<double>(runs_.size())));
            });
    }

    std::optional<RecordedRun> recordingOf(const PackedRun& run) const {
        const RunPlan& plan = plans_[run.page];
        try {
            return recordRun(lesson_.pages[run.page], plan.controls, plan.runs[run.index].setting,
                             run.mostFrames, job_);
        } catch (const std::runtime_error&) {
            if (run.index == 0) {
                throw;
            }
            return std::nullopt;
        }
    }

    void pack(PackedRun& run, std::optional<RecordedRun> recording) const {
        if (!recording) {
            return;
        }
        json& charts = recording->clip["charts"] = json::array();
        for (const WebChart& chart : recording->charts) {
            charts.push_back(drawWebChart(chart, job_));
        }
        run.bytes = packedClip(recording->clip);
        run.frames = static_cast<int>(recording->clip["played"].size());
        run.conclusion = recording->conclusion;
        run.measured = recording->measured;
    }

    void shrinkTo(std::size_t room) {
        constexpr int fewestFrames = 8;
        const auto bytesOf = [](const PackedRun& run) { return run.bytes.size(); };
        while (std::transform_reduce(runs_.begin(), runs_.end(), std::size_t{0}, std::plus(),
                                     bytesOf) > room) {
            PackedRun& largest = *std::ranges::max_element(runs_, {}, [](const PackedRun& run) {
                return run.frames > fewestFrames ? run.bytes.size() : 0;
            });
            if (largest.frames <= fewestFrames) {
                return;
            }
            largest.mostFrames = largest.frames / 3;
            pack(largest, recordingOf(largest));
        }
    }

    std::string proseOf(const QString& markdown, const Page& page) const {
        return htmlOf(markdown, lesson_.glossary, page.pictures).toStdString();
    }

    json jsonOfPage(const Page& page, const RunPlan& plan, const PackedRun& own) const {
        json made{{"title", page.title.toStdString()},
                  {"text", proseOf(withPlacesForValues(page.text), page)},
                  {"conclusion", proseOf(withPlacesForValues(page.conclusion), page)},
                  {"hints", json::array()},
                  {"controls", json::array()}};
        for (const QString& hint : page.hints) {
            made["hints"].push_back(htmlOf(hint).toStdString());
        }
        for (std::size_t i = 0; i < plan.controls.size(); ++i) {
            made["controls"].push_back(jsonOfControl(plan.controls[i], i == plan.typedSlider));
        }
        if (page.prediction) {
            made["prediction"] = jsonOfPrediction(*page.prediction, own.measured);
        } else if (page.task) {
            made["task"] = {{"isStepped", page.task->solutionStop.has_value()}};
        } else if (page.isWritten) {
            made["longestAnswer"] = longestWrittenAnswer;
        }
        return made;
    }

    void addRun(json& pageJson, PackedRun& run) const {
        const Page& page = lesson_.pages[run.page];
        const RunPlan& plan = plans_[run.page];
        const bool isSolution = run.index == plan.solution;
        if (isSolution && page.asks() && !run.conclusion) {
            throw std::runtime_error(
                Words::tr("the page “%1” cannot be recorded: its run never comes to the answer")
                    .arg(page.title)
                    .toStdString());
        }
        if (run.bytes.empty()) {
            return;
        }
        json made{{"setting", plan.runs[run.index].setting},
                  {"clip", std::move(run.bytes)},
                  {"isSolution", isSolution},
                  {"standsFor", json::array()}};
        for (const GoalRange& range : plan.runs[run.index].standsFor) {
            made["standsFor"].push_back({range.from, range.to});
        }
        if (run.conclusion) {
            made["conclusion"] = json::array();
            for (const QString& value : *run.conclusion) {
                made["conclusion"].push_back(value.toStdString());
            }
        }
        pageJson["runs"].push_back(std::move(made));
    }

    const Lesson& lesson_;
    const Job& job_;
    std::vector<RunPlan> plans_;
    std::vector<PackedRun> runs_;
};

} // namespace

json webPagesOf(const Lesson& lesson, std::size_t room, const Job& job) {
    return WebPagesWriter(lesson, job).write(room);
}

} // namespace impulselab
