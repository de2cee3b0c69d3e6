#include "gui/export/web/recording.h"

#include "gui/export/web/step_tour.h"
#include "gui/export/web/web_picture.h"
#include "gui/session/scene_text.h"
#include "lessons/text/number_text.h"

namespace impulselab {
namespace {

constexpr double usualFrameSeconds = 1.0 / 30;
constexpr double longestFrameSeconds = 1.0 / 15;

/// How a run's steps become frames.
struct Pace {
    int stride = 1; ///< Steps to a frame.
    double seconds = 0;

    /// The lesson wants each step to be seen, so the page offers Back and Step.
    bool isStepByStep = false;
};

/// A run of only a few steps keeps the lesson's own pace. Any other is played fast enough to look
/// like motion.
Pace paceOf(const Page& page, const Playback& start, int steps, int mostFrames) {
    constexpr int fewestStepsInMotion = 15;
    constexpr int framesInLongClip = 200; // A longer one has fewer frames a second, to save room.
    const double stepSeconds = start.state().settings.dt / page.speed.value_or(1);
    const auto stepsIn = [&](double seconds) {
        return static_cast<int>(std::min(1.001 * seconds / stepSeconds, 1e6));
    };
    const int stride = std::max({1,
                                 std::clamp(steps / framesInLongClip, stepsIn(usualFrameSeconds),
                                            stepsIn(longestFrameSeconds)),
                                 (steps + mostFrames - 1) / mostFrames});
    const bool isStepByStep = steps == 1 || (steps > 0 && stepSeconds > longestFrameSeconds);
    if (isStepByStep && steps < fewestStepsInMotion) {
        return {1, steps > 1 ? std::min(stepSeconds, 1.0) : 1.0, true};
    }
    return {stride, std::min(stride * stepSeconds, longestFrameSeconds), isStepByStep};
}

int stepsToStop(PageRun run, const Playback& start) {
    int steps = -1;
    playToStop(run, start, [&](const Playback&) { return ++steps >= 0; });
    return steps;
}

/// Sorts places in the order in which the engine passes them.
using EnginePlace = std::pair<std::int64_t, Position>;

EnginePlace enginePlaceOf(const Playback& playback) {
    const Inside* inside = playback.inside();
    return inside != nullptr ? EnginePlace{inside->step.step(), inside->position()}
                             : EnginePlace{playback.state().steps + 1, {-1, 0}};
}

/// Whether the page's answer, and all that its text states, are still true with another setting.
bool agreesWithText(const PageRun& run, const Playback& start, const Playback& end,
                    const Playback* copy) {
    const Page& page = run.page();
    if (!page.prediction) {
        return true;
    }
    const auto holds = [&](const Claim& claim) {
        const Playback* at = claim.when == Claim::When::InCopy ? copy : &end;
        at = claim.when == Claim::When::AtStart ? &start : at;
        return at != nullptr && claim.holdsFor(claim.expression.evaluate(at->moment()));
    };
    const auto isStillRight = [&](const Choice& choice) {
        return choice.isRight && choice.means && choice.means->holds(end.moment());
    };
    return std::ranges::all_of(page.claims, holds) &&
           (page.prediction->number ? page.prediction->number->accepts(run.measured())
                                    : std::ranges::any_of(page.prediction->choices, isStillRight));
}

class Recorder {
public:
    Recorder(PageRun& run, const std::vector<WebControl>& controls, const Job& job)
        : run_(run), page_(run.page()), job_(job), start_(run.setup().begin()),
          picture_(run, start_, controls), charts_(page_) {}

