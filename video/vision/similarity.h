#pragma once

#include "engine/math/vec2.h"

namespace impulselab {

/// A turn, a change of scale and a shift: what a small movement of the camera does to its picture.
struct Similarity {
    Vec2 xAxis{1, 0}; ///< What becomes of (1, 0), before the shift.
    Vec2 shift{};

    Vec2 turned(Vec2 v) const { return v.x * xAxis + v.y * perpendicular(xAxis); }
    Vec2 operator()(Vec2 point) const { return turned(point) + shift; }

    Similarity inverse() const {
        const Similarity back{Vec2{xAxis.x, -xAxis.y} / lengthSquared(xAxis)};
        return {back.xAxis, -back.turned(shift)};
    }

    /// This one, applied to the result of `first`.
    Similarity after(const Similarity& first) const {
        return {turned(first.xAxis), (*this)(first.shift)};
    }

    friend bool operator==(const Similarity&, const Similarity&) = default;
};

} // namespace impulselab
