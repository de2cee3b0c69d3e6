// The forces that a joint gave its bodies, which follow from its rows.

#include "engine/dynamics/constraints/joint_model.h"

namespace impulselab {
namespace {

/// The sum of its rows, each times its force. The levers are about the anchors.
Jacobian loadOf(const WorldState& world, const Joint& joint) {
    const JointModel& model = modelOf(joint.kind);
    const JointPlace place = JointPlace::of(world, joint);
    Jacobian sum;
    for (int slot = 0; slot < model.slotCount(); ++slot) {
        if (const double force = forceIn(joint, slot); force != 0) {
            const Jacobian row = model.jacobianOf(joint, slot, {place, place});
            sum.direction += force * row.direction;
            sum.skew += force * row.skew;
            sum.leverA += force * row.leverA;
        }
    }
    return sum;
}

} // namespace

Vec2 WorldState::forceOnB(const Joint& joint) const {
    return loadOf(*this, joint).direction;
}

Vec2 WorldState::forceOnA(const Joint& joint) const {
    const Jacobian load = loadOf(*this, joint);
    return -(load.direction + load.skew);
}

double WorldState::torqueOnA(const Joint& joint) const {
    return -loadOf(*this, joint).leverA;
}

} // namespace impulselab
