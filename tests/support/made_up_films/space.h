#pragma once

#include <cmath>
#include <numbers>

namespace impulselab::test::made_up {

/// A point in the room, in metres. x is to the right, y is up, and z is towards the camera.
struct Vec3 {
    double x = 0;
    double y = 0;
    double z = 0;
};

inline Vec3 operator+(Vec3 a, Vec3 b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
inline Vec3 operator-(Vec3 a, Vec3 b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
inline Vec3 operator*(double scale, Vec3 v) {
    return {scale * v.x, scale * v.y, scale * v.z};
}
inline double dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
inline double length(Vec3 v) {
    return std::sqrt(dot(v, v));
}
inline Vec3 unit(Vec3 v) {
    return (1 / length(v)) * v;
}

template <class Value>
Value mix(Value from, Value to, double share) {
    return from + share * (to - from);
}

inline double clampToOne(double value) {
    const double positive = value > 0 ? value : 0;
    return positive < 1 ? positive : 1;
}

/// Rises smoothly from 0 to 1 as its argument does, and is level outside that range.
inline double smoothStep(double value) {
    const double share = clampToOne(value);
    return share * share * (3 - 2 * share);
}

constexpr double fullTurn = 2 * std::numbers::pi;
constexpr double degree = fullTurn / 360;

} // namespace impulselab::test::made_up
