#include "video/vision/appearance.h"

#include "engine/measurement/scatter.h"

#include <algorithm>

namespace impulselab {
namespace {

constexpr std::size_t mostSamples = 150;
constexpr std::size_t fewParts = 10;

/// A plain surface of the thing's own colour has a mismatch of 0.4, and one of another colour 0.6.
constexpr float mostMismatchOfLook = 0.46F;

float meanBrightnessOf(const ColourPlanes& planes) {
    return 1 + planes[0](Eigen::seq(0, planes[0].rows() - 1, 16), Eigen::seqN(0, planes[0].cols()))
                   .cast<float>()
                   .mean();
}

} // namespace

Appearance::Appearance(const ColourPlanes& planes, const ColourPatch& patch)
    : centre_(centreOf(patch)) {
    constexpr int rim = 2;
    const QRect area = boundsOf(planes);
    BytePlane isInside = BytePlane::Zero(area.height(), area.width());
    for (const QPoint pixel : patch) {
        isInside(pixel.y(), pixel.x()) = 1;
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
    inside_ = someOf(inside_, mostSamples);
    std::ranges::copy(someOf(edge, mostSamples), std::back_inserter(inside_));
    outside_ = someOf(outside_, mostSamples);
    width_ = std::sqrt(static_cast<double>(patch.size()));
    contrast_ = std::clamp(static_cast<float>(medianOf(std::move(contrasts))), 16.0F, 120.0F);
    brightness_ = meanBrightnessOf(planes);

    const int reach = qRound(20 + 1.5 * width_);
    for (int y = -reach; y <= reach; y += 1 + reach / 12) {
        for (int x = -reach; x <= reach; x += 1 + reach / 12) {
            if (const QPoint pixel = pixelAt(centre_) + QPoint(x, y); area.contains(pixel)) {
                nearby_.push_back({{pixel, colourOf(planes, pixel)}});
            }
        }
    }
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

float Appearance::mismatchOfParts(const ColourPlanes& planes, float gain, QPoint shift) const {
    const QRect area = boundsOf(planes);
    float sum = 0;
    for (const auto& [pixel, colour] : parts_) {
        sum += area.contains(pixel + shift)
                   ? difference(gain * colourOf(planes, pixel + shift), colour)
                   : 0.5F;
    }
    return sum / static_cast<float>(parts_.size() + fewParts);
}

void Appearance::learnParts(const ColourPlanes& planes, Vec2 found, Vec2 start) {
    if (length(found - start) < 4) {
        return;
    }
    const float gain = brightness_ / meanBrightnessOf(planes);
    const QRect area = boundsOf(planes);
    std::vector<ColourAt> parts;
    for (auto& [sample, evidence] : nearby_) {
        const QPoint moved = sample.pixel + pixelAt(found - centre_);
        const QPoint still = sample.pixel + pixelAt(start - centre_);
        if (area.contains(moved) && area.contains(still)) {
            const float gainOfMoving = difference(gain * colourOf(planes, still), sample.colour) -
                                       difference(gain * colourOf(planes, moved), sample.colour);
            evidence = std::lerp(evidence, gainOfMoving, 0.15F);
        }
        if (evidence > 0.3F) {
            parts.push_back(sample);
        }
    }
    parts_ = someOf(parts, mostSamples);
}

std::optional<LookFound> Appearance::findIn(const ColourPlanes& planes, Vec2 guess,
                                            double reach) const {
    const float gain = brightness_ / meanBrightnessOf(planes);
    const QPoint expected(qRound(guess.x - centre_.x), qRound(guess.y - centre_.y));
    const auto mismatchOfAll = [&](QPoint shift) {
        return mismatch(planes, gain, shift) + 0.5F * mismatchOfParts(planes, gain, shift);
    };
    const auto costOf = [&](QPoint shift) {
        return mismatchOfAll(shift) +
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
    const float middle = mismatchOfAll(shift);
    const Vec2 found = centre_ + asVector(shift);
    const float match = mostMismatchOfLook - mismatch(planes, gain, shift);
    if (match < 0 || !boundsOf(planes).contains(pixelAt(found))) {
        return std::nullopt;
    }
    const auto fraction = [&](QPoint step) {
        const float before = mismatchOfAll(shift - step);
        const float after = mismatchOfAll(shift + step);
        const float curve = before + after - 2 * middle;
        return curve > 0 ? std::clamp((before - after) / (2 * curve), -0.5F, 0.5F) : 0.0F;
    };
    return LookFound{found + Vec2{fraction({1, 0}), fraction({0, 1})}, match};
}

} // namespace impulselab
