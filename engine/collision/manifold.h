#pragma once

#include "engine/collision/sat.h"

#include <array>

namespace impulselab {

/// One place where two shapes meet, in world coordinates.
struct Touch {
    Vec2 point{};
    Vec2 normal{};  ///< From a to b.
    double gap = 0; ///< Negative when they overlap there.
};

/// Which features of two shapes face each other. It is kept in the bodies' own coordinates, so it
/// can be measured again after they have moved, with no new search.
///
/// The *reference* body gives a face, or a centre. The *incident* body gives one or two points.
struct Manifold {
    bool referenceIsA = true;
    bool hasFace = false;
    Vec2 faceNormal{};
    Vec2 referencePoint{};
    double referenceRadius = 0;
    double incidentRadius = 0;
    int count = 0;
    std::array<Vec2, 2> incidentPoints{};

    /// How a point of the incident body, in that body's coordinates, stands to the reference.
    Touch measure(Vec2 incidentPoint, const Transform& a, const Transform& b) const {
        const Transform& reference = referenceIsA ? a : b;
        const Vec2 point = (referenceIsA ? b : a).toWorld(incidentPoint);
        const Vec2 offset = point - reference.toWorld(referencePoint);
        const Vec2 outward = hasFace ? reference.rotation * faceNormal : normalized(offset);
        return {point - incidentRadius * outward, referenceIsA ? outward : -outward,
                dot(offset, outward) - referenceRadius - incidentRadius};
    }

    Touch measurePoint(int index, const Transform& a, const Transform& b) const {
        return measure(incidentPoints[index], a, b);
    }
};

/// Turns the axis that SAT chose into contact points. Two polygons get two points even when only
/// one touches, since the other is where they will meet next. They get none when they only graze:
/// when they share less than `graze` of the reference edge.
Manifold findManifold(const ShapePair& shapes, const Separation& separation, double graze);

/// Throws std::runtime_error if that many would take all the memory. It is five for each body of
/// the largest scene, and a tight pile has three.
void refuseTooManyContacts(std::size_t contacts);

} // namespace impulselab
