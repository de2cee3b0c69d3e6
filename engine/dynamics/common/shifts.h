#pragma once

#include "engine/dynamics/common/pass.h"

/// Moving bodies without giving them speed. These keep work.transforms up to date.
namespace impulselab {

/// `by` is a displacement and a turn.
void shift(Pass& pass, BodyId id, const Velocity& by);

/// How far a body may be shifted, or sunk into a static one, and stay on its side of a thin wall.
inline double safeDistance(const Body& body) {
    return std::max(body.shape.innerRadius() / 2, Tolerance::of(body.shape).graze());
}

inline Touch measureNow(const Pass& pass, const Contact& contact, int index) {
    return contact.manifold.measurePoint(index, pass.work.transforms[contact.pair.a],
                                         pass.work.transforms[contact.pair.b]);
}

} // namespace impulselab
