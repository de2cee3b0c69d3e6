#pragma once

#include <cmath>

namespace impulselab {

/// A point or a direction in the plane. y is up.
struct Vec2 {
    double x = 0;
    double y = 0;

    constexpr Vec2& operator+=(Vec2 other) { return *this = {x + other.x, y + other.y}; }
    constexpr Vec2& operator-=(Vec2 other) { return *this = {x - other.x, y - other.y}; }
    friend constexpr bool operator==(Vec2, Vec2) = default;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) {
    return {a.x + b.x, a.y + b.y};
}
constexpr Vec2 operator-(Vec2 a, Vec2 b) {
    return {a.x - b.x, a.y - b.y};
}
constexpr Vec2 operator-(Vec2 v) {
    return {-v.x, -v.y};
}
constexpr Vec2 operator*(double scale, Vec2 v) {
    return {scale * v.x, scale * v.y};
}
constexpr Vec2 operator*(Vec2 v, double scale) {
    return scale * v;
}
constexpr Vec2 operator/(Vec2 v, double divisor) {
    return {v.x / divisor, v.y / divisor};
}

/// The length of a's shadow on b, when b has length 1.
constexpr double dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}

/// Positive when b lies anticlockwise of a.
constexpr double cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

/// The velocity at the end of an arm that turns at `spin` radians a second.
constexpr Vec2 cross(double spin, Vec2 arm) {
    return {-spin * arm.y, spin * arm.x};
}

/// v after a quarter turn anticlockwise.
constexpr Vec2 perpendicular(Vec2 v) {
    return {-v.y, v.x};
}

constexpr Vec2 midpoint(Vec2 a, Vec2 b) {
    return 0.5 * (a + b);
}
constexpr double lengthSquared(Vec2 v) {
    return dot(v, v);
}
inline double length(Vec2 v) {
    return std::sqrt(lengthSquared(v));
}

/// The angle from one direction to another: anticlockwise, and at most half a turn either way.
inline double turnBetween(Vec2 from, Vec2 to) {
    return std::atan2(cross(from, to), dot(from, to));
}

/// v scaled to length 1. The zero vector has no direction, so it gives `fallback`.
inline Vec2 normalized(Vec2 v, Vec2 fallback = {1, 0}) {
    const double size = length(v);
    return size > 0 ? v / size : fallback;
}

} // namespace impulselab
