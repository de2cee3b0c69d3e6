#pragma once

#include "video/vision/patches.h"

#include <optional>
#include <vector>

namespace impulselab {

struct LookFound {
    Vec2 centre;
    float match; ///< It is 0 for a match that is only just good enough.
};

/// What a thing looks like: the patch of one colour that was pointed at, and its outline.
class Appearance {
public:
    Appearance(const ColourPlanes& planes, const ColourPatch& patch);

    Vec2 centre() const { return centre_; }
    double width() const { return width_; }

    /// Where its centre is, within `reach` of the guess. Null if nothing there looks like it.
    std::optional<LookFound> findIn(const ColourPlanes& planes, Vec2 guess, double reach) const;

    /// The patch may be a small part of the thing, such as a label on a cart. This notes which
    /// pixels nearby have moved with it from `start` to `found`, so that they can help to find it.
    void learnParts(const ColourPlanes& planes, Vec2 found, Vec2 start);

private:
    struct ColourAt {
        QPoint pixel;
        Colour colour;
    };

    struct NearbyPixel {
        ColourAt sample;
        float evidence = 0; ///< That it is part of the thing, from -1 to 1.
    };

    /// From 0 to 1, if the thing has moved by so much since it was pointed at.
    float mismatch(const ColourPlanes& planes, float gain, QPoint shift) const;
    float mismatchOfParts(const ColourPlanes& planes, float gain, QPoint shift) const;
    float difference(const Colour& a, const Colour& b) const;

    std::vector<ColourAt> inside_;
    std::vector<ColourAt> outside_; ///< Each has the colour that the thing has just inside it.
    std::vector<NearbyPixel> nearby_;
    std::vector<ColourAt> parts_;
    Vec2 centre_;
    double width_ = 0;
    float contrast_ = 0;   ///< Between the thing and its surroundings.
    float brightness_ = 0; ///< Of the whole picture, to allow for a change of exposure.
};

} // namespace impulselab
