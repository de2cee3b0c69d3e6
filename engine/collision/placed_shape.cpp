#include "engine/collision/placed_shape.h"

namespace impulselab {
namespace {

Vec2 nearestOn(const Segment& segment, Vec2 point) {
    const Vec2 along = segment.to - segment.from;
    const double share = dot(point - segment.from, along) / lengthSquared(along);
    return segment.from + std::clamp(share, 0.0, 1.0) * along;
}

} // namespace

void PlacedShape::place(const Shape& shape, const Pose& pose) {
    kind = shape.kind();
    transform = frameOf(shape, pose);
    radius = shape.radius();
    vertices.resize(shape.vertices().size());
    normals.resize(vertices.size());
    bounds_ = Aabb::around(centre(), {radius, radius});
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        vertices[i] = transform.toWorld(shape.vertices()[i]);
        normals[i] = transform.rotation * shape.normals()[i];
        bounds_ = merged(bounds_, {vertices[i], vertices[i]});
    }
}

Vec2 PlacedShape::farthestAlong(Vec2 direction) const {
    if (isRound()) {
        return centre() + radius * direction;
    }
    return std::ranges::max(vertices, {},
                            [direction](Vec2 vertex) { return dot(vertex, direction); });
}

Vec2 PlacedShape::nearestTo(Vec2 point) const {
    if (isRound()) {
        const Vec2 offset = point - centre();
        return length(offset) <= radius ? point : centre() + radius * normalized(offset);
    }
    bool inside = true;
    Vec2 nearest = vertices[0];
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        inside = inside && dot(point - vertices[i], normals[i]) <= 0;
        const Vec2 candidate = nearestOn(edge(i), point);
        if (lengthSquared(candidate - point) < lengthSquared(nearest - point)) {
            nearest = candidate;
        }
    }
    return inside ? point : nearest;
}

} // namespace impulselab
