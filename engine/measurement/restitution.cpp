#include "engine/measurement/restitution.h"

#include "engine/measurement/least_squares.h"
#include "engine/measurement/table.h"
#include "engine/scene/limits.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace impulselab {
namespace {

constexpr const char* tooFewPeaks = "one bounce takes two heights: the drop, and the peak after it";

/// A real ball's e drifts by a few hundredths as it slows. More is a slip, or two drops.
constexpr double widestDrift = 0.1;

/// More digits than this come from a calculation, and not from a better measurement.
constexpr double leastShareOfError = 1e-3;

/// Half of the finest step among the heights.
double readingErrorOf(const std::vector<double>& heights) {
    double step = std::min(1.0, std::pow(10, std::floor(std::log10(heights.back()))));
    const auto isWhole = [&step](double height) {
        return std::abs(std::remainder(height / step, 1)) < 1e-6;
    };
    while (step > 1e-6 * heights.front() && !std::ranges::all_of(heights, isWhole)) {
        step /= 10;
    }
    return std::max(step / 2, leastShareOfError * heights.front());
}

} // namespace

Estimate restitutionBetween(const MeasuredPeak& before, const MeasuredPeak& after) {
    const double e = std::sqrt(after.height / before.height);
    return {e,
            e / 2 *
                std::hypot(after.uncertainty / after.height, before.uncertainty / before.height)};
}

Estimate shareLostBetween(const MeasuredPeak& before, const MeasuredPeak& after) {
    const auto [e, uncertainty] = restitutionBetween(before, after);
    return {1 - e * e, 2 * e * uncertainty};
}

Estimate energyLostBetween(const MeasuredPeak& before, const MeasuredPeak& after, double weight) {
    return {weight * (before.height - after.height),
            weight * std::hypot(before.uncertainty, after.uncertainty)};
}

Restitution restitutionOf(std::span<const MeasuredPeak> peaks) {
    if (peaks.size() < 2) {
        throw DataError(tooFewPeaks);
    }
    Restitution result;
    std::vector<double> errors;
    for (std::size_t n = 0; n < peaks.size(); ++n) {
        errors.push_back(peaks[n].uncertainty / (2 * std::sqrt(peaks[n].height * peaks[0].height)));
        if (n > 0) {
            result.ofEach.push_back(restitutionBetween(peaks[n - 1], peaks[n]));
        }
    }
    const auto residuals = [&](std::span<const double> terms, std::span<double> misses) {
        for (std::size_t n = 0; n < peaks.size(); ++n) {
            misses[n] =
                terms[0] * std::pow(terms[1], n) - std::sqrt(peaks[n].height / peaks[0].height);
        }
        return true;
    };
    const auto bounces = static_cast<double>(result.ofEach.size());
    const LeastSquares fit =
        minimise(residuals, peaks.size(),
                 {1, std::pow(peaks.back().height / peaks[0].height, 0.5 / bounces)});
    const double scatter = bounces > 1 ? std::sqrt(fit.sumOfSquares / (bounces - 1)) : 0;
    result.overall = {fit.parameters[1],
                      fit.spreads[1] * std::max(scatter, rootMeanSquare(errors))};
    result.isPoor = std::ranges::any_of(result.ofEach, [&](const Estimate& e) {
        return std::abs(e.value - result.overall.value) > widestDrift + 2 * e.uncertainty;
    });
    return result;
}

std::vector<MeasuredPeak> peaksOfHeights(std::vector<double> heights) {
    while (!heights.empty() && heights.back() == 0) {
        heights.pop_back(); // The ball has stopped bouncing.
    }
    if (heights.size() < 2) {
        throw DataError(tooFewPeaks);
    }
    for (std::size_t i = 0; i < heights.size(); ++i) {
        if (heights[i] <= 0) {
            throw DataError(
                fmt::format("height {} is {}; measure the top of each bounce up from the floor",
                            i + 1, heights[i]));
        }
        if (i > 0 && heights[i] > heights[i - 1]) {
            throw DataError(fmt::format(
                "height {} is {}, which is above the {} before it; with no times, the heights "
                "must be the peaks of one drop, in order",
                i + 1, heights[i], heights[i - 1]));
        }
    }
    if (heights.size() > limits::peaks) {
        throw DataError("there are more than the limit of 1,000 bounces; give the first few");
    }
    const double error = readingErrorOf(heights);
    std::vector<MeasuredPeak> peaks;
    peaks.reserve(heights.size());
    for (const double height : heights) {
        peaks.push_back({height, error});
    }
    return peaks;
}

std::vector<MeasuredPeak> peaksOfDrops(std::span<const Vec2> drops) {
    if (drops.empty()) {
        throw DataError(tooFewPeaks);
    }
    const auto count = static_cast<double>(drops.size());
    const Vec2 mean = std::accumulate(drops.begin(), drops.end(), Vec2{}) / count;
    double error = std::numeric_limits<double>::infinity();
    std::vector<double> misses;
    for (const auto [drop, rebound] : drops) {
        if (rebound <= 0 || rebound > drop) {
            throw DataError(fmt::format("a ball that is dropped from {} cannot come back to {}; "
                                        "measure both up from the floor",
                                        drop, rebound));
        }
        error = std::min(error, readingErrorOf({drop, rebound}));
        misses.push_back(rebound - drop * mean.y / mean.x);
    }
    const auto eOf = [](Vec2 pair) { return std::sqrt(pair.y / pair.x); };
    if (const auto [least, most] = std::ranges::minmax(drops, {}, eOf);
        eOf(most) - eOf(least) > widestDrift) {
        throw DataError(fmt::format("the drops disagree: {} to {} gives e = {:.2f}, and {} to {} "
                                    "gives {:.2f}; keep the rows of one ball on one floor",
                                    least.x, least.y, eOf(least), most.x, most.y, eOf(most)));
    }
    const double scatter = count > 1 ? rootMeanSquare(misses) / std::sqrt(count - 1) : 0;
    error /= std::sqrt(count);
    return {{mean.x, error}, {mean.y, std::max(error, scatter)}};
}

} // namespace impulselab
