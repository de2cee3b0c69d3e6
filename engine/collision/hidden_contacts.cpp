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
    MeasuredManifold(const ShapePair& shapes, const Separation& separation,
                     const Manifold& manifold)
        : reference_(Side::of(shapes, manifold.referenceIsA)),
          incident_(Side::of(shapes, !manifold.referenceIsA)), feature_(separation.feature),
          hasFace_(manifold.hasFace),
          deeper_(manifold.measurePoint(0, shapes.a.transform, shapes.b.transform)),
          other_(
              manifold.measurePoint(manifold.count - 1, shapes.a.transform, shapes.b.transform)) {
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

    /// Whether the reference face is the way out for what is really in the solid. The face on its
    /// far side is not, and nor is one that the other shape only reaches past. A point may lie
    /// outside the piece, in its neighbour, by about as much as the pieces overlap.
    bool leadsOut(double overlap) const {
        const Vec2 point = deeper_.gap > 0 ? footOf(deeper_) : deeper_.point;
        return length(reference_.piece.nearestTo(point) - point) <=
                   reference_.surface->flush + 2 * std::max(0.0, overlap) &&
               reference_.exposesEdge(feature_, point) && !isOverNeighbour();
    }

private:
    Vec2 footOf(const Touch& touch) const {
        return touch.point - touch.gap * reference_.outward(touch);
    }

    /// A face reaches across a crack, but not over the next piece's surface.
    bool isOverNeighbour() const {
        const Vec2 foot = footOf(deeper_);
        const Vec2 local = reference_.piece.transform.toLocal(foot);
        const double beyond = length(nearestOn(reference_.piece.edge(feature_), foot) - foot);
        return length(reference_.surface->nearestTo(local).value_or(local) - local) +
                   Tolerance{}.meet() <
               beyond;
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
std::optional<Separation> exposedWayOut(const ShapePair& shapes, const Side& side, double overlap,
                                        Tolerance tolerance, double graze) {
    ShapePair untraced = shapes;
    untraced.trace = {};
    const PlacedShape& other = side.isA ? shapes.b : shapes.a;
    std::optional<Separation> best;
    double bestGap = -std::numeric_limits<double>::infinity();
    // A face that the other shape barely reaches does not explain a deep overlap.
    const double widestGap = overlap > tolerance.graze() ? -overlap / 2 : -bestGap;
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
        if (contact.deepest().gap > bestGap && contact.deepest().gap < widestGap &&
            contact.leadsOut(overlap) && contact.hiddenSide(tolerance) == nullptr) {
            best = way;
            bestGap = contact.deepest().gap;
        }
    }
    return best;
}

/// A corner or a centre can sink into a piece that has no face there, as at the bottom of a notch.
/// The deepest such point leaves by the nearest part of the solid's surface.
Manifold towardsSurface(const ShapePair& shapes, const Side& side, Tolerance tolerance) {
    const PlacedShape& other = side.isA ? shapes.b : shapes.a;
    Manifold manifold{.referenceIsA = side.isA, .hasFace = true, .incidentRadius = other.radius};
    double deepest = tolerance.touch;
    const auto consider = [&](Vec2 point) {
        const Vec2 local = side.piece.transform.toLocal(point);
        const std::optional<Vec2> exit =
            side.piece.nearestTo(point) == point ? side.surface->nearestTo(local) : std::nullopt;
        if (exit && length(*exit - local) > deepest) {
            deepest = length(*exit - local);
            // So near the surface, the nearest point may be the side of a step that counts as
            // flush.
            manifold.faceNormal =
                normalized(deepest <= side.surface->flush ? side.surface->cornerAt(*exit).outward
                                                          : *exit - local);
            manifold.referencePoint = *exit;
            manifold.incidentPoints[0] = other.transform.toLocal(point);
            manifold.count = 1;
        }
    };
    if (other.isRound()) {
        consider(other.centre());
    }
    std::ranges::for_each(other.vertices, consider);
    return manifold;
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
    const std::optional<Separation> way =
        exposedWayOut(shapes, *hidden, -separation.gap, tolerance, graze);
    const bool isInArc = hidden->surface->isInArc;
    const Manifold sunk = way || isInArc ? Manifold{} : towardsSurface(shapes, *hidden, tolerance);
    const bool isReplaced = way || sunk.count > 0;
    if (!isReplaced && !isInArc && -separation.gap > tolerance.buried()) {
        return found; // It is far from any surface, and any way out is better than none.
    }
    const Vec2 rejectedNormal = hidden->outward(contact.deepest());
    shapes.trace(event::ContactHidden{shapes.ids, hidden->isA ? shapes.ids.a : shapes.ids.b,
                                      contact.deepest().point, rejectedNormal, isReplaced});
    return way ? findManifold(shapes, *way, graze) : sunk;
}

} // namespace impulselab
