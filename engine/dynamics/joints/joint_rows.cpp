#include "engine/dynamics/joints/joint_rows.h"

namespace impulselab {
namespace {

/// The arm for which turn × arm is exactly the chord that the arm's tip moves along.
Vec2 armAtMidpoint(Vec2 arm, double turn) {
    const double half = turn / 2;
    return half == 0 || arm == Vec2{} ? arm : std::sin(half) / half * (Mat22::rotation(half) * arm);
}

} // namespace

JointRows::JointRows(const WorldState& world, int joint, const SolverBodies& bodies)
    : model_(&modelOf(world.joints[joint].kind)), joint_(joint),
      isRigid_(world.joints[joint].isRigid()), count_(model_->rowCount()),
      anchors_(world.anchorsOf(world.joints[joint])),
      stretch_(model_->stretchOf(world.joints[joint], anchors_.to - anchors_.from)),
      armA_(anchors_.from - world.poseOf(world.joints[joint].pair.a).position),
      armB_(anchors_.to - world.poseOf(world.joints[joint].pair.b).position),
      length_(length(anchors_.to - anchors_.from)) {
    for (Row& row : rows_) {
        row.pair = world.joints[joint].pair;
    }
    aim(normalized(anchors_.to - anchors_.from), bodies);
    for (Row& row : rows()) {
        row.startSpeed = row.speed(world);
    }
}

void JointRows::aim(Vec2 axis, const SolverBodies& bodies) {
    for (std::size_t i = 0; i < count_; ++i) {
        rows_[i].aim(armA_, armB_, model_->directionOf(i, axis), bodies);
    }
}

void JointRows::aimAtMidpoint(const WorldState& world, double time, const SolverBodies& guess,
                              SolverBodies& bodies) {
    const auto [a, b] = pair();
    const Velocity meanA = blend(world.velocityOf(a), guess[a].velocity, 0.5);
    const Velocity meanB = blend(world.velocityOf(b), guess[b].velocity, 0.5);
    armA_ = armAtMidpoint(anchors_.from - world.poseOf(a).position, meanA.angular * time);
    armB_ = armAtMidpoint(anchors_.to - world.poseOf(b).position, meanB.angular * time);
    const Vec2 before = anchors_.to - anchors_.from;
    const Vec2 after = before + time * (meanB.at(armB_) - meanA.at(armA_));
    length_ = (length(before) + length(after)) / 2;

    // The impulse so far is taken back, and given again along the new direction.
    for (const Row& row : rows()) {
        row.apply(-row.impulse, bodies);
    }
    for (Row& row : allRows().subspan(count_)) {
        row.raiseTo(0, bodies);
    }
    aim(length_ > 0 ? midpoint(before, after) / length_ : Vec2{1, 0}, bodies);
    for (Row& row : rows()) {
        row.apply(row.impulse, bodies);
        row.startSpeed = row.speed(world);
        row.targetSpeed = -row.startSpeed;
    }
    model_->soften(rows_[0], world.joints[joint_], stretch_.x, time, 0.5);
}

void JointRows::steer(double turnTime, const SolverBodies& guess, const SolverBodies& bodies) {
    Vec2 onB;
    for (const Row& row : rows()) {
        onB += row.impulse * row.direction;
    }
    steeringCount_ = 0;
    const auto add = [&](Vec2 direction, double leverA, double leverB, double firmness) {
        Row& row = rows_[count_ + steeringCount_++];
        row = {.pair = pair(), .direction = direction, .leverA = leverA, .leverB = leverB};
        row.targetSpeed = row.speed(guess);
        row.firmness = turnTime * firmness;
    };
    if (model_->turnsWithAxis() && length_ > 0) {
        const Vec2 across = perpendicular(rows_[0].direction);
        add(across, cross(armA_, across), cross(armB_, across), -rows_[0].impulse / length_);
    }
    if (bodies[pair().a].inverseInertia > 0 && armA_ != Vec2{}) {
        add({}, 1, 0, -dot(armA_, onB));
    }
    if (bodies[pair().b].inverseInertia > 0 && armB_ != Vec2{}) {
        add({}, 0, 1, dot(armB_, onB));
    }
}

void JointRows::steerTowardsRest(double turnTime, const SolverBodies& bodies) {
    steer(turnTime, bodies, bodies);
    for (Row& row : allRows().subspan(count_)) {
        row.targetSpeed = 0;
        row.firmness = std::max(row.firmness, 0.0);
    }
}

event::JointPulled JointRows::justPulled(const Row& row, double added,
                                         const SolverPair& both) const {
    // A turning rod's mean direction is a little shorter than 1. The event has a unit direction.
    const double scale = row.direction == Vec2{} ? 1 : length(row.direction);
    Row unit = row;
    unit.direction = row.direction / scale;
    for (double* value : {&unit.leverA, &unit.leverB, &unit.startSpeed, &unit.targetSpeed}) {
        *value /= scale;
    }
    unit.effectiveMass = laws::effectiveMass(both.a.at(armA_), both.b.at(armB_), unit.direction);
    return {justApplied(unit, scale * added, both), joint_, scale * row.impulse};
}

double JointRows::solveAlone(SolverBodies& bodies, Trace trace) {
    const Row& first = rows_[0];
    const Row& second = rows_[1];
    Vec2 needed{first.lacking(bodies) / (1 + first.firmness * first.response), 0};
    if (count_ == 2) {
        const double across = first.responseTo(second, bodies);
        needed = Mat22{{first.response, across}, {across, second.response}}.solve(
            {first.targetSpeed - first.speed(bodies), second.targetSpeed - second.speed(bodies)});
    }

    double largest = 0;
    for (std::size_t i = 0; i < count_; ++i) {
        Row& row = rows_[i];
        const double added = row.raiseTo(row.impulse + (i == 0 ? needed.x : needed.y), bodies);
        largest = std::max(largest, row.speedChangeFrom(added));
        if (trace) {
            trace(justPulled(row, added, bodies.of(pair())));
        }
    }
    return largest;
}

JointRows::Strain JointRows::strainOver(const WorldState& world, double time,
                                        const SolverBodies& end) const {
    struct End {
        Vec2 travel;
        Vec2 before;
        Vec2 after;
        double turn;
    };
    const auto endAt = [&](BodyId id, Vec2 anchor) {
        const Vec2 arm = anchor - world.poseOf(id).position;
        const Velocity mean = blend(world.velocityOf(id), end[id].velocity, 0.5);
        const double turn = length(arm) > Tolerance{}.meet() ? time * mean.angular : 0;
        const Vec2 turned = turn == 0 ? arm : Mat22::rotation(turn) * arm;
        return End{time * mean.linear + (turned - arm), world.velocityOf(id).at(arm),
                   end[id].velocity.at(turned), std::abs(turn)};
    };
    const End a = endAt(pair().a, anchors_.from);
    const End b = endAt(pair().b, anchors_.to);
    const Vec2 before = anchors_.to - anchors_.from;
    const Vec2 after = before + b.travel - a.travel;
    Strain strain{0, length(model_->stretchOf(world.joints[joint_], after) - stretch_),
                  std::max(a.turn, b.turn)};
    if (!isRigid_) {
        return strain;
    }

    for (std::size_t i = 0; i < count_; ++i) {
        const double atEnds = dot(model_->directionOf(i, normalized(before)), b.before - a.before) +
                              dot(model_->directionOf(i, normalized(after)), b.after - a.after);
        strain.falseSpeed =
            std::hypot(strain.falseSpeed, atEnds - rows_[i].startSpeed - rows_[i].speed(end));
    }
    if (model_->turnsWithAxis() && length_ > Tolerance{}.touch) {
        strain.turn = std::max(strain.turn, length(normalized(after) - normalized(before)));
    }
    return strain;
}

} // namespace impulselab
