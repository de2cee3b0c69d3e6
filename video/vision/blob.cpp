#include "video/vision/blob.h"

#include <algorithm>

namespace impulselab {
namespace {

/// It is 1 for equal sizes, and a half if one is `factor` times the other.
float closenessOf(float a, float b, float factor) {
    const float excess = (std::max(a, b) / std::min(a, b) - 1) / (factor - 1);
    return 1 / (1 + excess * excess);
}

/// Whether a thing of this colour would make that blob. Blur mixes it with the background, which
/// changes the size of the contrast, and not its direction.
float explains(const Colour& colour, const Blob& blob) {
    constexpr float noise = 3;
    const Colour expected = colour - blob.background;
    const Colour seen = blob.contrast();
    const float expectedSize = expected.norm() + noise;
    const float seenSize = seen.norm() + noise;
    const float cosine = (expected.dot(seen) + noise * (expectedSize + seenSize - noise)) /
                         (expectedSize * seenSize);
    return std::clamp((cosine - 0.3F) / 0.7F, 0.0F, 1.0F) * closenessOf(expectedSize, seenSize, 4);
}

} // namespace

bool Blob::couldBeShadow() const {
    const float changeOfHue = (colour.tail<2>() - shade() * background.tail<2>()).norm();
    return shade() < 1 && changeOfHue < 4 + 0.25F * (background[0] - colour[0]);
}

float likeness(const Blob& a, const Blob& b) {
    constexpr float blur = 2;
    return closenessOf(a.width + blur, b.width + blur, 1.8F) *
           std::max(explains(a.colour, b), explains(b.colour, a));
}

} // namespace impulselab
