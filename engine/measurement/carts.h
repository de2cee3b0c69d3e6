#pragma once

#include "engine/math/aabb.h"
#include "engine/measurement/path.h"

/// What the paths of carts on a straight track show, in the paths' own units.
namespace impulselab {

/// Along the track, with length 1. It points to the right.
Vec2 directionOfTrack(std::span<const MeasuredPath> paths);

/// Whether each path keeps to a straight line in that direction. None of them may be empty.
bool staysOnTrack(std::span<const MeasuredPath> paths, Vec2 direction);

struct SteadyRun {
    MotionOnLine start{};
    double end = 0; ///< A time.
};

/// The stretch that travels furthest with one acceleration. That leaves out a cart that waits, the
/// push that starts it, and the hand or the buffer that stops it. Null if it never moves so.
std::optional<SteadyRun> findSteadyRun(std::span<const Vec2> positions);

struct CartCollision {
    double time = 0;
    Interval times{}; ///< Those around it in which the velocities were looked for.

    /// For each cart. Both are taken at `time`, so the track's friction does not count as a loss.
    std::array<MotionOnLine, 2> before{};
    std::array<MotionOnLine, 2> after{};

    /// The speed at which they part, over the speed at which they met.
    Estimate restitution() const;

    /// The second cart's mass over the first's, if momentum was conserved.
    Estimate ratioOfMasses() const;
};

/// The first time that two carts meet. Times are in seconds. Null if they never close in and then
/// stop doing so, with a few readings on each side.
std::optional<CartCollision> findCollision(std::span<const Vec2> first,
                                           std::span<const Vec2> second);

Estimate totalMomentumOf(const std::array<MotionOnLine, 2>& carts, std::array<double, 2> masses);

} // namespace impulselab
