#include "engine/collision/time_of_impact.h"

#include "engine/collision/hidden_contacts.h"
#include "engine/laws/motion.h"

#include <limits>

namespace impulselab {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

/// A search this long is a slow scrape. It reports the time that it reached, which is still safe.
constexpr int mostAdvances = 200;

/// Shapes that touch without hitting may sink by this share of the tolerance in one advance.
constexpr double sinkShare = 0.25;

/// One gap, and how long it is sure to stay open.
struct Closing {
    double safeTime = never;
    Touch touch{};
    double gap = 0;
    double speed = 0;
    double acceleration = 0;
};

Closing sooner(const Closing& first, const Closing& second) {
    return second.safeTime < first.safeTime ? second : first;
}

double fastestRelativeSpeed(const Path& a, const Path& b, double until) {
    return std::sqrt(
        std::max(lengthSquared(b.velocity.linear - a.velocity.linear),
                 lengthSquared(b.velocityAt(until).linear - a.velocityAt(until).linear)));
}

/// The most acceleration that turning gives a point, for each metre of its arm.
double swingOf(const Path& path, double until) {
    const double spin = path.fastestSpin(until);
    return spin * spin + std::abs(path.acceleration.angular);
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
    double dt;

    double partingSpeed(const Touch& touch) const {
        return dot(touch.normal, b.path.velocityAt(time).at(touch.point - atB.position) -
                                     a.path.velocityAt(time).at(touch.point - atA.position));
    }

    bool isImpact(const Touch& touch) const {
        return touch.gap <= tolerance.meet() && -partingSpeed(touch) > tolerance.slowestImpact(dt);
    }

    /// The most that turning can add to the acceleration with which a gap closes.
    double turningAllowance(const Manifold& manifold) const {
        const MovingShape& reference = manifold.referenceIsA ? a : b;
        const MovingShape& incident = manifold.referenceIsA ? b : a;
        const auto swing = [this](const Path& path) { return swingOf(path, until); };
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

    /// A gap that is already shut may sink a little below `deepest`, or the search would stand
    /// still. One that is opening needs no such allowance, and lands where it left.
    Closing closingOf(const Touch& touch, double deepest, double allowance) const {
        return closingOf(touch, partingSpeed(touch), deepest, allowance);
    }
    Closing closingOf(const Touch& touch, double parting, double deepest, double allowance) const {
        const bool willLand = parting > tolerance.slowestImpact(dt);
        const double floorIfShut =
            willLand ? std::min(0.0, touch.gap) : deepest - sinkShare * tolerance.touch;
        const double floor = touch.gap > tolerance.meet() ? 0 : floorIfShut;
        const double gap = touch.gap - floor;
        const double acceleration =
            allowance - dot(touch.normal, b.path.acceleration.linear - a.path.acceleration.linear);
        return {laws::timeToClose(gap, -parting, acceleration), touch, gap, -parting, acceleration};
    }

    /// A circle is nearest to one corner now, but any corner may swing across that axis first.
    Closing soonestCorner(const Manifold& manifold, const Touch& nearest, double allowance) const {
        const MovingShape& reference = manifold.referenceIsA ? a : b;
        const Transform& at = manifold.referenceIsA ? atA : atB;
        const Vec2 outward = manifold.referenceIsA ? nearest.normal : -nearest.normal;
        const double spin = reference.path.velocityAt(time).angular;
        Closing soonest = closingOf(nearest, nearest.gap, allowance);
        for (const Vec2 vertex : reference.shape.vertices()) {
            const Vec2 offset = at.rotation * (vertex - manifold.referencePoint);
            const Touch touch{nearest.point, nearest.normal,
                              nearest.gap - std::min(0.0, dot(offset, outward))};
            const double parting = partingSpeed(nearest) - dot(cross(spin, offset), outward);
            soonest = sooner(soonest, closingOf(touch, parting, nearest.gap, allowance));
        }
        return soonest;
    }

    /// Of all the incident shape's points, the one that could reach the reference first.
    Closing soonestOf(const Manifold& manifold, double deepest) const {
        const Shape& incident = (manifold.referenceIsA ? b : a).shape;
        const double allowance = turningAllowance(manifold);
        if (incident.vertices().empty()) {
            const Touch touch = manifold.measure({}, atA, atB);
            return manifold.hasFace ? closingOf(touch, touch.gap, allowance)
                                    : soonestCorner(manifold, touch, allowance);
        }
        Closing soonest;
        for (const Vec2 vertex : incident.vertices()) {
            soonest =
                sooner(soonest, closingOf(manifold.measure(vertex, atA, atB), deepest, allowance));
        }
        return soonest;
    }

    event::Advanced report(BodyPair pair, int number, const Manifold& manifold,
                           const Closing& closing) const {
        const Touch& touch = closing.touch; // Its point is on the incident shape.
        const Vec2 toReference = (manifold.referenceIsA ? -touch.gap : touch.gap) * touch.normal;
        return {pair,
                number,
                time,
                a.path.poseAt(time),
                b.path.poseAt(time),
                {touch.point, touch.point + toReference},
                closing.gap,
                closing.speed,
                closing.acceleration,
                closing.safeTime};
    }
};

PosedPair posedAt(const MovingShape& a, const MovingShape& b, double time) {
    return {a.shape, b.shape, frameOf(a.shape, a.path.poseAt(time)),
            frameOf(b.shape, b.path.poseAt(time))};
}

/// A point of another shape, as an arc sees it from its centre.
struct SeenFromArc {
    Vec2 place;
    Vec2 velocity;
    double fastest;
    double mostAcceleration;

    static SeenFromArc of(const Moment& now, const Manifold& manifold) {
        const Path& arc = (manifold.referenceIsA ? now.a : now.b).path;
        const Path& other = (manifold.referenceIsA ? now.b : now.a).path;
        const Transform& atArc = manifold.referenceIsA ? now.atA : now.atB;
        const Transform& atOther = manifold.referenceIsA ? now.atB : now.atA;
        const Vec2 arm = atOther.rotation * manifold.incidentPoints[0];
        const Vec2 place = atOther.position + arm - atArc.position;
        const double spin = arc.fastestSpin(now.until);
        const double speed = fastestRelativeSpeed(arc, other, now.until) +
                             other.fastestSpin(now.until) * length(arm);
        const double farthest = length(place) + speed * (now.until - now.time);
        return {place, other.velocityAt(now.time).at(arm) - arc.velocityAt(now.time).at(place),
                speed + spin * farthest,
                length(other.acceleration.linear - arc.acceleration.linear) +
                    swingOf(other, now.until) * length(arm) + swingOf(arc, now.until) * farthest +
                    2 * spin * speed};
    }

    /// Until it is just across the line of one end. `inwards` points along the arc from there.
    Closing crossing(Vec2 inwards, const Touch& touch, double meet) const {
        const double inside = dot(place, inwards) + meet;
        const double gap = std::abs(inside) + meet / 2;
        const double speed = -std::copysign(1.0, inside) * dot(velocity, inwards);
        return {laws::timeToClose(gap, speed, mostAcceleration), touch, gap, speed,
                mostAcceleration};
    }

    /// In a hollow even a straight path closes the gap ever faster. So this follows the square of
    /// the distance from the centre, whose acceleration has a bound.
    Closing reaching(const Manifold& manifold, const Touch& touch, double room) const {
        double gap = room;
        double speed = -dot(velocity, normalized(place));
        double acceleration = mostAcceleration;
        if (manifold.referenceRadius < 0) {
            const double limit = length(place) + room;
            gap = (limit * limit - lengthSquared(place)) / (2 * limit);
            speed = dot(velocity, place) / limit;
            acceleration += fastest * fastest / limit;
        }
        return {laws::timeToClose(gap, speed, acceleration), touch, gap, speed, acceleration};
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
    const double slowest = Tolerance::of(a.shape, b.shape).slowestImpact(dt_);
    return closingDistance(a, b, until) > std::max(gap, slowest * until);
}

std::optional<TimeOfImpact> ImpactSearch::timeOfImpact(const MovingShape& wholeA,
                                                       const MovingShape& wholeB, PiecePair pieces,
                                                       double until) {
    const Tolerance tolerance = Tolerance::of(wholeA.shape, wholeB.shape);
    const MovingShape a{wholeA.shape.pieces()[pieces.a], wholeA.path};
    const MovingShape b{wholeB.shape.pieces()[pieces.b], wholeB.path};
    double time = 0;
    for (int advance = 0; advance < mostAdvances; ++advance, ++advances_) {
        placedA_.place(a.shape, a.path.poseAt(time));
        placedB_.place(b.shape, b.path.poseAt(time));
        const ShapePair shapes{.a = placedA_,
                               .b = placedB_,
                               .surfaceA = wholeA.shape.surfaceOf(pieces.a),
                               .surfaceB = wholeB.shape.surfaceOf(pieces.b)};
        const Separation separation = separate(shapes, never);
        const Manifold manifold = findManifold(shapes, separation, tolerance.graze());
        const Moment now{a, b, placedA_.transform, placedB_.transform, time, until, tolerance, dt_};
        const Manifold exposed =
            separation.gap <= tolerance.meet()
                ? onExposedFeatures(shapes, separation, manifold, tolerance, tolerance.graze())
                : Manifold{};
        for (int i = 0; i < exposed.count; ++i) {
            const Touch touch = exposed.measurePoint(i, now.atA, now.atB);
            if (now.isImpact(touch) &&
                !exposed.curvesPast(now.atA, a.path.velocityAt(time), now.atB,
                                    b.path.velocityAt(time), tolerance.skim())) {
                return isOnSurface(posedAt(wholeA, wholeB, time), pieces, touch)
                           ? std::optional(TimeOfImpact{time, touch.point})
                           : std::nullopt;
            }
        }
        const Closing closing = now.soonestOf(manifold, separation.gap);
        if (trace_) {
            trace_(now.report(pair_, advance + 1, manifold, closing));
        }
        time += closing.safeTime;
        if (time >= until) {
            return std::nullopt;
        }
    }
    return TimeOfImpact{time, placedA_.nearestTo(placedB_.centre())};
}

std::optional<TimeOfImpact> ImpactSearch::timeOfImpactOnRing(const MovingShape& a,
                                                             const MovingShape& b, PiecePair pieces,
                                                             bool rides, double until) {
    const Tolerance tolerance = Tolerance::of(a.shape, b.shape);
    bool applied = true;
    double time = 0;
    for (int advance = 0; time < until; ++advance, ++advances_) {
        const PosedPair shapes = posedAt(a, b, time);
        const Moment now{a, b, shapes.atA, shapes.atB, time, until, tolerance, dt_};
        const auto [manifold, touch, applies] = testRing(shapes, pieces);
        if (rides ? !applies : applies && !applied && touch.gap <= tolerance.touch) {
            return TimeOfImpact{time, touch.point, event::CutFor::EndOfArc};
        }
        if ((!rides && applies && now.isImpact(touch)) || advance == mostAdvances) {
            return TimeOfImpact{time, touch.point};
        }
        applied = applies;

        const SeenFromArc point = SeenFromArc::of(now, manifold);
        Closing closing;
        if (!rides && applies) {
            closing = point.reaching(manifold, touch,
                                     touch.gap > tolerance.meet() ? touch.gap
                                                                  : sinkShare * tolerance.touch);
        }
        if (const Ring& ring = shapes.arc().ring(); !ring.isWhole()) {
            for (const auto& [angle, sense] :
                 {std::pair(ring.from, 1.0), std::pair(ring.from + ring.sweep, -1.0)}) {
                const Vec2 along = shapes.atArc().rotation * Mat22::rotation(angle).column2;
                closing = sooner(closing, point.crossing(sense * along, touch, tolerance.meet()));
            }
        }
        if (trace_) {
            trace_(now.report(pair_, advance + 1, manifold, closing));
        }
        time += closing.safeTime;
    }
    return std::nullopt;
}

std::optional<TimeOfImpact> ImpactSearch::landing(const MovingShape& a, const MovingShape& b,
                                                  const Manifold& manifold, int point,
                                                  double until) {
    const Tolerance tolerance = Tolerance::of(a.shape, b.shape);
    double time = 0;
    for (int advance = 0; time < until; ++advance, ++advances_) {
        const Moment now{a,
                         b,
                         Transform::of(a.path.poseAt(time)),
                         Transform::of(b.path.poseAt(time)),
                         time,
                         until,
                         tolerance,
                         dt_};
        const Touch touch = manifold.measurePoint(point, now.atA, now.atB);
        if (now.isImpact(touch) || advance == mostAdvances) {
            return TimeOfImpact{time, touch.point};
        }
        const Closing closing = now.closingOf(touch, touch.gap, now.turningAllowance(manifold));
        if (trace_) {
            trace_(now.report(pair_, advance + 1, manifold, closing));
        }
        time += closing.safeTime;
    }
    return std::nullopt;
}

} // namespace impulselab
