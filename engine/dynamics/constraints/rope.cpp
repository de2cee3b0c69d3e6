// A rope is a rod that can only pull.

#include "engine/dynamics/constraints/joint_model.h"

namespace impulselab {
namespace {

class Rope : public JointModel {
public:
    Role roleOf(const Joint& /*joint*/, int /*slot*/) const override { return Role::Stop; }
};

} // namespace

const JointModel& ropeModel() {
    static const Rope rope;
    return rope;
}

} // namespace impulselab
