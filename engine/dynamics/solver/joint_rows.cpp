#include "engine/dynamics/solver/joint_rows.h"

namespace impulselab {
namespace {

/// The arm for which turn × arm is exactly the chord that the arm's tip moves along.
Vec2 armAtMidpoint(Vec2 arm, double turn) {
    const double half = turn / 2;
    return (half == 0 ? 1 : std::sin(half) / half) * (Mat22::rotation(half) * arm);
}

} // namespace

JointRows::JointRows(const WorldState& world, int joint, const Movers& movers)
    : joint_(joint), count_(world.joints[joint].kind == JointKind::Hinge ? 2 : 1),
      anchors_(world.anchorsOf(world.joints[joint])) {
    const BodyPair ends = world.joints[joint].pair;
    const Vec2 span = anchors_.to - anchors_.from;
    rows_[0].pair = rows_[1].pair = ends;
    stretch_ = count_ == 2 ? span : Vec2{length(span) - world.joints[joint].length, 0};
    aim(anchors_.from - world.poseOf(ends.a).position, anchors_.to - world.poseOf(ends.b).position,
        normalized(span), movers);
    for (Row& row : rows()) {
        row.startSpeed = row.speed(world);
    }
}

void JointRows::aim(Vec2 armA, Vec2 armB, Vec2 axis, const Movers& movers) {
    rows_[0].aim(armA, armB, count_ == 2 ? Vec2{1, 0} : axis, movers);
    rows_[1].aim(armA, armB, {0, 1}, movers);
}

void JointRows::aimAtMidpoint(const WorldState& world, double time, Movers& movers) {
    const Joint& joint = world.joints[joint_];
    const auto [a, b] = joint.pair;
    const Velocity meanA = blend(world.velocityOf(a), movers[a].velocity, 0.5);
    const Velocity meanB = blend(world.velocityOf(b), movers[b].velocity, 0.5);
    const Vec2 armA = armAtMidpoint(anchors_.from - world.poseOf(a).position, meanA.angular * time);
    const Vec2 armB = armAtMidpoint(anchors_.to - world.poseOf(b).position, meanB.angular * time);
    const Vec2 before = anchors_.to - anchors_.from;
    const Vec2 after = before + time * (meanB.at(armB) - meanA.at(armA));
    const double lengths = length(before) + length(after);

    // The impulse so far is taken back, and given again along the new direction.
    for (const Row& row : rows()) {
        row.apply(-row.impulse, movers);
    }
    aim(armA, armB, lengths > 0 ? (before + after) / lengths : Vec2{1, 0}, movers);
    for (Row& row : rows()) {
        row.apply(row.impulse, movers);
        row.startSpeed = row.speed(world);
        row.targetSpeed = -row.startSpeed;
    }
    if (joint.kind == JointKind::Spring) {
        // impulse = −time · (stiffness · mean stretch + damping · mean speed), solved for the
        // speed.
        softness_ = 2 / (time * (joint.stiffness * time / 2 + joint.damping));
        rows_[0].targetSpeed -= softness_ * time * joint.stiffness * stretch_.x;
    }
}

double JointRows::solve(Movers& movers, Trace trace) {
    const Row& first = rows_[0];
    const Row& second = rows_[1];
    const Vec2 lacking{first.targetSpeed - first.speed(movers) - softness_ * first.impulse,
                       second.targetSpeed - second.speed(movers)};
    const double across = first.responseTo(second, movers);
    const Mat22 response{{first.responseTo(first, movers) + softness_, across},
                         {across, second.responseTo(second, movers)}};
    if (response.column1.x == 0) {
        return 0; // Both ends are static.
    }
    const Vec2 needed =
        count_ == 2 ? response.solve(lacking) : Vec2{lacking.x / response.column1.x, 0};

    double largest = 0;
    for (std::size_t i = 0; i < count_; ++i) {
        Row& row = rows_[i];
        const double added = row.raiseTo(row.impulse + (i == 0 ? needed.x : needed.y), movers);
        largest = std::max(largest, row.speedChangeFrom(added));
        if (trace) {
            trace(
                event::JointPulled{row.justApplied(added, anchors_, movers), joint_, row.impulse});
        }
    }
    return largest;
}

} // namespace impulselab
