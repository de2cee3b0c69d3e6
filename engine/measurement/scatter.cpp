#include "engine/measurement/scatter.h"

#include <algorithm>
#include <numeric>

namespace impulselab {
namespace {

/// Of normal noise, 35% is smaller than 0.454 standard deviations.
constexpr double quietShare = 0.35;
constexpr double quietSize = 0.454;

/// The correlation of each with the next.
double likenessOf(std::span<const double> residuals) {
    const double squares =
        std::inner_product(residuals.begin(), residuals.end(), residuals.begin(), 0.0);
    return squares > 0 ? std::inner_product(residuals.begin() + 1, residuals.end(),
                                            residuals.begin(), 0.0) /
                             squares
                       : 0;
}

} // namespace

double quantileOf(std::vector<double> values, double share) {
    if (values.empty()) {
        return 0;
    }
    const auto middle =
        values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size()));
    std::ranges::nth_element(values, middle);
    return *middle;
}

double rootMeanSquare(std::span<const double> values) {
    return std::sqrt(std::inner_product(values.begin(), values.end(), values.begin(), 0.0) /
                     static_cast<double>(values.size()));
}

std::vector<double> valuesOf(std::span<const Vec2> points) {
    std::vector<double> values(points.size());
    std::ranges::transform(points, values.begin(), &Vec2::y);
    return values;
}

double spreadOf(std::span<const Vec2> points) {
    const double mean = std::accumulate(points.begin(), points.end(), Vec2{}).y /
                        static_cast<double>(points.size());
    std::vector<double> deviations;
    std::ranges::transform(points, std::back_inserter(deviations),
                           [mean](Vec2 point) { return point.y - mean; });
    return rootMeanSquare(deviations);
}

double noiseOf(std::span<const Vec2> points) {
    std::vector<double> misses;
    for (std::size_t first = 0; first + 4 <= points.size(); ++first) {
        // The third divided difference, which is 0 on any parabola.
        const auto four = points.subspan(first, 4);
        double sum = 0;
        double squares = 0;
        for (const Vec2& point : four) {
            double weight = 1;
            for (const Vec2& other : four) {
                weight *= &other == &point ? 1 : (four[3].x - four[0].x) / (point.x - other.x);
            }
            sum += weight * (point.y - four[0].y);
            squares += weight * weight;
        }
        // A sensor that repeats one value at rest says nothing of its noise.
        const bool isLevel = std::ranges::count(four, four[0].y, &Vec2::y) == 4;
        if (const double miss = std::abs(sum) / std::sqrt(squares);
            std::isfinite(miss) && !isLevel) {
            misses.push_back(miss);
        }
    }
    return quantileOf(std::move(misses), quietShare) / quietSize;
}

FitQuality qualityOf(std::span<const Vec2> points, std::span<const double> residuals) {
    const double miss = rootMeanSquare(residuals);
    const double spread = spreadOf(points);
    if (miss <= closeShareOfSpread * spread || miss <= 1e-9 * std::abs(points.front().y)) {
        return FitQuality::Good;
    }
    // By chance alone, the likeness of n residuals is about 1/√n.
    if (likenessOf(residuals) > std::min(0.5, 3 / std::sqrt(points.size())) &&
        miss > 2 * noiseOf(points)) {
        return FitQuality::WrongShape;
    }
    return miss > 0.3 * spread ? FitQuality::Scattered : FitQuality::Good;
}

double inflationOf(std::span<const double> residuals) {
    const double likeness = std::max(0.0, likenessOf(residuals));
    return std::sqrt(
        std::min((1 + likeness) / (1 - likeness), static_cast<double>(residuals.size())));
}

} // namespace impulselab
