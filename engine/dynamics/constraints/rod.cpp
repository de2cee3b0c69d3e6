// A rod keeps two anchors at one distance: a single row, along itself.

#include "engine/dynamics/constraints/joint_model.h"

namespace impulselab {

const JointModel& rodModel() {
    static const JointModel rod;
    return rod;
}

} // namespace impulselab
