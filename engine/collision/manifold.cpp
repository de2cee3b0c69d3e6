#include "engine/collision/manifold.h"

#include "engine/collision/tolerance.h"

#include <optional>
#include <stdexcept>

namespace impulselab {
namespace {

using event::AxisSource;

/// Whether the piece's corner that is nearest to `place` sticks out of its solid along `normal`.
bool hasFreeCorner(const PlacedShape& piece, const PieceSurface* surface, Vec2 place, Vec2 normal) {
    return surface == nullptr || surface->corners[piece.cornerNearest(place)].sticksOutAlong(
                                     piece.transform.rotation.transposed() * normal);
}

void addClippedPoints(Manifold& manifold, const ShapePair& shapes, const Separation& separation,
                      double graze) {
    const PlacedShape& reference = manifold.referenceIsA ? shapes.a : shapes.b;
    const PlacedShape& incident = manifold.referenceIsA ? shapes.b : shapes.a;
    const Segment face = reference.edge(separation.feature);
    const Vec2 normal = reference.normals[separation.feature];
    const Vec2 tangent = perpendicular(normal);
    const Interval span{dot(face.from, tangent), dot(face.to, tangent)};

    // Without this, a box that slides over a row of crates would trip on the side of each one.
    const Interval shadow = incident.shadow(tangent);
    const auto cornersAreFree = [&] {
        const Vec2 end = shadow.max - span.min < span.max - shadow.min ? face.from : face.to;
        const Vec2 fromA = manifold.referenceIsA ? normal : -normal;
        return hasFreeCorner(shapes.a, shapes.surfaceA, end, fromA) &&
               hasFreeCorner(shapes.b, shapes.surfaceB, end, -fromA);
    };
    if (shared(span, shadow) < std::min(graze, (span.max - span.min) / 2) &&
        -separation.gap < graze && cornersAreFree()) {
        shapes.trace(event::CornersGrazed{
            shapes.ids, face, {std::max(span.min, shadow.min), std::min(span.max, shadow.max)}});
        return;
    }

    const Segment edge = incident.edge(incident.edgeFacing(-normal));
    if (const std::optional<Segment> kept = laws::clipEdge(edge, tangent, span)) {
        shapes.trace(event::EdgeClipped{shapes.ids, face, edge, *kept});
        manifold.incidentPoints = {incident.transform.toLocal(kept->from),
                                   incident.transform.toLocal(kept->to)};
        manifold.count = 2;
    } else if (separation.gap < 0) {
        manifold.incidentPoints[0] = incident.transform.toLocal(incident.farthestAlong(-normal));
        manifold.count = 1;
    }
}

/// SAT tries no corner's axis for a point, so it can choose a face that the point is not in front
/// of.
bool passesCorner(const PlacedShape& reference, const PlacedShape& incident,
                  const Separation& separation, double graze) {
    if (incident.kind != ShapeKind::Point || reference.isRound() || separation.gap <= graze) {
        return false;
    }
    const Vec2 offset =
        incident.centre() - nearestOn(reference.edge(separation.feature), incident.centre());
    return std::abs(cross(offset, separation.normal)) > std::max(graze, Tolerance{}.meet());
}

} // namespace

Manifold findManifold(const ShapePair& shapes, const Separation& separation, double graze) {
    Manifold manifold;
    manifold.hasFace =
        separation.source == AxisSource::EdgeOfA || separation.source == AxisSource::EdgeOfB;
    manifold.referenceIsA =
        manifold.hasFace ? separation.source == AxisSource::EdgeOfA : shapes.b.isRound();
    const PlacedShape& reference = manifold.referenceIsA ? shapes.a : shapes.b;
    const PlacedShape& incident = manifold.referenceIsA ? shapes.b : shapes.a;

    manifold.referenceRadius = reference.radius;
    manifold.incidentRadius = incident.radius;
    if (!reference.isRound()) {
        manifold.referencePoint =
            reference.transform.toLocal(reference.vertices[separation.feature]);
        manifold.faceNormal =
            reference.transform.rotation.transposed() * reference.normals[separation.feature];
    }
    if (incident.isRound()) {
        // Its centre, which is the origin of its own coordinates.
        manifold.count = passesCorner(reference, incident, separation, graze) ? 0 : 1;
    } else {
        addClippedPoints(manifold, shapes, separation, graze);
    }
    return manifold;
}

void refuseTooManyContacts(std::size_t contacts) {
    if (contacts >= 250'000) {
        throw std::runtime_error("250,000 pairs of bodies touch or overlap; give each body a "
                                 "position of its own, or use fewer");
    }
}

} // namespace impulselab
