#include "engine/collision/placed_shape.h"

namespace impulselab {

void PlacedShape::place(const Shape& shape, const Pose& pose) {
    kind = shape.kind();
    transform = frameOf(shape, pose);
    radius = shape.radius();
    vertices.resize(shape.vertices().size());
    normals.resize(vertices.size());
    const Vec2 first = vertices.empty() ? centre() : transform.toWorld(shape.vertices()[0]);
    bounds_ = Aabb::around(first, {radius, radius});
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        vertices[i] = transform.toWorld(shape.vertices()[i]);
        normals[i] = transform.rotation * shape.normals()[i];
        bounds_ = merged(bounds_, {vertices[i], vertices[i]});
    }
    if (!shape.isConvex() || !pieces.empty()) {
        placePieces(shape, pose);
    }
}

void PlacedShape::placePieces(const Shape& shape, const Pose& pose) {
    pieces.resize(shape.isConvex() ? 0 : shape.pieces().size());
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        pieces[i].place(shape.pieces()[i], pose);
    }
    if (shape.isArc()) {
        ring = shape.ring();
        const Interval xs = shadow({1, 0});
        const Interval ys = shadow({0, 1});
        bounds_ = {{xs.min, ys.min}, {xs.max, ys.max}};
    }
}

Vec2 PlacedShape::farthestAlong(Vec2 direction) const {
    if (isRound()) {
        return centre() + radius * direction;
    }
    if (kind == ShapeKind::Arc &&
        ring.distanceFromEnds(transform.rotation.transposed() * direction) >= 0) {
        return centre() + ring.outer * direction;
    }
    return std::ranges::max(vertices, {},
                            [direction](Vec2 vertex) { return dot(vertex, direction); });
}

Vec2 PlacedShape::nearestTo(Vec2 point) const {
    if (isRound()) {
        const Vec2 offset = point - centre();
        return length(offset) <= radius ? point : centre() + radius * normalized(offset);
    }
    if (kind == ShapeKind::Arc) {
        return nearestOnArc(point);
    }
    if (!pieces.empty()) {
        const auto distanceTo = [point](const PlacedShape& piece) {
            return lengthSquared(piece.nearestTo(point) - point);
        };
        return std::ranges::min_element(pieces, {}, distanceTo)->nearestTo(point);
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

Vec2 PlacedShape::nearestOnArc(Vec2 point) const {
    const double distance = length(point - centre());
    if (distance > 0 && ring.distanceFromEnds(transform.toLocal(point)) >= 0) {
        const double within = std::clamp(distance, ring.inner, ring.outer);
        return within == distance ? point : centre() + within / distance * (point - centre());
    }
    const Vec2 first = nearestOn(edge(0), point);
    const Vec2 second = nearestOn(edge(2), point);
    return lengthSquared(first - point) <= lengthSquared(second - point) ? first : second;
}

} // namespace impulselab
