#include "engine/measurement/swing_fit.h"

#include "engine/measurement/least_squares.h"

#include <algorithm>
#include <numbers>

namespace impulselab {
namespace {

constexpr std::size_t leastPlacesOfSwing = 10;
constexpr double largestRelativeErrorOfLength = 0.15;

/// The times at which it passes through the middle, on its way from well to one side to the other.
std::vector<double> passesIn(std::span<const Vec2> across) {
    const std::vector<double> values = valuesOf(across);
    const double left = quantileOf(values, 0.02);
    const double right = quantileOf(values, 0.98);
    const double middle = (left + right) / 2;
    const double margin = std::max(0.15 * (right - left), 5 * noiseOf(across));
    std::vector<double> passes;
    double side = 0;
    double latest = 0;
    for (std::size_t i = 1; i < across.size(); ++i) {
        const double before = across[i - 1].y - middle;
        const double now = across[i].y - middle;
        if ((before < 0) != (now < 0)) {
            latest = std::lerp(across[i - 1].x, across[i].x, before / (before - now));
        }
        // Two readings must agree, so that a stray one is not taken for a swing.
        if (before * now > 0 && std::min(std::abs(before), std::abs(now)) > margin) {
            if (side * now < 0) {
                passes.push_back(latest);
            }
            side = now;
        }
    }
    return passes;
}

/// The longest run of them that is evenly spaced. A hand that pulls the bob aside is not.
std::vector<double> evenPassesAmong(const std::vector<double>& passes) {
    std::vector<double> gaps;
    for (std::size_t i = 1; i < passes.size(); ++i) {
        gaps.push_back(passes[i] - passes[i - 1]);
    }
    const double usual = medianOf(gaps);
    std::vector<double> best;
    std::vector<double> run;
    for (const double pass : passes) {
        if (!run.empty() && std::abs(pass - run.back() - usual) > 0.3 * usual) {
            run.clear();
        }
        run.push_back(pass);
        best = run.size() > best.size() ? run : best;
    }
    return best;
}

/// The standard error of one residual of a fit.
double errorOfResiduals(const Residuals& residuals, std::size_t count, const LeastSquares& found) {
    std::vector<double> misses(count);
    residuals(found.parameters, misses);
    return inflationOf(misses) *
           std::sqrt(found.sumOfSquares / static_cast<double>(count - found.parameters.size()));
}

struct SwingCircle {
    Vec2 centre;
    Estimate radius;

