// What a joint's rows report.

#include "engine/dynamics/constraints/joint_rows.h"

namespace impulselab {

event::Push JointRows::justApplied(const Row& row, double amount, const SolverPair& both) const {
    // A slider pushes b where a is on the rail, so b's arm reaches as far along that as its lever.
    const double beyond = row.leverB - cross(motion_.armB, row.direction);
    const bool isOnRail = row.direction != Vec2{} && std::abs(beyond) > Tolerance{}.meet();
    const Vec2 along =
        isOnRail ? -beyond / lengthSquared(row.direction) * perpendicular(row.direction) : Vec2{};
    return row.justApplied(amount, {anchors().from, anchors().to + along}, motion_.armA,
                           motion_.armB + along, both);
}

event::JointTurned JointRows::justTurned(const Row& row, double amount, const SolverPair& both,
                                         double time) const {
    Row anticlockwise = row;
    anticlockwise.leverA = anticlockwise.leverB = 1;
    const event::Push push = justApplied(anticlockwise, row.leverB * amount, both);
    const Task& task = taskOf(row);
    if (task.role == Role::Motor) {
        return {push, joint_, event::TurnedBy::Motor, task.allowed.max / time, time};
    }
    return {push, joint_, task.role == Role::Stop ? event::TurnedBy::Limit : event::TurnedBy::Lock};
}

Event JointRows::justSolved(const Row& row, double added, const SolverPair& both,
                            double time) const {
    if (onlyTurns(row)) {
        return justTurned(row, added, both, time);
    }
    // A turning rod's mean direction is a little shorter than 1. The event has a unit direction.
    const double scale = row.skew == Vec2{} ? length(row.direction) : 1;
    Row unit = row;
    unit.direction = row.direction / scale;
    for (double* value : {&unit.leverA, &unit.leverB, &unit.startSpeed, &unit.targetSpeed}) {
        *value /= scale;
    }
    unit.effectiveMass *= scale * scale;
    return event::JointPulled{justApplied(unit, scale * added, both), joint_, scale * row.impulse,
                              taskOf(row).rule};
}

event::JointMended JointRows::describeDrift(const WorldState& world) const {
    const Joint& joint = world.joints[joint_];
    const bool isDistance = joint.kind != JointKind::Pulley && joint.kind != JointKind::Slider &&
                            joint.kind != JointKind::Weld && !joint.limits;
    return {pair_, joint_, anchors(), joint.length, isDistance ? 0 : drift()};
}

} // namespace impulselab
