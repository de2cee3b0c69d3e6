#pragma once

#include "engine/dynamics/pass.h"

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

/// Enters in the ledger what friction, joints, drag and outside forces did in the pass, and keeps
/// every row's force for warm starting. A damper acted at `damperWeight` of its new speed, and the
/// rest of its old. The work along the contacts' normals is left to the caller.
void bookForces(Pass& pass, double damperWeight);

/// Reports what each contact and joint gives in all.
void traceTotals(const Pass& pass);

} // namespace impulselab
