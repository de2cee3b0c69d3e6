#include "video/vision/landmarks.h"

#include <Eigen/LU>

namespace impulselab {
namespace {

constexpr double cellsWanted = 200;

/// The mean squared slope, in grey levels a pixel, that noise and compression give a plain wall.
constexpr float squaredSlopeOfNoise = 0.6F;

/// Both of these are shares of the patch's own contrast.
constexpr float leastSlopeAlongEdge = 0.03F;
constexpr float mostMismatch = 0.35F;

/// A corner is worth more than an edge.
float clarityOf(float xx, float yy, float xy) {
    const float trace = xx + yy;
    return trace > 0 ? (xx * yy - xy * xy) / trace + 0.05F * trace : 0;
}

} // namespace

Pyramid pyramidOf(const BytePlane& brightness) {
    Pyramid pyramid{smoothed(brightness.cast<float>())};
    for (std::size_t level = 1; level < pyramid.size(); ++level) {
        pyramid[level] = halved(pyramid[level - 1]);
    }
    return pyramid;
}

std::vector<Landmark> Landmark::allIn(const Pyramid& pyramid) {
    const Plane& plane = pyramid[0];
    const int margin = side / 2 + 2;
    const int cell = std::max(
        side, static_cast<int>(std::sqrt(static_cast<double>(plane.size()) / cellsWanted)));
    const auto clearestIn = [&](int left, int top) {
        std::pair<float, Vec2> best{0, {}};
        for (int y = top; y < top + cell && y < plane.rows() - margin; y += 3) {
            for (int x = left; x < left + cell && x < plane.cols() - margin; x += 3) {
                const auto at = [&](int dx, int dy) {
                    return plane.block<6, 6>(y + dy - 3, x + dx - 3);
                };
                const Eigen::Array<float, 6, 6> across = at(1, 0) - at(-1, 0);
                const Eigen::Array<float, 6, 6> down = at(0, 1) - at(0, -1);
                if (const float clarity = clarityOf(across.square().sum(), down.square().sum(),
                                                    (across * down).sum());
                    clarity >= best.first) {
                    best = {clarity, {x - 0.5, y - 0.5}};
                }
            }
        }
        return best.second;
    };
    std::vector<Landmark> landmarks;
    for (int top = margin; top < plane.rows() - margin; top += cell) {
        for (int left = margin; left < plane.cols() - margin; left += cell) {
            if (const Landmark landmark(pyramid, clearestIn(left, top));
                landmark.visibility().trace() > 0.7) {
                landmarks.push_back(landmark);
            }
        }
    }
    return landmarks;
}

Landmark::Landmark(const Pyramid& pyramid, Vec2 place) : place_(place) {
    for (int level = 0; level < std::ssize(pyramid); ++level) {
        const Vec2 centre = fromHalved(level).inverse()(place);
        const auto at = [&](Vec2 offset) { return pixelsAround(pyramid[level], centre + offset); };
        const auto middle = at({});
        const auto left = at({-1, 0});
        const auto right = at({1, 0});
        const auto above = at({0, -1});
        const auto below = at({0, 1});
        if (!middle || !left || !right || !above || !below) {
            continue;
        }
        Patch& patch = patches_[level];
        patch = {*middle, (*right - *left) / 2, (*below - *above) / 2};
        const float mixed = (patch.slopeX * patch.slopeY).sum();
        const Eigen::Matrix2f slopes{{patch.slopeX.square().sum(), mixed},
                                     {mixed, patch.slopeY.square().sum()}};
        const float damping =
            side * side * squaredSlopeOfNoise + leastSlopeAlongEdge * slopes.trace();
        patch.inverse = (slopes + damping * Eigen::Matrix2f::Identity()).inverse();
        patch.visibility = slopes * patch.inverse;
    }
}

std::optional<Landmark::Pixels> Landmark::pixelsAround(const Plane& plane, Vec2 centre) {
    const Vec2 corner = centre - Vec2{side - 1, side - 1} / 2;
    const bool isInside = corner.x >= 0 && corner.y >= 0 &&
                          corner.x + side < static_cast<double>(plane.cols()) &&
                          corner.y + side < static_cast<double>(plane.rows());
    if (!isInside) {
        return std::nullopt;
    }
    const auto x = static_cast<int>(corner.x);
    const auto y = static_cast<int>(corner.y);
    const auto right = static_cast<float>(corner.x - x);
    const auto down = static_cast<float>(corner.y - y);
    const auto at = [&](int dx, int dy) { return plane.block<side, side>(y + dy, x + dx); };
    const Pixels pixels = (1 - down) * ((1 - right) * at(0, 0) + right * at(1, 0)) +
                          down * ((1 - right) * at(0, 1) + right * at(1, 1));
    return pixels - pixels.mean();
}

std::optional<Vec2> Landmark::findIn(const Pyramid& pyramid, Vec2 guess) const {
    constexpr int mostSteps = 5;
    float mismatch = 0;
    for (int level = static_cast<int>(pyramid.size()) - 1; level >= 0; --level) {
        const Patch& patch = patches_[level];
        for (int step = 0; step < mostSteps; ++step) {
            const std::optional<Pixels> found =
                pixelsAround(pyramid[level], fromHalved(level).inverse()(guess));
            if (!found) {
                mismatch = std::numeric_limits<float>::infinity();
                break;
            }
            const Pixels error = *found - patch.values;
            const Eigen::Vector2f move =
                patch.inverse *
                Eigen::Vector2f((error * patch.slopeX).sum(), (error * patch.slopeY).sum());
            guess -= fromHalved(level).turned({move.x(), move.y()});
            mismatch = error.square().sum();
            if (move.norm() < (level == 0 ? 0.02F : 0.2F)) {
                break;
            }
        }
    }
    return mismatch < mostMismatch * patches_[0].values.square().sum() ? std::optional(guess)
                                                                       : std::nullopt;
}

} // namespace impulselab
