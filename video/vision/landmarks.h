#pragma once

#include "video/vision/planes.h"

#include <optional>
#include <vector>

namespace impulselab {

/// A picture's brightness, and the same halved again and again.
using Pyramid = std::array<Plane, 3>;

Pyramid pyramidOf(const BytePlane& brightness);

/// A small patch with an edge or a corner in it, which can be found again in another frame by the
/// Lucas–Kanade method.
class Landmark {
public:
    /// The clearest in each cell of a grid. A cell of plain wall has none.
    static std::vector<Landmark> allIn(const Pyramid& pyramid);

    Vec2 place() const { return place_; }

    /// It keeps the part of a movement that the patch can show. An edge cannot show a movement
    /// along itself.
    Eigen::Matrix2d visibility() const { return patches_[0].visibility.cast<double>(); }

    /// Null if it has left the picture, or something covers it.
    std::optional<Vec2> findIn(const Pyramid& pyramid, Vec2 guess) const;

private:
    static constexpr int side = 12;
    using Pixels = Eigen::Array<float, side, side, Eigen::RowMajor>;

    struct Patch {
        Pixels values = Pixels::Zero(); ///< Less their mean, so that the exposure matters little.
        Pixels slopeX = Pixels::Zero();
        Pixels slopeY = Pixels::Zero();
        Eigen::Matrix2f inverse = Eigen::Matrix2f::Zero();
        Eigen::Matrix2f visibility = Eigen::Matrix2f::Zero();
    };

    Landmark(const Pyramid& pyramid, Vec2 place);
    static std::optional<Pixels> pixelsAround(const Plane& plane, Vec2 centre);

    Vec2 place_;
    std::array<Patch, std::tuple_size_v<Pyramid>> patches_;
};

} // namespace impulselab
