// A spring is a rod that gives.

#include "engine/dynamics/joints/joint_model.h"

namespace impulselab {
namespace {

class Spring : public JointModel {
public:
    /// Its force is taken at the stretch and speed that it will have part-way through the pass,
    /// which depend on the answer. With an end weight of 1/2 it keeps its energy however stiff it
    /// is.
    void soften(Row& row, const Joint& joint, double stretch, double time,
                double endWeight) const override {
        row.preload = time * laws::springForce(joint.stiffness, stretch, joint.damping, 0);
        row.firmness = -time * laws::springForce(joint.stiffness, endWeight * endWeight * time,
                                                 joint.damping, endWeight);
    }
};

} // namespace

const JointModel& springModel() {
    static const Spring spring;
    return spring;
}

} // namespace impulselab
