#pragma once

#include "engine/dynamics/common/pass.h"

namespace impulselab {

/// Drag over one pass. It slows what a body had at the start, and what it gains on the way.
struct DragFactors {
    double ofStart = 1;
    double ofGain = 1;

    static DragFactors of(double drag, double time) {
        const double decay = drag * time;
        return decay > 0 ? DragFactors{std::exp(-decay), -std::expm1(-decay) / decay}
                         : DragFactors{};
    }
};

/// Gives work.solverBodies the velocities that gravity, drag and steady forces lead to.
void accelerateBodies(Pass& pass);

/// Applies each spring among island.jointRows as a force, from its stretch at the start of the
/// pass. Returns how many springs there were.
int pullSprings(Pass& pass);

} // namespace impulselab
