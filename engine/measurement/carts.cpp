#include "engine/measurement/carts.h"

#include "engine/measurement/least_squares.h"
#include "engine/scene/measurement.h"

#include <algorithm>

namespace impulselab {
namespace {

/// A lens and a camera that is not square to the track bend a path by about this share of it.
constexpr double usualDistortion = 0.002;

/// In seconds. Springs and magnets push for a while, and further off a hand may be on a cart.
constexpr double halfOfContact = 0.07;
constexpr double shortestRoll = 0.25;
constexpr double longestRoll = 0.8;

constexpr std::size_t leastReadingsOfRoll = 6;

double rangeOfValues(std::span<const Vec2> readings) {
    const auto [least, most] = std::ranges::minmax(readings, {}, &Vec2::y);
    return most.y - least.y;
}

/// Leaves out each reading that lies far off the line between its neighbours.
std::vector<Vec2> withoutJumps(std::span<const Vec2> readings) {
    if (readings.size() < 3) {
        return {};
    }
    const double most = std::max(6 * noiseOf(readings), 0.005 * rangeOfValues(readings));
    std::vector<Vec2> kept{readings.front()};
    for (std::size_t i = 1; i + 1 < readings.size(); ++i) {
        const Vec2 before = readings[i - 1];
        const Vec2 after = readings[i + 1];
        const double share = (readings[i].x - before.x) / (after.x - before.x);
        if (std::abs(readings[i].y - std::lerp(before.y, after.y, share)) <= most) {
            kept.push_back(readings[i]);
        }
    }
    kept.push_back(readings.back());
    return kept;
}

/// The rms miss of the best parabola, as a share of what noise and that much distortion explain.
double misfitOfParabola(std::span<const Vec2> readings, double noise, double distortion) {
    const double allowed = std::hypot(2 * noise, distortion * rangeOfValues(readings), 1e-12);
    return std::sqrt(squaresAboutPolynomial(readings, 2) / static_cast<double>(readings.size())) /
           allowed;
}

/// Of the stretches that a parabola fits, the one that travels furthest. It may be empty.
std::span<const Vec2> longestParabolaIn(std::span<const Vec2> readings, double distortion) {
    constexpr std::size_t mostCuts = 60;
    constexpr double leastTravelInNoises = 30;
    const double noise = noiseOf(readings);
    const std::size_t stride = 1 + readings.size() / mostCuts;
    std::span<const Vec2> best;
    double bestWorth = leastTravelInNoises * noise;
    for (std::size_t first = 0; first < readings.size(); first += stride) {
        for (std::size_t count = leastReadingsOfRoll; first + count <= readings.size();
             count += stride) {
            const std::span<const Vec2> stretch = readings.subspan(first, count);
            if (rangeOfValues(stretch) <= bestWorth) {
                continue;
            }
            // A little more travel is not worth a bend at the end, which would bias the result.
            const double misfit = misfitOfParabola(stretch, noise, distortion);
            const double worth = rangeOfValues(stretch) * (1 - 0.3 * misfit);
            if (misfit <= 1 && worth > bestWorth) {
                best = stretch;
                bestWorth = worth;
            }
        }
    }
    return best;
}

/// Where a cart rolls freely on one side of a collision. `way` is −1 for before, and 1 for after.
std::span<const Vec2> rollBeside(std::span<const Vec2> readings, double time, double way) {
    const double noise = noiseOf(readings);
    const auto within = [&](double reach) {
        const auto [from, to] = std::minmax({time + way * halfOfContact, time + way * reach});
        return readingsBetween(readings, from, to);
    };
    double reach = longestRoll;
    while (reach > shortestRoll && within(0.9 * reach).size() >= leastReadingsOfRoll &&
           misfitOfParabola(within(reach), noise, 2 * usualDistortion) > 1) {
        reach *= 0.9;
    }
    return within(reach);
}

/// A line gives a much surer velocity, so a parabola is used only where the cart clearly slows.
std::optional<MotionOnLine> motionOfRoll(std::span<const Vec2> roll, double time) {
    const std::optional<MotionOnLine> curved = fitMotion(roll, time, 2);
    const bool isCurved =
        curved && std::abs(curved->acceleration.value) > 2 * curved->acceleration.uncertainty;
    return isCurved ? curved : fitMotion(roll, time, 1);
}

Estimate differenceOf(const Estimate& a, const Estimate& b) {
    return {a.value - b.value, std::hypot(a.uncertainty, b.uncertainty)};
}

Estimate quotientOf(const Estimate& a, const Estimate& b) {
    const double value = a.value / b.value;
    return {value, std::hypot(a.uncertainty, value * b.uncertainty) / std::abs(b.value)};
}

/// Roughly when the gap between them first stops closing.
std::optional<double> timeOfClosest(std::span<const Vec2> first, std::span<const Vec2> second) {
    const Readings other(std::vector(second.begin(), second.end()));
    std::vector<Vec2> gaps;
    for (const Vec2 reading : first) {
        if (const std::optional<double> position = other.at(reading.x)) {
            gaps.push_back({reading.x, std::abs(*position - reading.y)});
        }
    }
    if (gaps.empty()) {
        return std::nullopt;
    }
    const double margin = 4 * noiseOf(gaps) + 0.02 * rangeOfValues(gaps);
    const double close = std::ranges::min(gaps, {}, &Vec2::y).y + margin;
    const auto apart = std::ranges::find_if(gaps, [&](Vec2 gap) { return gap.y > close + margin; });
    const auto met = std::find_if(apart, gaps.end(), [&](Vec2 gap) { return gap.y <= close; });
    return met == gaps.end() ? std::nullopt : std::optional(met->x);
}

std::optional<CartCollision> collisionAt(double time, std::array<std::span<const Vec2>, 2> carts) {
    CartCollision collision{time, {time - longestRoll, time + longestRoll}};
    for (std::size_t i = 0; i < carts.size(); ++i) {
        const std::optional<MotionOnLine> before =
            motionOfRoll(rollBeside(carts[i], time, -1), time);
        const std::optional<MotionOnLine> after = motionOfRoll(rollBeside(carts[i], time, 1), time);
        if (!before || !after) {
            return std::nullopt;
        }
        collision.before[i] = *before;
        collision.after[i] = *after;
        collision.times = {std::max(collision.times.min, carts[i].front().x),
                           std::min(collision.times.max, carts[i].back().x)};
    }
    return collision;
}

} // namespace

/// It is the median direction of all the distance that was travelled, which a few stray marks do
/// not change.
Vec2 directionOfTrack(std::span<const MeasuredPath> paths) {
    std::vector<Vec2> moves;
    double whole = 0;
    for (const MeasuredPath& path : paths) {
        const std::size_t stride = 1 + path.size() / 8;
        for (std::size_t i = stride; i < path.size(); ++i) {
            const Vec2 move = path[i].place - path[i - stride].place;
            moves.push_back(move.x < 0 ? -move : move);
            whole += length(move);
        }
    }
    std::ranges::sort(moves, {}, [](Vec2 move) { return std::atan2(move.y, move.x); });
    double sum = 0;
    for (const Vec2 move : moves) {
        if (sum += length(move); sum >= whole / 2) {
            return normalized(move);
        }
    }
    return {1, 0};
}

bool staysOnTrack(std::span<const MeasuredPath> paths, Vec2 direction) {
    constexpr double mostShareOfTravel = 0.03;
    double travel = 0;
    double wander = 0;
    for (const MeasuredPath& path : paths) {
        const std::vector<double> offsets = valuesOf(readingsAlong(path, perpendicular(direction)));
        wander = std::max(wander, quantileOf(offsets, 0.95) - quantileOf(offsets, 0.05));
        travel = std::max(travel, rangeOfValues(readingsAlong(path, direction)));
    }
    return wander <= mostShareOfTravel * travel;
}

std::optional<SteadyRun> findSteadyRun(std::span<const Vec2> positions) {
    const std::vector<Vec2> kept = withoutJumps(positions);
    std::span<const Vec2> best;
    // If the marks wobble, only a scrap would fit closely, and it would measure the wobble.
    for (const double leeway : {1, 2, 4, 8}) {
        best = longestParabolaIn(kept, leeway * usualDistortion);
        if (!best.empty() && rangeOfValues(best) > 0.6 * rangeOfValues(kept)) {
            break;
        }
    }
    const std::optional<MotionOnLine> start =
        best.empty() ? std::nullopt : fitMotion(best, best.front().x, 2);
    return start ? std::optional(SteadyRun{*start, best.back().x}) : std::nullopt;
}

Estimate CartCollision::restitution() const {
    return quotientOf(differenceOf(after[1].velocity, after[0].velocity),
                      differenceOf(before[0].velocity, before[1].velocity));
}

Estimate CartCollision::ratioOfMasses() const {
    return quotientOf(differenceOf(before[0].velocity, after[0].velocity),
                      differenceOf(after[1].velocity, before[1].velocity));
}

std::optional<CartCollision> findCollision(std::span<const Vec2> first,
                                           std::span<const Vec2> second) {
    const std::vector<Vec2> one = withoutJumps(first);
    const std::vector<Vec2> other = withoutJumps(second);
    const std::optional<double> guess = timeOfClosest(one, other);
    std::optional<CartCollision> found = guess ? collisionAt(*guess, {one, other}) : std::nullopt;
    for (int round = 0; round < 3 && found; ++round) {
        const auto& [time, times, before, after] = *found;
        const auto gapOf = [](const std::array<MotionOnLine, 2>& carts) {
            return carts[1].position.value - carts[0].position.value;
        };
        const Estimate closing = differenceOf(before[0].velocity, before[1].velocity);
        const Estimate change =
            differenceOf(differenceOf(after[0].velocity, after[1].velocity), closing);
        if (closing.value * gapOf(before) <= 0 || !(change.value / closing.value < -0.7) ||
            std::abs(change.value) < 5 * change.uncertainty) {
            return std::nullopt;
        }
        // They meet where the gap's line before the collision crosses its line after.
        found = collisionAt(time + (gapOf(after) - gapOf(before)) / change.value, {one, other});
    }
    return found;
}

Estimate totalMomentumOf(const std::array<MotionOnLine, 2>& carts, std::array<double, 2> masses) {
    return {masses[0] * carts[0].velocity.value + masses[1] * carts[1].velocity.value,
            std::hypot(masses[0] * carts[0].velocity.uncertainty,
                       masses[1] * carts[1].velocity.uncertainty)};
}

} // namespace impulselab
