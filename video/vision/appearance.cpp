#include "video/vision/appearance.h"

#include "engine/measurement/scatter.h"

#include <algorithm>

namespace impulselab {
namespace {

constexpr std::size_t mostSamples = 150;

/// A plain surface of the thing's own colour has a mismatch of 0.4, and one of another colour 0.6.
constexpr float mostMismatchOfLook = 0.46F;

/// The pixels that are joined to the seed and have nearly its colour. It stops soon after `most`.
std::vector<QPoint> patchAround(const ColourPlanes& planes, QPoint seed, float tolerance,
                                std::size_t most) {
    const QRect area = boundsOf(planes);
    const Colour colour = colourOf(planes, seed);
    BytePlane isSeen = BytePlane::Zero(area.height(), area.width());
    isSeen(seed.y(), seed.x()) = 1;
    std::vector<QPoint> patch{seed};
    for (std::size_t next = 0; next < patch.size() && patch.size() <= most; ++next) {
        for (const QPoint step : fourSteps) {
            const QPoint pixel = patch[next] + step;
            if (area.contains(pixel) && std::exchange(isSeen(pixel.y(), pixel.x()), 1) == 0 &&
                (colourOf(planes, pixel) - colour).norm() < tolerance) {
                patch.push_back(pixel);
            }
        }
    }
    return patch;
}

/// As the tolerance grows, a patch fills the thing, stays that size for a while, and then leaks
/// into the background. This takes it where its size changes least.
std::vector<QPoint> steadiestPatchAround(const ColourPlanes& planes, QPoint seed) {
    const auto most = static_cast<std::size_t>(planes[0].size() / 15);
    std::vector<QPoint> best{seed};
    double leastGrowth = std::numeric_limits<double>::infinity();
    std::vector<QPoint> smaller = patchAround(planes, seed, 8, most);
    for (const float tolerance : {12.0F, 17.0F, 24.0F, 34.0F, 48.0F, 68.0F, 96.0F}) {
        std::vector<QPoint> patch = patchAround(planes, seed, tolerance, most);
        if (patch.size() > most) {
            break;
        }
        const double growth =
            static_cast<double>(patch.size() + 10) / static_cast<double>(smaller.size());
        if (growth < 1.1 * leastGrowth) {
            leastGrowth = std::min(growth, leastGrowth);
            best = patch;
        }
        smaller = std::move(patch);
    }
    return best;
}

/// A click often lands on an edge, or just beside a small thing.
std::vector<QPoint> patchPointedAt(const ColourPlanes& planes, QPoint click) {
    constexpr std::size_t fewestPixels = 6;
    const QRect area = boundsOf(planes);
    const auto patchAt = [&](QPoint seed) {
        return steadiestPatchAround(planes, {std::clamp(seed.x(), 0, area.right()),
                                             std::clamp(seed.y(), 0, area.bottom())});
    };
    std::vector<QPoint> best = patchAt(click);
    for (int distance = 2; distance <= 4 && best.size() < fewestPixels; distance += 2) {
        for (const QPoint step : fourSteps) {
            std::vector<QPoint> patch = patchAt(click + distance * step);
            if (patch.size() >= fewestPixels &&
                (best.size() < fewestPixels || patch.size() < best.size())) {
                best = std::move(patch);
            }
        }
    }
    return best;
}

float meanBrightnessOf(const ColourPlanes& planes) {
    return 1 + planes[0].cast<float>().mean();
}

template <class Item>
std::vector<Item> evenSampleOf(const std::vector<Item>& items) {
    std::vector<Item> some;
    for (std::size_t i = 0; i < items.size(); i += 1 + items.size() / mostSamples) {
        some.push_back(items[i]);
    }
    return some;
}

} // namespace

Appearance::Appearance(const ColourPlanes& planes, Vec2 pointedAt) {
    constexpr int rim = 2;
    const QRect area = boundsOf(planes);
    const std::vector<QPoint> patch = patchPointedAt(planes, pixelAt(pointedAt));
    BytePlane isInside = BytePlane::Zero(area.height(), area.width());
    for (const QPoint pixel : patch) {
        isInside(pixel.y(), pixel.x()) = 1;
        centre_ += asVector(pixel) / static_cast<double>(patch.size());
    }
    const auto isOutside = [&](QPoint pixel) {
        return area.contains(pixel) && isInside(pixel.y(), pixel.x()) == 0;
    };
    std::vector<ColourAt> edge;
    std::vector<double> contrasts;
    for (const QPoint pixel : patch) {
        inside_.push_back({pixel, colourOf(planes, pixel)});
        for (const QPoint step : fourSteps) {
            if (isOutside(pixel + step) && isOutside(pixel + rim * step)) {
                const QPoint within =
                    area.contains(pixel - step) && !isOutside(pixel - step) ? pixel - step : pixel;
                edge.push_back({within, colourOf(planes, within)});
                outside_.push_back({pixel + rim * step, edge.back().colour});
                contrasts.push_back(
                    (colourOf(planes, pixel + rim * step) - edge.back().colour).norm());
            }
        }
    }
    // The edge says where it is, and the rest says what it is.
    inside_ = evenSampleOf(inside_);
    std::ranges::copy(evenSampleOf(edge), std::back_inserter(inside_));
    outside_ = evenSampleOf(outside_);
    width_ = std::sqrt(static_cast<double>(patch.size()));
    contrast_ = std::clamp(static_cast<float>(medianOf(std::move(contrasts))), 16.0F, 120.0F);
    brightness_ = meanBrightnessOf(planes);
}

float Appearance::difference(const Colour& a, const Colour& b) const {
    const float squared = (a - b).squaredNorm();
    return squared / (squared + contrast_ * contrast_ / 4);
}

/// Only the thing's own colours are compared, so the background may change.
float Appearance::mismatch(const ColourPlanes& planes, float gain, QPoint shift) const {
    const QRect area = boundsOf(planes);
    const auto meanDifference = [&](const std::vector<ColourAt>& samples) {
        float sum = 0;
        for (const auto& [pixel, colour] : samples) {
            sum += area.contains(pixel + shift)
                       ? difference(gain * colourOf(planes, pixel + shift), colour)
                       : 0.7F;
        }
        return sum / static_cast<float>(std::max<std::size_t>(samples.size(), 1));
    };
    return 0.6F * meanDifference(inside_) + 0.4F * (1 - meanDifference(outside_));
}

std::optional<Vec2> Appearance::findIn(const ColourPlanes& planes, Vec2 guess, double reach) const {
    const float gain = brightness_ / meanBrightnessOf(planes);
    const QPoint expected(qRound(guess.x - centre_.x), qRound(guess.y - centre_.y));
    const auto costOf = [&](QPoint shift) {
        return mismatch(planes, gain, shift) +
               0.1 * lengthSquared(asVector(shift - expected)) / (reach * reach);
    };
    std::pair best{costOf(expected), expected};
    const auto searchAround = [&](QPoint middle, int steps, int spacing) {
        for (int y = -steps; y <= steps; ++y) {
            for (int x = -steps; x <= steps; ++x) {
                const QPoint shift = middle + spacing * QPoint(x, y);
                if (const double cost = costOf(shift); cost < best.first) {
                    best = {cost, shift};
                }
            }
        }
    };
    int spacing = std::max(1, static_cast<int>(std::max(width_ / 4, reach / 30)));
    searchAround(expected, static_cast<int>(reach / spacing), spacing);
    while (spacing > 1) {
        spacing = (spacing + 1) / 2;
        searchAround(best.second, 2, spacing);
    }
    const QPoint shift = best.second;
    const float middle = mismatch(planes, gain, shift);
    const Vec2 found = centre_ + asVector(shift);
    if (middle > mostMismatchOfLook || !boundsOf(planes).contains(pixelAt(found))) {
        return std::nullopt;
    }
    const auto fraction = [&](QPoint step) {
        const float before = mismatch(planes, gain, shift - step);
        const float after = mismatch(planes, gain, shift + step);
        const float curve = before + after - 2 * middle;
        return curve > 0 ? std::clamp((before - after) / (2 * curve), -0.5F, 0.5F) : 0.0F;
    };
    return found + Vec2{fraction({1, 0}), fraction({0, 1})};
}

} // namespace impulselab
