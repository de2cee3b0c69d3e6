// A slider keeps a's anchor on a rail that is fixed in b: a row across the rail, and one that
// stops a from turning against b.

#include "engine/dynamics/constraints/joint_model.h"

namespace impulselab {
namespace {

class Slider : public JointModel {
public:
    static constexpr int turning = 1;

    int slotCount() const override { return 2; }
    int swingCount() const override { return 2; }
    bool collidesByDefault() const override { return false; }

    double stretchOf(const Joint& joint, int slot, const JointPlace& place) const override {
        return slot == turning ? twistOf(joint, place)
                               : dot(acrossRail(joint, place), place.span());
    }

    Jacobian jacobianOf(const Joint& joint, int slot, const JointMotion& motion) const override {
        if (slot == turning) {
            return turningRow;
        }
        const Vec2 before = acrossRail(joint, motion.before);
        Jacobian row = Jacobian::along(midpoint(before, acrossRail(joint, motion.after)),
                                       motion.armA, motion.armB);

        // b is pushed where a is on the rail, and not at its own anchor.
        row.leverB += cross(armAtMidpoint(before, motion.after.angleB - motion.before.angleB),
                            midpoint(motion.before.span(), motion.after.span()));
        return row;
    }

    /// The push across the rail changes with the product of a's sliding and b's turning. A product
    /// is the difference of two squares, and each of those is a swing.
    Swing swingOf(const Joint& joint, int part, const JointMotion& motion) const override {
        const double reach =
            length(motion.before.span()) + length(motion.armA) + length(motion.armB);
        const double signedReach = part == 0 ? reach : -reach;
        Jacobian row = Jacobian::along(perpendicular(jacobianOf(joint, 0, motion).direction),
                                       motion.armA, motion.armB);
        row.leverB += signedReach;
        return {row, joint.pair.b == noBody ? 0 : 2 * signedReach};
    }

private:
    static Vec2 acrossRail(const Joint& joint, const JointPlace& place) {
        return Mat22::rotation(place.angleB) * perpendicular(joint.axis);
    }
};

} // namespace

const JointModel& sliderModel() {
    static const Slider slider;
    return slider;
}

} // namespace impulselab
