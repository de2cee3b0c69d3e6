#include "engine/measurement/path.h"

#include "engine/measurement/least_squares.h"

#include <algorithm>

namespace impulselab {

MeasuredPath pathBetween(const MeasuredPath& path, double from, double to) {
    const auto first = std::ranges::lower_bound(path, from, {}, &TimedPlace::time);
    return {first, std::ranges::upper_bound(first, path.end(), to, {}, &TimedPlace::time)};
}

std::vector<Vec2> readingsAlong(const MeasuredPath& path, Vec2 direction) {
    std::vector<Vec2> readings;
    readings.reserve(path.size());
    for (const auto& [time, place] : path) {
        readings.push_back({time, dot(place, direction)});
    }
    return readings;
}

std::optional<MotionOnLine> fitMotion(std::span<const Vec2> readings, double time, int degree) {
    constexpr std::ptrdiff_t leastToJudgeStrays = 12;
    std::vector<Vec2> kept(readings.begin(), readings.end());
    std::optional<Polynomial> curve = fitPolynomial(kept, degree);
    if (curve && std::ssize(kept) >= leastToJudgeStrays) {
        dropStrays(kept, [rough = *curve](Vec2 point) { return point.y - rough(point.x); });
        curve = fitPolynomial(kept, degree);
    }
    if (!curve || std::ssize(kept) < degree + 2) {
        return std::nullopt;
    }
    std::vector<double> misses;
    std::array<std::vector<double>, 3> effects; // Of the position, velocity and acceleration.
    for (const Vec2 point : kept) {
        misses.push_back(point.y - (*curve)(point.x));
        effects[0].push_back(1);
        effects[1].push_back(point.x - time);
        effects[2].push_back(std::pow(point.x - time, 2) / 2);
    }
    const double error = rootMeanSquare(misses) * inflationOf(misses) /
                         std::sqrt(static_cast<double>(kept.size()) - degree - 1);
    const std::vector<double> independence =
        independenceOf({effects.begin(), effects.begin() + degree + 1});
    const auto uncertaintyOf = [&](int term) {
        return term > degree ? 0 : error / (independence[term] * rootMeanSquare(effects[term]));
    };
    return MotionOnLine{time,
                        {(*curve)(time), uncertaintyOf(0)},
                        {curve->slopeAt(time), uncertaintyOf(1)},
                        {2 * curve->terms[2], uncertaintyOf(2)}};
}

} // namespace impulselab
