#pragma once

#include "engine/collision/placed_shape.h"
#include "engine/trace/trace.h"

namespace impulselab {

/// Two shapes under test, and the names that their events carry.
struct ShapePair {
    const PlacedShape& a;
    const PlacedShape& b;
    BodyPair ids{};
    Trace trace{};
    int pieceA = event::PairStarted::whole;
    int pieceB = event::PairStarted::whole;
    const PieceSurface* surfaceA = nullptr; ///< Null if none of it is hidden.
    const PieceSurface* surfaceB = nullptr;
};

/// The verdict of the separating axis test.
struct Separation {
    double gap = 0; ///< Negative when the shapes overlap: minus the depth.
    Vec2 normal{};  ///< From a to b.
    event::AxisSource source = event::AxisSource::Centres;
    std::size_t feature = 0; ///< Which edge or corner gave the axis.
    int axesTested = 0;
};

/// Two convex shapes are apart exactly when their shadows are apart on some axis, and only a few
/// axes need trying. The search stops at the first gap wider than `margin`; only `gap` has a
/// meaning then. Otherwise the result is the axis of least overlap: the shortest way out.
Separation separate(const ShapePair& shapes, double margin);

/// The same test, on one unit axis of the caller's choosing.
event::AxisTested testAxis(const ShapePair& shapes, Vec2 axis);

} // namespace impulselab
