#pragma once

#include "engine/math/aabb.h"
#include "engine/math/transform.h"

#include <cstdint>
#include <vector>

namespace impulselab {

enum class ShapeKind : std::uint8_t { Point, Circle, Box, Polygon };

/// A convex shape, with its centre of mass at its origin.
class Shape {
public:
    static Shape point() { return {}; }
    static Shape circle(double radius);
    static Shape box(double width, double height);

    /// Takes either winding, and drops repeated and collinear vertices.
    /// Throws std::invalid_argument if the outline is not convex or has no area.
    static Shape polygon(const std::vector<Vec2>& outline);

    ShapeKind kind() const { return kind_; }
    double radius() const { return radius_; }

    /// Anticlockwise. A point or a circle has none.
    const std::vector<Vec2>& vertices() const { return vertices_; }

    /// normals()[i] points out of the edge from vertex i to the next.
    const std::vector<Vec2>& normals() const { return normals_; }

    /// Where the centre of mass lay in the coordinates that the outline was given in.
    Vec2 centroid() const { return centroid_; }

    /// The moment of inertia about the centre of mass, for one kilogram spread evenly.
    double inertiaPerMass() const { return inertiaPerMass_; }

    /// From the centre of mass to the nearest point of the outline.
    double innerRadius() const { return innerRadius_; }

    /// From the centre of mass to the farthest vertex. A circle has none, so turning it moves
    /// nothing.
    double cornerReach() const { return cornerReach_; }

private:
    static Shape fromCorners(ShapeKind kind, std::vector<Vec2> corners);

    ShapeKind kind_ = ShapeKind::Point;
    double radius_ = 0;
    std::vector<Vec2> vertices_;
    std::vector<Vec2> normals_;
    Vec2 centroid_;
    double inertiaPerMass_ = 0;
    double innerRadius_ = 0;
    double cornerReach_ = 0;
};

} // namespace impulselab
