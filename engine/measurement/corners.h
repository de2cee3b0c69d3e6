#pragma once

#include "engine/measurement/flights.h"

/// Checks on a recording that do not depend on the fitted flights being right.
namespace impulselab {

/// Whether the readings turn round in a corner between these flights, as a bouncing ball does. A
/// pendulum, a spring and a cart on a wavy track turn round smoothly.
bool turnsInCorners(std::span<const Flight> flights, std::span<const Vec2> readings, double noise);

/// How many times the readings rise by at least `height` and then fall by as much.
std::size_t countPeaks(std::span<const Vec2> readings, double height);

} // namespace impulselab
