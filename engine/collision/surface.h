#pragma once

#include "engine/math/aabb.h"

#include <optional>
#include <span>
#include <vector>

/// The convex pieces of an outline make one solid, and so do static bodies that touch. Some of
/// their edges and corners are hidden inside that solid, such as the sides of two flush tiles. Only
/// the exposed ones may give a contact its normal.
namespace impulselab {

class Shape;
struct PlacedShape;

/// What is exposed of one convex piece, in its body's coordinates. Each segment runs anticlockwise
/// around the solid.
struct PieceSurface {
    struct Face {
        std::size_t edge = 0;
        Segment part; ///< The stretch of that edge that is exposed.
    };

    /// The solid's surface at one of the piece's vertices.
    struct Corner {
        std::vector<Vec2> sides; ///< The directions in which the surface leads away from it.
        Vec2 outward;            ///< The sum of the normals there. It is zero for a buried corner.

        /// A corner can push only in a direction in which it sticks out.
        bool sticksOutAlong(Vec2 normal) const;
    };

    std::vector<Face> faces;
    std::vector<Corner> corners;
    std::vector<Segment> facesNearby; ///< Those of other pieces that reach this one.

    /// A step or a crack that is smaller than this counts as flush.
    double flush = 0;

    /// What sinks into the piece in an arc's end is measured against the arc's curves.
    bool isInArc = false;

    /// Calls `visit` with the segment of each of its own faces, and of those nearby.
    void forEachFace(const auto& visit) const {
        std::ranges::for_each(faces, visit, &Face::part);
        std::ranges::for_each(facesNearby, visit);
    }

    /// Whether that edge is exposed at `point`, or is the nearest way out of the solid from there.
    bool isExposed(std::size_t edge, Vec2 point) const;

    Corner cornerAt(Vec2 vertex) const;

    /// The nearest point of its own faces and of those nearby, if there are any.
    std::optional<Vec2> nearestTo(Vec2 point) const;
};

/// It has an entry for each piece of a shape.
using Surface = std::vector<PieceSurface>;

/// One of the shapes that make a solid.
struct SolidPart {
    const Shape* shape = nullptr;
    const PlacedShape* placed = nullptr;
    std::vector<std::size_t> neighbours{}; ///< The other parts that may touch it.
};

/// The surface of each part.
std::vector<Surface> findSurfaces(std::span<const SolidPart> parts);

} // namespace impulselab
