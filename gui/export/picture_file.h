#pragma once

#include "gui/canvas/figure.h"
#include "gui/widgets/files.h"

#include <QPainter>

namespace impulselab {

/// How to draw a run, away from the window.
struct Shot {
    Aabb region;
    bool closeUps = true;
    Annotations annotations{};

    /// As the scene's own presentation asks.
    static Shot of(const Playback& playback);
    static Shot of(const Page& page, const Playback& playback);

    Camera cameraOf(const Playback& playback, QSizeF size) const;
    void paint(QPainter& painter, QSizeF size, const Playback& playback) const;
};

/// Goes to the end of a phase of the given step, counted from 1: in the first pass in which that
/// phase did something.
void goToPhase(Playback& playback, std::int64_t step, Phase phase);

} // namespace impulselab
