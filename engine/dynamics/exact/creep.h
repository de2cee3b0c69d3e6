#pragma once

#include "engine/dynamics/exact/exact_pass.h"

/// A load on a turning kinematic body should go round a circle, but each pass moves it along a
/// parabola. The small difference would add up for ever, so friction is asked to take it back.
namespace impulselab {

/// After the solver has run.
void countPassesHeld(ExactPass& pass);

/// After the bodies have moved, and their overlap has been corrected.
void measureCreep(ExactPass& pass);

/// The sliding speed that friction aims for.
inline double speedAgainstCreep(const Contact& contact, double dt) {
    return -exactTuning.shareCorrected * contact.creep / dt;
}

} // namespace impulselab
