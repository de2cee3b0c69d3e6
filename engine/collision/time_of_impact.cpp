#include "engine/collision/time_of_impact.h"

#include <limits>

namespace impulselab {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

/// A search this long is a slow scrape. It reports the time that it reached, which is still safe.
constexpr int mostAdvances = 200;

/// Shapes that touch without hitting may sink by this share of the tolerance in one advance.
constexpr double sinkShare = 0.25;

/// The first time at which distance + speed·t + acceleration·t²/2 comes down to 0.
double timeToClose(double distance, double speed, double acceleration) {
    const double discriminant = speed * speed - 2 * acceleration * distance;
    if (discriminant < 0 || (speed >= 0 && acceleration >= 0)) {
        return never;
    }
    // Two forms of one root; each avoids subtracting nearly equal numbers.
    const double root = std::sqrt(discriminant);
    return speed < 0 ? 2 * distance / (root - speed) : (speed + root) / -acceleration;
}

double fastestRelativeSpeed(const Path& a, const Path& b, double until) {
    return std::sqrt(
        std::max(lengthSquared(b.velocity.linear - a.velocity.linear),
                 lengthSquared(b.velocityAt(until).linear - a.velocityAt(until).linear)));
}

/// Two moving shapes, frozen at one time.
struct Moment {
    const MovingShape& a;
    const MovingShape& b;
    Transform atA;
    Transform atB;
    double time;
    double until;
    Tolerance tolerance;

    double partingSpeed(const Touch& touch) const {
        return dot(touch.normal, b.path.velocityAt(time).at(touch.point - atB.position) -
                                     a.path.velocityAt(time).at(touch.point - atA.position));
    }

    bool isImpact(const Touch& touch, double dt) const {
        return touch.gap <= tolerance.meet() &&
               -partingSpeed(touch) > sinkShare * tolerance.creepSpeed(dt);
    }

    /// The most that turning can add to the acceleration with which a gap closes.
    double turningAllowance(const Manifold& manifold) const {
        const MovingShape& reference = manifold.referenceIsA ? a : b;
        const MovingShape& incident = manifold.referenceIsA ? b : a;
        const auto swing = [this](const Path& path) {
            const double spin = path.fastestSpin(until);
            return spin * spin + std::abs(path.acceleration.angular);
        };
        const double reach = incident.shape.cornerReach();
        const double ofPoint = swing(incident.path) * reach;
        if (!manifold.hasFace) {
            return ofPoint + swing(reference.path) * reference.shape.cornerReach();
        }
        // Seen from a turning face, the point has centrifugal and Coriolis accelerations too.
        const double spin = reference.path.fastestSpin(until);
        const double speed = fastestRelativeSpeed(a.path, b.path, until);
        const double distance =
            length(atB.position - atA.position) + reach + speed * (until - time);
        const double acceleration = length(b.path.acceleration.linear - a.path.acceleration.linear);
        return ofPoint + swing(reference.path) * distance +
               2 * spin * (speed + incident.path.fastestSpin(until) * reach) +
               acceleration * std::min(2.0, spin * (until - time));
    }

    /// How long this gap is sure to stay open. One that is already shut may sink a little below
    /// `deepest`, or the search would stand still.
    double safeTime(const Touch& touch, double deepest, double allowance) const {
        return safeTime(touch, partingSpeed(touch), deepest, allowance);
    }
    double safeTime(const Touch& touch, double parting, double deepest, double allowance) const {
        const double floor =
            touch.gap > tolerance.meet() ? 0 : deepest - sinkShare * tolerance.touch;
        const double acceleration =
            dot(touch.normal, b.path.acceleration.linear - a.path.acceleration.linear);
        return timeToClose(touch.gap - floor, parting, acceleration - allowance);
    }