    double missOf(const TimedPlace& point) const {
        return length(point.place - centre) - radius.value;
    }
};

/// It varies the lowest point and the radius, which a flat arc tells apart better than the centre
/// and the radius. A parabola is the first guess.
std::optional<SwingCircle> circleThrough(const MeasuredPath& path) {
    std::vector<Vec2> places;
    std::ranges::transform(path, std::back_inserter(places), &TimedPlace::place);
    const std::optional<Polynomial> bowl = fitPolynomial(places, 2);
    if (path.size() < leastPlacesOfSwing || !bowl || !(bowl->terms[2] > 0)) {
        return std::nullopt;
    }
    const double size = 1 / (2 * bowl->terms[2]);
    const double middle = bowl->centre - bowl->terms[1] * size;
    const auto circleOf = [&](std::span<const double> changes) {
        const double radius = size * std::exp(changes[2]);
        return SwingCircle{
            {middle + size * changes[0], (*bowl)(middle) + size * changes[1] + radius}, {radius}};
    };
    const Residuals residuals = [&](std::span<const double> changes, std::span<double> misses) {
        const SwingCircle circle = circleOf(changes);
        std::ranges::transform(path, misses.begin(),
                               [&](const TimedPlace& point) { return circle.missOf(point); });
        return true;
    };
    const LeastSquares found = minimise(residuals, path.size(), {0, 0, 0});
    SwingCircle circle = circleOf(found.parameters);
    circle.radius.uncertainty =
        circle.radius.value * found.spreads[2] * errorOfResiduals(residuals, path.size(), found);
    return circle;
}

/// How many times longer a swing of this amplitude takes than a very small one. The exact value is
/// 1 over the arithmetic–geometric mean of 1 and cos(amplitude / 2).
double slowingAt(double amplitude) {
    Vec2 means{1, std::abs(std::cos(amplitude / 2))};
    for (int round = 0; round < 6; ++round) {
        means = {(means.x + means.y) / 2, std::sqrt(means.x * means.y)};
    }
    return 1 / means.x;
}

/// Fills in the rest of a swing whose circle, times and rough period are known.
void fitAngles(MeasuredSwing& swing, const MeasuredPath& path) {
    const double span = swing.times.max - swing.times.min;
    const double roughPhase = 2 * std::numbers::pi * span / swing.period.value;
    std::vector<Vec2> angles; // Against the share of the time that has passed.
    double roughAngle = 0;
    for (const auto& [time, place] : path) {
        const double share = (time - swing.times.min) / span;
        angles.push_back({share, turnBetween({0, -1}, place - swing.pivot)});
        roughAngle += 2 * angles.back().y * std::cos(roughPhase * share);
    }
    // The terms are the first angle, the decay, the change of phase, the first phase and the
    // middle.
    const Residuals residuals = [&](std::span<const double> terms, std::span<double> misses) {
        std::ranges::transform(angles, misses.begin(), [&](Vec2 angle) {
            return terms[0] * std::exp(-terms[1] * angle.x) *
                       std::cos((roughPhase + terms[2]) * angle.x + terms[3]) +
                   terms[4] - angle.y;
        });
        return true;
    };
    const LeastSquares found = minimise(
        residuals, angles.size(), {roughAngle / static_cast<double>(angles.size()), 0, 0, 0, 0});
    const std::vector<double>& terms = found.parameters;
    const double phase = roughPhase + terms[2];
    const double period = 2 * std::numbers::pi * span / phase;
    const double relativeErrorOfPeriod =
        found.spreads[2] * errorOfResiduals(residuals, angles.size(), found) / phase;
    swing.period = {period, period * relativeErrorOfPeriod};
    swing.firstAngle = terms[0];
    swing.decayRate = std::max(0.0, terms[1] / span);
    swing.down = {std::sin(terms[4]), -std::cos(terms[4])};

    double slowing = 0;
    for (const Vec2 angle : angles) {
        slowing += slowingAt(terms[0] * std::exp(-terms[1] * angle.x));
    }
    slowing /= static_cast<double>(angles.size());
    const double gravity = swing.length.value * std::pow(slowing * phase / span, 2);
    swing.gravity = {gravity, gravity * std::hypot(swing.length.uncertainty / swing.length.value,
                                                   2 * relativeErrorOfPeriod)};
}

} // namespace

std::optional<MeasuredSwing> findSwing(const MeasuredPath& path) {
    const std::vector<double> passes = evenPassesAmong(passesIn(readingsAlong(path, {1, 0})));
    if (passes.size() < 2) {
        return std::nullopt;
    }
    const double period =
        2 * (passes.back() - passes.front()) / static_cast<double>(passes.size() - 1);
    const Interval times{passes.front() - period / 4, passes.back() + period / 4};
    MeasuredPath free = pathBetween(path, times.min, times.max);
    std::optional<SwingCircle> circle = circleThrough(free);
    if (circle) {
        dropStrays(free, std::bind_front(&SwingCircle::missOf, *circle));
        circle = circleThrough(free);
    }
    if (!circle ||
        !(circle->radius.uncertainty < largestRelativeErrorOfLength * circle->radius.value)) {
        return std::nullopt;
    }
    MeasuredSwing swing{
        .times = times, .pivot = circle->centre, .length = circle->radius, .period = {period}};
    fitAngles(swing, free);
    return std::isfinite(swing.gravity.uncertainty) ? std::optional(swing) : std::nullopt;
}

} // namespace impulselab
