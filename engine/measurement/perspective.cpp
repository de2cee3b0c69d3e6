#include "engine/measurement/perspective.h"

#include "engine/measurement/scatter.h"

#include <algorithm>

namespace impulselab {
namespace {

/// That of a camera 3 m from a drop of 1 m, which looks down at 20°.
constexpr double usualStrength = 0.12;
constexpr double mostStrength = 0.5;
constexpr std::size_t mostPointsOfFlight = 200;

/// In the recording's own units, so that squeezing the picture gains nothing.
std::vector<double> missesWith(const Perspective& perspective, double gravity,
                               const std::vector<std::vector<Vec2>>& flights) {
    std::vector<double> misses;
    for (const std::vector<Vec2>& points : flights) {
        const Polynomial path =
            flightThrough(perspective.undoneIn(points), gravity).value_or(Flight{}).path;
        for (const Vec2 point : points) {
            misses.push_back(point.y - perspective.seenHeight(path(point.x)));
        }
    }
    return misses;
}

} // namespace

Perspective Perspective::of(std::span<const Flight> flights, double floor, double noise) {
    std::vector<std::vector<Vec2>> points;
    double top = floor;
    for (const Flight& flight : flights) {
        points.push_back(someOf(flight.points, mostPointsOfFlight));
        top = std::max(top, std::ranges::max(flight.points, {}, &Vec2::y).y);
    }
    Perspective perspective{floor, top - floor};
    const auto missesAt = [&](std::span<const double> terms) {
        perspective.strength = std::clamp(terms[0], -mostStrength, mostStrength);
        return missesWith(perspective, terms[1] * flights.front().gravity(), points);
    };
    std::vector<double> terms{0, 1};
    std::vector<double> misses = missesAt(terms);
    // The first fit shows how much of the scatter is noise, and the second weighs it by that.
    for (int round = 0; round < 2; ++round) {
        const double error = std::max(noise, rootMeanSquare(misses) * inflationOf(misses));
        const LeastSquares fit = minimise(
            [&](std::span<const double> tried, std::span<double> residuals) {
                std::ranges::transform(missesAt(tried), residuals.begin(),
                                       [error](double miss) { return miss / error; });
                residuals.back() = tried[0] / usualStrength;
                return true;
            },
            misses.size() + 1, terms, 40, 1e-6);
        terms = fit.parameters;
        misses = missesAt(terms);
        perspective.uncertainty = std::min(fit.spreads[0], usualStrength);
    }
    return perspective;
}

double Perspective::realHeight(double seen) const {
    const double share = (seen - floor) / span;
    return floor + span * share * (1 + strength) / (1 + strength * share);
}

double Perspective::seenHeight(double real) const {
    const double share = (real - floor) / span;
    return floor + span * share / (1 + strength * (1 - share));
}

std::vector<Vec2> Perspective::undoneIn(std::vector<Vec2> points) const {
    for (Vec2& point : points) {
        point.y = realHeight(point.y);
    }
    return points;
}

} // namespace impulselab