    /// A circle is nearest to one corner now, but any corner may swing across that axis first.
    double safeTimeOfCorners(const Manifold& manifold, const Touch& nearest,
                             double allowance) const {
        const MovingShape& reference = manifold.referenceIsA ? a : b;
        const Transform& at = manifold.referenceIsA ? atA : atB;
        const Vec2 outward = manifold.referenceIsA ? nearest.normal : -nearest.normal;
        const double spin = reference.path.velocityAt(time).angular;
        double safe = safeTime(nearest, nearest.gap, allowance);
        for (const Vec2 vertex : reference.shape.vertices()) {
            const Vec2 offset = at.rotation * (vertex - manifold.referencePoint);
            const Touch touch{
                {}, nearest.normal, nearest.gap - std::min(0.0, dot(offset, outward))};
            const double parting = partingSpeed(nearest) - dot(cross(spin, offset), outward);
            safe = std::min(safe, safeTime(touch, parting, nearest.gap, allowance));
        }
        return safe;
    }

    /// How long all of the incident shape is sure to stay outside the reference.
    double safeTime(const Manifold& manifold, double deepest) const {
        const Shape& incident = (manifold.referenceIsA ? b : a).shape;
        const double allowance = turningAllowance(manifold);
        if (incident.vertices().empty()) {
            const Touch touch = manifold.measure({}, atA, atB);
            return manifold.hasFace ? safeTime(touch, touch.gap, allowance)
                                    : safeTimeOfCorners(manifold, touch, allowance);
        }
        double safe = never;
        for (const Vec2 vertex : incident.vertices()) {
            safe = std::min(safe, safeTime(manifold.measure(vertex, atA, atB), deepest, allowance));
        }
        return safe;
    }
};

} // namespace

double closingDistance(const MovingShape& a, const MovingShape& b, double until) {
    return until * (fastestRelativeSpeed(a.path, b.path, until) +
                    a.path.fastestSpin(until) * a.shape.cornerReach() +
                    b.path.fastestSpin(until) * b.shape.cornerReach());
}

bool ImpactSearch::canClose(double gap, const MovingShape& a, const MovingShape& b,
                            double until) const {
    const double slowest = sinkShare * Tolerance::of(a.shape, b.shape).creepSpeed(dt_);
    return closingDistance(a, b, until) > std::max(gap, slowest * until);
}

std::optional<Meeting> ImpactSearch::firstMeeting(const MovingShape& a, const MovingShape& b,
                                                  double until) {
    const Tolerance tolerance = Tolerance::of(a.shape, b.shape);
    double time = 0;
    for (int advance = 0; advance < mostAdvances; ++advance, ++advances_) {
        placedA_.place(a.shape, a.path.poseAt(time));
        placedB_.place(b.shape, b.path.poseAt(time));
        const ShapePair shapes{placedA_, placedB_};
        const Separation separation = separate(shapes, never);
        const Manifold manifold = findManifold(shapes, separation, tolerance.graze());
        const Moment now{a, b, placedA_.transform, placedB_.transform, time, until, tolerance};
        for (int i = 0; i < manifold.count; ++i) {
            const Touch touch = manifold.measurePoint(i, now.atA, now.atB);
            if (now.isImpact(touch, dt_)) {
                return Meeting{time, touch.point};
            }
        }
        time += now.safeTime(manifold, separation.gap);
        if (time >= until) {
            return std::nullopt;
        }
    }
    return Meeting{time, placedA_.nearestTo(placedB_.centre())};
}

std::optional<Meeting> ImpactSearch::landing(const MovingShape& a, const MovingShape& b,
                                             const Manifold& manifold, int point, double until) {
    const Tolerance tolerance = Tolerance::of(a.shape, b.shape);
    double time = 0;
    for (int advance = 0; time < until; ++advance, ++advances_) {
        const Moment now{a,
                         b,
                         Transform::of(a.path.poseAt(time)),
                         Transform::of(b.path.poseAt(time)),
                         time,
                         until,
                         tolerance};
        const Touch touch = manifold.measurePoint(point, now.atA, now.atB);
        if (now.isImpact(touch, dt_) || advance == mostAdvances) {
            return Meeting{time, touch.point};
        }
        time += now.safeTime(touch, touch.gap, now.turningAllowance(manifold));
    }
    return std::nullopt;
}

} // namespace impulselab
