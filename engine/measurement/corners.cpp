#include "engine/measurement/corners.h"

#include "engine/measurement/scatter.h"

#include <algorithm>
#include <limits>

namespace impulselab {
namespace {

/// The first bounces are the largest, and show their shape best.
constexpr std::size_t bouncesExamined = 3;

/// Three readings lie on a parabola whatever they are.
constexpr std::size_t leastReadingsOnSide = 4;

double medianAround(std::span<const Vec2> readings, std::size_t index) {
    const std::size_t reach = std::min({index, readings.size() - 1 - index, std::size_t{2}});
    std::vector<double> values;
    std::ranges::transform(readings.subspan(index - reach, 2 * reach + 1),
                           std::back_inserter(values), &Vec2::y);
    return medianOf(std::move(values));
}

/// A stray reading lies further from its neighbours than the motion could take it.
std::vector<Vec2> withoutStrays(std::span<const Vec2> readings, double noise) {
    std::vector<double> steps;
    for (std::size_t i = 1; i < readings.size(); ++i) {
        steps.push_back(std::abs(readings[i].y - readings[i - 1].y));
    }
    const double reach = 3 * medianOf(std::move(steps)) + 4 * noise;
    std::vector<Vec2> kept;
    for (std::size_t i = 0; i < readings.size(); ++i) {
        if (std::abs(readings[i].y - medianAround(readings, i)) <= reach) {
            kept.push_back(readings[i]);
        }
    }
    return kept;
}

/// The readings from the top of one flight to the top of the next.
struct Valley {
    std::vector<Vec2> points;
    std::size_t falling = 0; ///< How many come before the bounce.

    std::size_t shorterSide() const { return std::min(falling, points.size() - falling); }

    /// How much better one smooth curve fits than two curves that have as many parameters in all.
    double gainOfSmoothCurve(int degreeOfSide) const {
        return squaresAboutPolynomial(std::span(points).first(falling), degreeOfSide) +
               squaresAboutPolynomial(std::span(points).subspan(falling), degreeOfSide) -
               squaresAboutPolynomial(points, 2 * degreeOfSide + 1);
    }

    /// Its lowest part, with the effect of gravity taken out, so that a ball's sides are straight.
    Valley bottom(double gravity) const {
        const std::size_t side = std::max(leastReadingsOnSide - 1, shorterSide() / 3);
        const auto middle = points.begin() + static_cast<std::ptrdiff_t>(falling);
        Valley part{{middle - static_cast<std::ptrdiff_t>(side),
                     middle + static_cast<std::ptrdiff_t>(side)},
                    side};
        for (Vec2& point : part.points) {
            point.y += gravity * (point.x - middle->x) * (point.x - middle->x) / 2;
        }
        return part;
    }
};

Valley valleyBetween(const Flight& before, const Flight& after, std::span<const Vec2> readings,
                     double noise) {
    Valley valley{
        withoutStrays(readingsBetween(readings, std::max(before.top().x, before.points.front().x),
                                      std::min(after.top().x, after.points.back().x)),
                      noise)};
    if (const std::optional<Vec2> bounce = bounceBetween(before, after)) {
        valley.falling = std::ranges::lower_bound(valley.points, bounce->x, {}, &Vec2::x) -
                         valley.points.begin();
    }
    return valley;
}

} // namespace

/// A swing is smooth from top to top. A cart is fastest in the dips of its track, so its readings
/// can look like a bounce everywhere but at the very bottom.
bool turnsInCorners(std::span<const Flight> flights, std::span<const Vec2> readings, double noise) {
    double gainOverall = 0;
    int roundLessSharp = 0;
    for (std::size_t i = 1; i < flights.size() && i <= bouncesExamined; ++i) {
        const Valley valley = valleyBetween(flights[i - 1], flights[i], readings, noise);
        if (valley.shorterSide() >= leastReadingsOnSide) {
            gainOverall += valley.gainOfSmoothCurve(2);
            const double gain = valley.bottom(flights[i].gravity()).gainOfSmoothCurve(1);
            roundLessSharp += gain > 0 ? 1 : -1;
        }
    }
    return gainOverall <= 0 && roundLessSharp <= 0;
}

std::size_t countPeaks(std::span<const Vec2> readings, double height) {
    std::size_t peaks = 0;
    bool isRising = false;
    double extreme = std::numeric_limits<double>::infinity();
    for (std::size_t i = 1; i + 1 < readings.size(); ++i) {
        const double value = medianAround(readings, i);
        extreme = isRising ? std::max(extreme, value) : std::min(extreme, value);
        if (std::abs(value - extreme) >= height) {
            peaks += isRising ? 1 : 0;
            isRising = !isRising;
            extreme = value;
        }
    }
    return peaks;
}

} // namespace impulselab
