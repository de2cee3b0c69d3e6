#pragma once

#include "engine/playback/playback.h"

#include <QImage>

namespace impulselab {

/// Goes to the end of a phase of the given step, counted from 1: in the first pass in which that
/// phase did something.
void goToPhase(Playback& playback, std::int64_t step, Phase phase);

/// The figure at the cursor, fitted to the scene or to the bodies in focus.
QImage renderFigure(const Playback& playback, QSize size);

} // namespace impulselab
