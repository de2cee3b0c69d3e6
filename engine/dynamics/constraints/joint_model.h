#pragma once

#include "engine/dynamics/constraints/row.h"

namespace impulselab {

/// A joint counts as closed, or a rope as taut, while it is out by less than this.
inline constexpr double jointSlop = Tolerance{}.skim();

/// What one of a joint's rows does about its stretch.
enum class Role : std::uint8_t {
    Unused,
    Rigid,  ///< Keeps it at 0.
    Stop,   ///< Keeps it from passing 0, so it can only pull.
    Spring, ///< Pulls in proportion to it.
    Motor,  ///< Has none, and aims for a speed.
};

/// How a joint's two ends lie.
struct JointPlace {
    Segment anchors;
    double angleA = 0;
    double angleB = 0;

    static JointPlace of(const Joint& joint, const Pose& a, const Pose& b) {
        return {{Transform::of(a).toWorld(joint.anchorA), Transform::of(b).toWorld(joint.anchorB)},
                a.angle,
                b.angle};
    }
    static JointPlace of(const WorldState& world, const Joint& joint) {
        return of(joint, world.poseOf(joint.pair.a), world.poseOf(joint.pair.b));
    }

    Vec2 span() const { return anchors.to - anchors.from; }
};

/// How they move through a pass. For one instant, the two places are the same.
struct JointMotion {
    JointPlace before;
    JointPlace after;
    Vec2 armA{}; ///< From the centre of mass: see armAtMidpoint.
    Vec2 armB{};
};

/// The arm for which turn × arm is exactly the chord that the arm's tip moves along.
inline Vec2 armAtMidpoint(Vec2 arm, double turn) {
    const double half = turn / 2;
    return half == 0 || arm == Vec2{} ? arm : std::sin(half) / half * (Mat22::rotation(half) * arm);
}

/// A line that moves from `before` to `after`. Its length changes by exactly that move, taken along
/// `direction`, which is a little shorter than 1 if the line turns.
struct MeanLine {
    Vec2 direction;
    double length;

    static MeanLine of(Vec2 before, Vec2 after) {
        const double mean = (impulselab::length(before) + impulselab::length(after)) / 2;
        return {mean > 0 ? midpoint(before, after) / mean : Vec2{1, 0}, mean};
    }
};

/// The motion across a straight part of a joint, which turns that part.
struct Swing {
    Jacobian across;
    double length = 0;
};

/// What sets one kind of joint apart. Each kind has a file in this folder, and numbers its rows: a
/// row's *slot*. What is given here is a rod's.
class JointModel {
public:
    static constexpr int mostSlots = 5;

    virtual ~JointModel() = default;

    virtual int slotCount() const { return 1; }
    virtual Role roleOf(const Joint& /*joint*/, int /*slot*/) const { return Role::Rigid; }
    virtual bool collidesByDefault() const { return true; }

    /// How much longer it is than it should be; for a row that turns, by what angle.
    virtual double stretchOf(const Joint& joint, int /*slot*/, const JointPlace& place) const {
        return length(place.span()) - joint.length;
    }

    /// The row whose mean speed, times the time, is exactly the change of the stretch.
    virtual Jacobian jacobianOf(const Joint& /*joint*/, int /*slot*/,
                                const JointMotion& motion) const {
        return Jacobian::along(MeanLine::of(motion.before.span(), motion.after.span()).direction,
                               motion.armA, motion.armB);
    }

    /// Of the parts that its first row pulls along.
    virtual int swingCount() const { return 1; }
    virtual Swing swingOf(const Joint& /*joint*/, int /*part*/, const JointMotion& motion) const {
        const MeanLine line = MeanLine::of(motion.before.span(), motion.after.span());
        return {Jacobian::along(perpendicular(line.direction), motion.armA, motion.armB),
                line.length};
    }
};

/// The row that turns b anticlockwise and a clockwise, and its stretch.
inline constexpr Jacobian turningRow{{}, 1, 1};
inline double twistOf(const Joint& joint, const JointPlace& place) {
    return place.angleB - place.angleA + joint.angle;
}

/// What a row gave in the last pass. The joint may be const.
auto& forceIn(auto& joint, int slot) {
    if (slot >= 2) {
        return joint.moreForces[slot - 2];
    }
    return slot == 0 ? joint.force.x : joint.force.y;
}

const JointModel& rodModel();
const JointModel& springModel();
const JointModel& hingeModel();
const JointModel& ropeModel();
const JointModel& pulleyModel();
const JointModel& sliderModel();
const JointModel& weldModel();

inline const JointModel& modelOf(JointKind kind) {
    static constexpr std::array inOrder{rodModel,    springModel, hingeModel, ropeModel,
                                        pulleyModel, sliderModel, weldModel};
    return inOrder[static_cast<std::size_t>(kind)]();
}

/// Welded bodies cannot move against each other, so a contact between them has nothing to do.
inline bool letsBodiesCollide(const Joint& joint) {
    return joint.kind != JointKind::Weld &&
           joint.collide.value_or(modelOf(joint.kind).collidesByDefault());
}

} // namespace impulselab
