#pragma once

#include "engine/measurement/scatter.h"

#include <optional>

/// Where a thing was seen in a plane, as in a film. No unit is assumed.
namespace impulselab {

struct TimedPlace {
    double time = 0;
    Vec2 place{};
};

/// In order of time.
using MeasuredPath = std::vector<TimedPlace>;

MeasuredPath pathBetween(const MeasuredPath& path, double from, double to);

/// The component along a direction of length 1 (in y), against time (in x).
std::vector<Vec2> readingsAlong(const MeasuredPath& path, Vec2 direction);

/// Position, velocity and acceleration along a line, at one moment.
struct MotionOnLine {
    double time = 0;
    Estimate position{};
    Estimate velocity{};
    Estimate acceleration{};

    double positionAt(double other) const {
        const double later = other - time;
        return position.value + later * (velocity.value + later * acceleration.value / 2);
    }
};

/// From a line (degree 1) or a parabola (degree 2) through the readings. Stray readings are left
/// out. Null if there are too few to judge the scatter by.
std::optional<MotionOnLine> fitMotion(std::span<const Vec2> readings, double time, int degree);

/// Leaves out the items that miss a model by far more than the others do.
template <class Item>
void dropStrays(std::vector<Item>& items, const auto& missOf) {
    constexpr double mostMedianMisses = 7; // That is about five standard deviations.
    std::vector<double> misses;
    misses.reserve(items.size());
    for (const Item& item : items) {
        misses.push_back(std::abs(missOf(item)));
    }
    const double most = mostMedianMisses * medianOf(std::move(misses));
    std::erase_if(items, [&](const Item& item) { return std::abs(missOf(item)) > most; });
}

} // namespace impulselab
