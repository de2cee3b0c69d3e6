// A spring is a rod that gives.

#include "engine/dynamics/constraints/joint_model.h"

namespace impulselab {
namespace {

class Spring : public JointModel {
public:
    Role roleOf(const Joint& /*joint*/, int /*slot*/) const override { return Role::Spring; }
};

} // namespace

const JointModel& springModel() {
    static const Spring spring;
    return spring;
}

} // namespace impulselab
