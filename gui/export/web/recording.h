#pragma once

#include "gui/export/web/web_charts.h"
#include "gui/export/web/web_controls.h"
#include "gui/work/job.h"

namespace impulselab {

/// One run of a page, as resources/web/viewer.js shows it.
struct RecordedRun {
    /// - `size`, `description`, and the `frames` in the engine's order. A frame has a `drawing`, a
    ///   `clock`, a `caption`, `spots`, and the live `values` of the page's text.
    /// - `played`: the indices of the frames that Play shows, each for `seconds`.
    /// - `steps`: whether it has Back and Step, which reach all of the frames.
    /// - `concludesAt`: the frame at which the prediction is tested or the task is done.
    nlohmann::json clip;
    std::vector<WebChart> charts{};

    /// The live values of the conclusion. It is null if the run misses the goal, or if the
    /// conclusion is not true of it.
    std::optional<QStringList> conclusion{};
    double measured = 0;
    double bodySteps = 0; ///< The engine's steps times the bodies, as a measure of its work.
};

/// A run that is longer is recorded at fewer of its steps, and so plays faster.
inline constexpr int mostFramesInClip = 900;

/// Throws std::runtime_error if the scene refuses the setting, or the run cannot be started.
RecordedRun recordRun(const Page& page, const std::vector<WebControl>& controls,
                      const WebSetting& setting, int mostFrames, const Job& job);

/// Compressed, and in base64.
std::string packedClip(const nlohmann::json& clip);

} // namespace impulselab
