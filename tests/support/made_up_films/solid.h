#pragma once

#include "tests/support/made_up_films/camera.h"

#include <QImage>

namespace impulselab::test::made_up {

enum class Finish : std::uint8_t { Smooth, Glossy, Cloth, Stripes, Tennis, Basketball, Flat, Rule };

/// Everything in front of the wall is made of these. A solid is a capsule between two points, so it
/// is a sphere if they are the same. With the finish Flat or Rule it is a bar with square ends.
struct Solid {
    Vec3 from;
    Vec3 to;
    double fromRadius = 0;
    double toRadius = 0;
    QColor colour;
    Finish finish = Finish::Smooth;
    double spin = 0; ///< How far a ball's markings have turned, in radians.
};

/// The scene at one moment of a frame's exposure. Every moment lists the same solids.
struct Moment {
    Pinhole camera;
    std::vector<Solid> solids;
};

/// Paints the solids from the back to the front, each blurred along its path through the exposure.
void paintSolids(QImage& picture, const std::vector<Moment>& exposure);

/// Paints the solids' reflections in the floor.
void paintReflections(QImage& picture, std::vector<Moment> exposure, double shine);

} // namespace impulselab::test::made_up