    RecordedRun record(int mostFrames, bool isPagesOwn) {
        const int steps = stepsToStop(run_, start_);
        const Pace pace = paceOf(page_, start_, steps, mostFrames);
        int step = 0;
        const Playback end = playToStop(run_, start_, [&](const Playback& playback) {
                                 if (step % pace.stride == 0 || step == steps) {
                                     add(playback).isPlayed = true;
                                 }
                                 return ++step > 0;
                             }).playback;
        const bool isTrue = isPagesOwn || agreesWithText(run_, start_, end, picture_.copyAt(end));
        Playback last = end.copy();
        tourSteps(run_, start_, end.copy(), [&](const Playback& playback) {
            add(playback);
            if (playback.timeline().step() > last.timeline().step()) {
                last = playback.copy();
            }
        });

        std::vector<std::vector<ChartReading>> readings;
        RecordedRun recording{clipOf(readings)};
        recording.clip["description"] = describeScene(end).toStdString();
        recording.clip["seconds"] = pace.seconds;
        recording.clip["steps"] = stepSizeOf(page_) || pace.isStepByStep;
        recording.charts = webChartsOf(charts_.whole(last, picture_.copyAt(last)), readings);
        if (run_.isConcluded() && isTrue) {
            recording.conclusion = run_.valuesOfConclusion();
        }
        recording.measured = run_.measured();
        recording.bodySteps =
            static_cast<double>(1 + last.state().steps) * last.state().bodyCount();
        return recording;
    }

private:
    struct RecordedFrame {
        nlohmann::json json;
        std::vector<ChartReading> readings{};
        bool isPlayed = false;
        bool hasFormulas = false;
    };

    RecordedFrame& add(const Playback& playback) {
        job_.stopIfCancelled();
        const EnginePlace place = enginePlaceOf(playback);
        if (run_.isConcluded() && !concludesAt_) {
            concludesAt_ = place;
        }
        RecordedFrame& frame = frames_[place];
        if (frame.json.is_null()) {
            frame.json = picture_.frameAt(playback);
            const WebCaption caption = webCaptionOf(page_, playback);
            frame.json["caption"] = QString(caption.sentence + caption.formulas).toStdString();
            frame.hasFormulas = !caption.formulas.isEmpty();
            frame.json["clock"] = formatMeasure(playback.state().time, "s").toStdString();
            frame.json["values"] = nlohmann::json::array();
            for (const QString& value : page_.text.valuesAt(playback.moment())) {
                frame.json["values"].push_back(value.toStdString());
            }
            frame.readings = readCharts(charts_, playback);
        }
        return frame;
    }

    /// An operation that changes nothing in the picture, and has no formula, is not worth a press.
    bool isRepeated(const RecordedFrame& frame, const nlohmann::json& before) const {
        const bool isIdle =
            page_.stepSize >= StepSize::Group && !frame.isPlayed && !frame.hasFormulas;
        return frame.json == before || (isIdle && frame.json["drawing"] == before["drawing"]);
    }

    nlohmann::json clipOf(std::vector<std::vector<ChartReading>>& readings) {
        nlohmann::json frames = nlohmann::json::array();
        nlohmann::json clip{{"size", {picture_.size().width(), picture_.size().height()}}};
        for (auto& [place, frame] : frames_) {
            if (frames.empty() || place == concludesAt_ || !isRepeated(frame, frames.back())) {
                frames.push_back(std::move(frame.json));
                readings.push_back(std::move(frame.readings));
            }
            if (frame.isPlayed) {
                clip["played"].push_back(frames.size() - 1);
            }
            if (place == concludesAt_) {
                clip["concludesAt"] = frames.size() - 1;
            }
        }
        clip["frames"] = std::move(frames);
        return clip;
    }

    PageRun& run_;
    const Page& page_;
    const Job& job_;
    Playback start_;
    WebPicture picture_;
    PageCharts charts_;
    std::map<EnginePlace, RecordedFrame> frames_;
    std::optional<EnginePlace> concludesAt_;
};

} // namespace

RecordedRun recordRun(const Page& page, const std::vector<WebControl>& controls,
                      const WebSetting& setting, int mostFrames, const Job& job) {
    PageRun run(page);
    run.predict(0);
    const bool isPagesOwn = std::ranges::equal(setting, controls, {}, {}, &WebControl::first);
    if (page.isWritten) {
        run.applySolution(); // This asks for the model answer.
    }
    applySetting(run, controls, setting);
    return Recorder(run, controls, job).record(mostFrames, isPagesOwn);
}

/// The browser's DecompressionStream reads zlib's format, which has no length in front as Qt's has.
std::string packedClip(const nlohmann::json& clip) {
    const std::string text = clip.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    return qCompress(QByteArray::fromStdString(text))
        .sliced(sizeof(quint32))
        .toBase64()
        .toStdString();
}

} // namespace impulselab
