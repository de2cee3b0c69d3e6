#include "engine/collision/hidden_contacts.h"

#include <optional>

namespace impulselab {
namespace {

using event::AxisSource;

/// One of the two pieces, as it takes part in a contact.
struct Side {
    const PlacedShape& piece;
    const PieceSurface* surface;
    bool isA;

    static Side of(const ShapePair& shapes, bool isA) {
        return {isA ? shapes.a : shapes.b, isA ? shapes.surfaceA : shapes.surfaceB, isA};
    }

    bool canBeHidden() const { return surface != nullptr && !piece.isRound(); }
    Vec2 outward(const Touch& touch) const { return isA ? touch.normal : -touch.normal; }

    bool exposesEdge(std::size_t edge, Vec2 point) const {
        return surface->isExposed(edge, piece.transform.toLocal(point));
    }
    bool exposesCorner(std::size_t corner, const Touch& touch) const {
        return surface->corners[corner].sticksOutAlong(piece.transform.rotation.transposed() *
                                                       outward(touch));
    }
};

/// A manifold, measured where the pieces are.
class MeasuredManifold {
public:
    MeasuredManifold(const ShapePair& shapes, const Separation& separation, const Manifold& manifold)
        : reference_(Side::of(shapes, manifold.referenceIsA)),
          incident_(Side::of(shapes, !manifold.referenceIsA)), feature_(separation.feature),
          hasFace_(manifold.hasFace),
          deeper_(manifold.measurePoint(0, shapes.a.transform, shapes.b.transform)),
          other_(manifold.measurePoint(manifold.count - 1, shapes.a.transform, shapes.b.transform)) {
        if (other_.gap < deeper_.gap) {
            std::swap(deeper_, other_);
        }
    }

    const Touch& deepest() const { return deeper_; }

    /// The side whose feature is hidden, if there is one.
    const Side* hiddenSide(Tolerance tolerance) const {
        if (reference_.canBeHidden() && !isReferenceExposed(deeper_) &&
            !isReferenceExposed(other_)) {
            return &reference_;
        }
        const bool isLevel = other_.gap - deeper_.gap <= tolerance.meet();
        if (incident_.canBeHidden() && !isIncidentExposed(deeper_, tolerance) &&
            !(isLevel && isIncidentExposed(other_, tolerance))) {
            return &incident_;
        }
        return nullptr;
    }

    /// Whether the reference face is the way out for what is really in the piece. The face on its
    /// far side is not, and nor is one that the other shape only reaches past.
    bool leadsOut() const {
        const Vec2 point = deeper_.gap > 0 ? footOf(deeper_) : deeper_.point;
        return length(reference_.piece.nearestTo(point) - point) <= reference_.surface->flush &&
               reference_.exposesEdge(feature_, point);
    }

private:
    Vec2 footOf(const Touch& touch) const {
        return touch.point - touch.gap * reference_.outward(touch);
    }

    bool isReferenceExposed(const Touch& touch) const {
        return hasFace_ ? reference_.exposesEdge(
                              feature_, nearestOn(reference_.piece.edge(feature_), touch.point))
                        : reference_.exposesCorner(feature_, touch);
    }

    /// The point is one of its corners, unless clipping has put it part of the way along an edge.
    bool isIncidentExposed(const Touch& touch, Tolerance tolerance) const {
        const PlacedShape& piece = incident_.piece;
        const std::size_t corner = piece.cornerNearest(touch.point);
        if (length(piece.vertices[corner] - touch.point) <= tolerance.meet()) {
            return incident_.exposesCorner(corner, touch);
        }
        return incident_.exposesEdge(piece.edgeFacing(incident_.outward(touch)), touch.point);
    }

    Side reference_;
    Side incident_;
    std::size_t feature_;
    bool hasFace_;
    Touch deeper_;
    Touch other_;
};

/// Of the side's exposed faces that the other shape lies on, the one with the least overlap.
std::optional<Separation> exposedWayOut(const ShapePair& shapes, const Side& side,
                                        Tolerance tolerance, double graze) {
    ShapePair untraced = shapes;
    untraced.trace = {};
    const PlacedShape& other = side.isA ? shapes.b : shapes.a;
    std::optional<Separation> best;
    double bestGap = -std::numeric_limits<double>::infinity();
    for (const PieceSurface::Face& face : side.surface->faces) {
        const Vec2 normal = side.piece.normals[face.edge];
        const Separation way{other.shadow(normal).min - dot(side.piece.vertices[face.edge], normal),
                             side.isA ? normal : -normal,
                             side.isA ? AxisSource::EdgeOfA : AxisSource::EdgeOfB, face.edge};
        const Manifold manifold = findManifold(untraced, way, graze);
        if (manifold.count == 0) {
            continue;
        }
        const MeasuredManifold contact(shapes, way, manifold);
        if (contact.deepest().gap > bestGap && contact.leadsOut() &&
            contact.hiddenSide(tolerance) == nullptr) {
            best = way;
            bestGap = contact.deepest().gap;
        }
    }
    return best;
}

} // namespace

Manifold onExposedFeatures(const ShapePair& shapes, const Separation& separation,
                           const Manifold& found, Tolerance tolerance, double graze) {
    if (found.count == 0 || (shapes.surfaceA == nullptr && shapes.surfaceB == nullptr)) {
        return found;
    }
    const MeasuredManifold contact(shapes, separation, found);
    const Side* hidden = contact.hiddenSide(tolerance);
    if (hidden == nullptr) {
        return found;
    }
    const std::optional<Separation> way = exposedWayOut(shapes, *hidden, tolerance, graze);
    if (!way && -separation.gap > tolerance.size + tolerance.graze()) {
        return found; // A shape that is buried is passed on from piece to piece.
    }
    shapes.trace(event::ContactHidden{shapes.ids, hidden->isA ? shapes.ids.a : shapes.ids.b,
                                      contact.deepest().point, hidden->outward(contact.deepest()),
                                      way.has_value()});
    return way ? findManifold(shapes, *way, graze) : Manifold{};
}

} // namespace impulselab
