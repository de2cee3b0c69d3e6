#pragma once

#include "lessons/playing/page_run.h"

#include <QStringList>

namespace impulselab {

/// The size of the web page's picture. It is small, so that its labels can be read on a phone.
inline constexpr QSize webPictureSize(420, 330);

/// The region that the picture shows.
Aabb webRegionOf(const PageRun& run, const Playback& start);

/// One of a page's controls, as the web page offers it. It is a slider, or else a row of buttons,
/// whose value is the index of a button.
struct WebControl {
    QString label;
    std::function<void(PageRun&, double value)> set;
    double first = 0;    ///< The value with which the page starts.
    double solution = 0; ///< The value that the task's solution gives it.

    std::optional<Interval> ends{}; ///< Only a slider has these.
    QString unit{};
    double notch = 1; ///< The distance between the places at which the slider's knob stops.
    double tick = 1;  ///< A typed value is rounded to a multiple of this.

    QStringList buttons{};
    std::vector<Vec2> places{}; ///< To mark in the picture, for the buttons after the first.
};

/// A value for each control.
using WebSetting = std::vector<double>;

/// Options become buttons. So does a handle, with a few places or velocities to choose from; one
/// that turns a body becomes a slider.
std::vector<WebControl> webControlsOf(const Page& page);

/// Throws SceneError.
void applySetting(PageRun& run, const std::vector<WebControl>& controls, const WebSetting& setting);

/// "A" for the first place that is marked on a page, and so on.
QString letterOfPlace(std::size_t index);

} // namespace impulselab
