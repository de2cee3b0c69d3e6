#pragma once

#include "workshop/stages/stage.h"

/// The mistakes in finding where a body's corners are. Every stage with shapes can have them.
namespace impulselab::workshop::placing {

inline constexpr Slips degrees = 1U << 24;
inline constexpr Slips notTurned = 1U << 25;
inline constexpr Slips convertedTwice = 1U << 26;
inline constexpr Slips clockwise = 1U << 27;
inline constexpr Slips fullSize = 1U << 28;

/// Where a program with those mistakes takes the body to be.
BodySpec misplaced(BodySpec body, Slips slips);

/// A stage's own, and then these.
std::vector<Mistake> withMistakes(std::vector<Mistake> own);

} // namespace impulselab::workshop::placing
