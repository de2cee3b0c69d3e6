#pragma once

#include "engine/collision/shape.h"

namespace impulselab {

/// The lengths below which the engine does not tell things apart. docs/model.md gives the reasons.
struct Tolerance {
    static constexpr double largestTouch = 2e-4;
    static constexpr double shareOfSize = 0.01;

    /// Shapes this close have a contact, and an overlap this shallow is left alone.
    double touch = largestTouch;
    double size = 0; ///< The smaller shape's inner radius.

    /// An impact happens at this gap.
    constexpr double meet() const { return touch / 1000; }

    /// Corners that share less edge than this slide past each other.
    constexpr double graze() const { return 5 * touch; }

    /// An overlap that is deeper than any with which a shape rests on a surface.
    constexpr double buried() const { return size / 5 + graze(); }

    /// A ball that would dip into a corner by less than this passes it by.
    constexpr double skim() const { return touch / 20; }

    /// A speed too low to cross the touching band in one step.
    constexpr double creepSpeed(double dt) const { return touch / dt; }

    /// The search for impacts leaves a slower approach to the solver.
    constexpr double slowestImpact(double dt) const { return creepSpeed(dt) / 4; }

    /// Slower than this, a point is neither hitting a stop nor leaving it.
    constexpr double stillSpeed(double dt) const { return creepSpeed(dt) / 10; }

    /// An error of speed that takes thousands of steps to cross it.
    constexpr double negligibleSpeed(double dt) const { return creepSpeed(dt) / 10'000; }

    /// A point has no size, so it leaves the choice to what it meets.
    static Tolerance of(const Shape& shape) {
        const bool isPoint = shape.kind() == ShapeKind::Point;
        return {isPoint ? largestTouch : std::min(largestTouch, shareOfSize * shape.innerRadius()),
                shape.innerRadius()};
    }

    static Tolerance of(const Shape& a, const Shape& b) {
        return {std::min(of(a).touch, of(b).touch), std::min(a.innerRadius(), b.innerRadius())};
    }
};

} // namespace impulselab
