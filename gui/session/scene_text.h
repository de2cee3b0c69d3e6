#pragma once

#include "engine/playback/playback.h"

#include <QString>

namespace impulselab {

/// What the canvas shows, in words: the cursor's explanation, and where the bodies are.
QString describeScene(const Playback& playback);

/// What the engine has just done; empty between steps.
QString sentenceAtCursor(const Playback& playback);

} // namespace impulselab
