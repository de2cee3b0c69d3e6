// A weld is a hinge that cannot turn.

#include "engine/dynamics/constraints/joint_model.h"

namespace impulselab {
namespace {

class Weld : public JointModel {
public:
    static constexpr int turning = 2;

    int slotCount() const override { return 3; }
    int swingCount() const override { return 0; }
    bool collidesByDefault() const override { return false; }

    double stretchOf(const Joint& joint, int slot, const JointPlace& place) const override {
        return slot == turning ? twistOf(joint, place) : hingeModel().stretchOf(joint, slot, place);
    }

    Jacobian jacobianOf(const Joint& joint, int slot, const JointMotion& motion) const override {
        return slot == turning ? turningRow : hingeModel().jacobianOf(joint, slot, motion);
    }
};

} // namespace

const JointModel& weldModel() {
    static const Weld weld;
    return weld;
}

} // namespace impulselab
