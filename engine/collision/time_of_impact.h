#pragma once

#include "engine/collision/pieces.h"

#include <optional>

namespace impulselab {

/// A body's motion through a pass: a parabola, while it turns with constant acceleration.
struct Path {
    Pose start{};
    Velocity velocity{};
    Velocity acceleration{};

    Velocity velocityAt(double time) const {
        return {velocity.linear + time * acceleration.linear,
                velocity.angular + time * acceleration.angular};
    }

    Pose poseAt(double time) const { return advanced(start, velocityAt(time / 2), time); }

    double fastestSpin(double until) const {
        return std::max(std::abs(velocity.angular), std::abs(velocityAt(until).angular));
    }
};

struct MovingShape {
    const Shape& shape;
    const Path& path;
};

/// A box around everything that the shape covers up to `until`, given its box at the start.
inline Aabb sweptBounds(const Aabb& atStart, const MovingShape& moving, double until) {
    // A parabola stays inside the triangle of its two ends and the crossing of their tangents.
    const Path& path = moving.path;
    const Aabb atEnd = atStart.shifted(path.poseAt(until).position - path.start.position);
    const Aabb atCrossing = atStart.shifted(until / 2 * path.velocity.linear);
    const double turn = std::min(1.0, path.fastestSpin(until) * until);
    return merged(atStart, merged(atEnd, atCrossing)).grown(turn * moving.shape.cornerReach());
}

/// No two points of the shapes come closer to each other by more than this, up to `until`.
double closingDistance(const MovingShape& a, const MovingShape& b, double until);

struct TimeOfImpact {
    double time = 0;
    Vec2 point{};
    event::CutFor cause = event::CutFor::Impact;
};

/// Finds when two moving shapes first meet, by conservative advancement: measure the gap, work out
/// the soonest that it could close, go to that time, and measure again.
class ImpactSearch {
public:
    /// `dt` sets how slow a meeting may be and still not count: see Tolerance::creepSpeed.
    /// Advances are reported as those of `pair`.
    void begin(double dt, Trace trace = {}, BodyPair pair = {}) {
        dt_ = dt;
        trace_ = trace;
        pair_ = pair;
        advances_ = 0;
    }

    /// Since begin().
    int advances() const { return advances_; }

    /// A quick test that spares most pairs the search.
    bool canClose(double gap, const MovingShape& a, const MovingShape& b, double until) const;

    /// Of two convex pieces of the shapes.
    std::optional<TimeOfImpact> timeOfImpact(const MovingShape& a, const MovingShape& b,
                                             PiecePair pieces, double until);

    /// When a corner or a ball hits an arc's ring or comes onto it; if it `rides` on the ring
    /// already, when it runs off an end.
    std::optional<TimeOfImpact> timeOfImpactOnRing(const MovingShape& a, const MovingShape& b,
                                                   PiecePair pieces, bool rides, double until);

    /// For shapes that already lean on each other at one point: when another point comes down.
    std::optional<TimeOfImpact> landing(const MovingShape& a, const MovingShape& b,
                                        const Manifold& manifold, int point, double until);

private:
    double dt_ = 1;
    Trace trace_;
    BodyPair pair_;
    int advances_ = 0;
    PlacedShape placedA_;
    PlacedShape placedB_;
};

} // namespace impulselab
