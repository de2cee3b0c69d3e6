#pragma once

#include "engine/dynamics/common/pass.h"
#include "engine/dynamics/common/phases.h"
#include "engine/dynamics/exact/cap.h"
#include "engine/dynamics/exact/contact_rows.h"
#include "engine/dynamics/exact/linear/direct_solver.h"

namespace impulselab {

/// What the exact method keeps for one island.
struct ExactState {
    Cap cap;
    double longestPass = 0;        ///< That its joints and contacts could follow so far.
    std::vector<int> failedTrials; ///< The number of the pass of each, in order.

    // The pass in hand.
    std::vector<ContactRows> contactRows;
    std::vector<int> ringRows;    ///< Those of contactRows that follow a ring exactly.
    int linearisationsNeeded = 0; ///< By `solve`, to find the directions of the joints.

    // Each keeps its ordering of the unknowns for as long as it is given the same bodies.
    DirectSolver ofJoints;
    DirectSolver ofAllRows;
};

/// A pass of the exact method. Its duration is as planned, until a trial shortens it.
struct ExactPass : Pass {
    ExactPass(const Pass& pass, ExactState& state) : Pass(pass), exact(state) {}

    ExactState& exact;
    double planned = 0;
    double longest = 0;      ///< That it could have been, if more of the step were left.
    bool isCut = false;      ///< By an impact, so that another pass follows.
    bool isFollowed = false; ///< It has been found short enough for its joints and contacts.

    ExactPass untraced() const {
        ExactPass copy = *this;
        copy.trace = {};
        return copy;
    }
};

/// Takes the island through the time that it has left, or as far as the cap allows.
Phases exactStep(ExactPass& pass);

// The phases that are the exact method's own. Each has its file in this folder.
void resolveImpacts(ExactPass& pass);
void applyForces(ExactPass& pass);
void solveConstraints(ExactPass& pass);
void moveBodies(ExactPass& pass);
void correctPositions(ExactPass& pass);

/// Gives the solver the velocities that the island's kinematic bodies have at the end of the pass.
void driveToEndOfPass(const ExactPass& pass);

} // namespace impulselab
