#include "engine/measurement/release.h"

#include <algorithm>

namespace impulselab {
namespace {

/// A ball that seems to fall more aslant than this is more likely to be badly tracked.
constexpr double steepestLean = 0.2;

/// The acceleration along x that the flights share. `times` are those at which they start and end.
double sidewaysAccelerationIn(std::span<const Vec2> across, const std::vector<double>& times) {
    double sum = 0;
    double weights = 0;
    for (std::size_t i = 1; i < times.size(); ++i) {
        const std::span<const Vec2> flight = readingsBetween(across, times[i - 1], times[i]);
        if (const std::optional<MotionOnLine> motion = fitMotion(flight, times[i], 2)) {
            const double weight = static_cast<double>(flight.size()) *
                                  std::pow(flight.back().x - flight.front().x, 4);
            sum += weight * motion->acceleration.value;
            weights += weight;
        }
    }
    return weights > 0 ? sum / weights : 0;
}

} // namespace

BallRelease releaseOf(const MeasuredPath& path, const Bounces& bounces) {
    const std::vector<Vec2> across = readingsAlong(path, {1, 0});
    std::vector<double> times{bounces.start};
    std::ranges::transform(bounces.contacts, std::back_inserter(times), &Vec2::x);
    const double lean = std::clamp(-sidewaysAccelerationIn(across, times) / bounces.gravity,
                                   -steepestLean, steepestLean);
    const Vec2 up = normalized(Vec2{lean, 1});
    const double fall = bounces.gravity * std::pow(times[1] - times[0], 2) / 2;
    const std::optional<MotionOnLine> first =
        fitMotion(readingsBetween(across, times[0], times[1]), times[0], 2);
    const MeasuredPeak& last = bounces.peaks.back();
    BallRelease release{
        .place = {first ? first->position.value : across.front().y, bounces.level + fall},
        .up = up,
        .gravity = bounces.gravity / up.y,
        .drop = fall / up.y,
        .end = last.top.value_or(Vec2{}).x + std::sqrt(2 * last.height / bounces.gravity)};

    double moments = 0;
    double squares = 0;
    for (const auto& [time, place] : pathBetween(path, bounces.start, release.end)) {
        moments += (time - bounces.start) * cross(place - release.place, up);
        squares += std::pow(time - bounces.start, 2);
    }
    release.sidewaysSpeed = squares > 0 ? moments / squares : 0;
    return release;
}

} // namespace impulselab
