#pragma once

#include "engine/math/vec2.h"

namespace impulselab {

/// A 2×2 matrix. Its columns are where it sends the x axis and the y axis.
struct Mat22 {
    Vec2 column1{1, 0};
    Vec2 column2{0, 1};

    static Mat22 rotation(double angle) {
        const Vec2 xAxis{std::cos(angle), std::sin(angle)};
        return {xAxis, perpendicular(xAxis)};
    }

    constexpr double determinant() const { return cross(column1, column2); }

    /// For a rotation, this is the rotation that undoes it.
    constexpr Mat22 transposed() const { return {{column1.x, column2.x}, {column1.y, column2.y}}; }

    /// The determinant must not be 0.
    constexpr Mat22 inverse() const {
        const double scale = 1 / determinant();
        return {scale * Vec2{column2.y, -column1.y}, scale * Vec2{-column2.x, column1.x}};
    }

    /// The v for which matrix · v = result, by Cramer's rule. The determinant must not be 0.
    constexpr Vec2 solve(Vec2 result) const {
        return Vec2{cross(result, column2), cross(column1, result)} / determinant();
    }

    friend constexpr bool operator==(const Mat22&, const Mat22&) = default;
};

constexpr Vec2 operator*(const Mat22& m, Vec2 v) {
    return v.x * m.column1 + v.y * m.column2;
}
constexpr Mat22 operator*(const Mat22& a, const Mat22& b) {
    return {a * b.column1, a * b.column2};
}

} // namespace impulselab
