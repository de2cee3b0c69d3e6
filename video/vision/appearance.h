#pragma once

#include "video/vision/planes.h"

#include <optional>
#include <vector>

namespace impulselab {

/// What a thing looks like: the patch of one colour that was pointed at, and its outline.
class Appearance {
public:
    Appearance(const ColourPlanes& planes, Vec2 pointedAt);

    Vec2 centre() const { return centre_; }
    double width() const { return width_; }

    /// Where its centre is, within `reach` of the guess. Null if nothing there looks like it.
    std::optional<Vec2> findIn(const ColourPlanes& planes, Vec2 guess, double reach) const;

private:
    struct ColourAt {
        QPoint pixel;
        Colour colour;
    };

    /// From 0 to 1, if the thing has moved by so much since it was pointed at.
    float mismatch(const ColourPlanes& planes, float gain, QPoint shift) const;
    float difference(const Colour& a, const Colour& b) const;

    std::vector<ColourAt> inside_;
    std::vector<ColourAt> outside_; ///< Each has the colour that the thing has just inside it.
    Vec2 centre_;
    double width_ = 0;
    float contrast_ = 0;   ///< Between the thing and its surroundings.
    float brightness_ = 0; ///< Of the whole picture, to allow for a change of exposure.
};

} // namespace impulselab
