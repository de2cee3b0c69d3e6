// A hinge keeps two anchors on one spot: a row along x, and one along y. A motor and each limit
// add a row that turns.

#include "engine/dynamics/constraints/joint_model.h"

namespace impulselab {
namespace {

class Hinge : public JointModel {
public:
    enum Slot : std::uint8_t { AlongX, AlongY, Driven, LowLimit, HighLimit };

    int slotCount() const override { return 5; }
    int swingCount() const override { return 0; }
    bool collidesByDefault() const override { return false; }

    Role roleOf(const Joint& joint, int slot) const override {
        if (slot == Driven) {
            return joint.motor.torque > 0 ? Role::Motor : Role::Unused;
        }
        if (slot >= LowLimit) {
            return joint.limits ? Role::Stop : Role::Unused;
        }
        return Role::Rigid;
    }

    double stretchOf(const Joint& joint, int slot, const JointPlace& place) const override {
        if (slot >= LowLimit && joint.limits) {
            const double turnOfA = -twistOf(joint, place);
            return slot == LowLimit ? joint.limits->min - turnOfA : turnOfA - joint.limits->max;
        }
        return dot(place.span(), directionOf(slot));
    }

    Jacobian jacobianOf(const Joint& /*joint*/, int slot,
                        const JointMotion& motion) const override {
        if (slot >= Driven) {
            return slot == HighLimit ? Jacobian{{}, -1, -1} : turningRow;
        }
        return Jacobian::along(directionOf(slot), motion.armA, motion.armB);
    }

private:
    static Vec2 directionOf(int slot) {
        return {slot == AlongX ? 1.0 : 0.0, slot == AlongY ? 1.0 : 0.0};
    }
};

} // namespace

const JointModel& hingeModel() {
    static const Hinge hinge;
    return hinge;
}

} // namespace impulselab
