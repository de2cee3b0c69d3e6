#pragma once

#include "engine/math/vec2.h"

#include <cstdint>
#include <span>
#include <vector>

/// How far measurements lie from each other, and from a model.
namespace impulselab {

/// The value that this share of them lies below; 0 if there are none.
double quantileOf(std::vector<double> values, double share);

inline double medianOf(std::vector<double> values) {
    return quantileOf(std::move(values), 0.5);
}

/// The y of each.
std::vector<double> valuesOf(std::span<const Vec2> points);

/// Evenly spread, and not many more than `count`.
template <class Items>
auto someOf(const Items& items, std::size_t count) {
    std::vector<typename Items::value_type> some;
    for (std::size_t i = 0; i < items.size(); i += 1 + items.size() / count) {
        some.push_back(items[i]);
    }
    return some;
}

/// The standard deviation of y.
double spreadOf(std::span<const Vec2> points);

/// The same for the noise alone, from how far each point lies off the parabola through its
/// neighbours. Corners and stray values are few, and do not count.
double noiseOf(std::span<const Vec2> points);

/// An estimate with its standard uncertainty.
struct Estimate {
    double value = 0;
    double uncertainty = 0;
};

enum class FitQuality : std::uint8_t {
    Good,
    Scattered, ///< The model explains little of how the points differ.
    WrongShape ///< It misses them in long runs to one side.
};

/// An rms miss below this share of the points' spread is a good fit, whatever its pattern.
inline constexpr double closeShareOfSpread = 0.1;

FitQuality qualityOf(std::span<const Vec2> points, std::span<const double> residuals);

/// How many times larger an uncertainty is because neighbouring residuals are alike, and so are not
/// separate pieces of evidence.
double inflationOf(std::span<const double> residuals);

double rootMeanSquare(std::span<const double> values);

} // namespace impulselab
