// A pulley is a rope in two hanging parts, whose lengths add up: one row, which pulls each body
// towards its own fixed point. Two more keep an end from being drawn through that point.

#include "engine/dynamics/constraints/joint_model.h"

namespace impulselab {
namespace {

class Pulley : public JointModel {
public:
    enum Slot : std::uint8_t { Tension, StopOfA, StopOfB };

    int slotCount() const override { return 3; }
    int swingCount() const override { return 2; }
    Role roleOf(const Joint& /*joint*/, int /*slot*/) const override { return Role::Stop; }

    double stretchOf(const Joint& joint, int slot, const JointPlace& place) const override {
        const double ofA = length(place.anchors.from - joint.overA);
        const double ofB = length(place.anchors.to - joint.overB);
        if (slot == Tension) {
            return ofA + ofB - joint.length;
        }
        return joint.clearance - (slot == StopOfA ? ofA : ofB);
    }

    Jacobian jacobianOf(const Joint& joint, int slot, const JointMotion& motion) const override {
        const Vec2 outA = partOfA(joint, motion).direction;
        const Vec2 outB = partOfB(joint, motion).direction;
        if (slot == Tension) {
            return summing(outA, outB, motion);
        }
        return slot == StopOfA ? summing(-outA, {}, motion) : summing({}, -outB, motion);
    }

    Swing swingOf(const Joint& joint, int part, const JointMotion& motion) const override {
        const MeanLine line = part == 0 ? partOfA(joint, motion) : partOfB(joint, motion);
        const Vec2 across = perpendicular(line.direction);
        return {part == 0 ? summing(across, {}, motion) : summing({}, across, motion), line.length};
    }

private:
    static MeanLine partOfA(const Joint& joint, const JointMotion& motion) {
        return MeanLine::of(motion.before.anchors.from - joint.overA,
                            motion.after.anchors.from - joint.overA);
    }
    static MeanLine partOfB(const Joint& joint, const JointMotion& motion) {
        return MeanLine::of(motion.before.anchors.to - joint.overB,
                            motion.after.anchors.to - joint.overB);
    }

    /// The row whose speed is a's along one direction plus b's along another.
    static Jacobian summing(Vec2 ofA, Vec2 ofB, const JointMotion& motion) {
        return {ofB, -cross(motion.armA, ofA), cross(motion.armB, ofB), -ofA - ofB};
    }
};

} // namespace

const JointModel& pulleyModel() {
    static const Pulley pulley;
    return pulley;
}

} // namespace impulselab
