// The exact method is event-driven. A pass lasts only until the next impact, or for as long as the
// joints can be followed, and then the phases run again. docs/exact-method.md has its equations.

#include "engine/dynamics/common/forces.h"
#include "engine/dynamics/detection/detection.h"
#include "engine/dynamics/exact/solver.h"
#include "engine/dynamics/exact/trial.h"

namespace impulselab {

Phases exactStep(ExactPass& pass) {
    Cap& cap = pass.exact.cap;
    while (pass.island.timeLeft > 0) {
        planPass(pass);
        co_yield Phase::Bounds;
        fitBounds(pass);
        co_yield Phase::Broad;
        findCandidates(pass);
        co_yield Phase::Narrow;
        findContacts(pass, 0);
        cap.countDetection(pass.island);
        co_yield Phase::Impacts;
        resolveImpacts(pass); // Approaching contacts bounce.
        co_yield Phase::Forces;
        applyForces(pass);
        co_yield Phase::Solve;
        solveConstraints(pass); // Contacts and joints hold.
        co_yield Phase::Move;
        driveToEndOfPass(pass);
        // Stop at the next impact, or sooner for the joints.
        while (shortenIfNeeded(pass)) {
            tryOut(pass);
        }
        if (cap.isReached()) {
            co_return; // The game method takes over here.
        }
        moveBodies(pass);
        co_yield Phase::Correct;
        correctPositions(pass);
    }
}

void applyForces(ExactPass& pass) {
    accelerateBodies(pass);
    driveToEndOfPass(pass);
    buildRigidJointRows(pass, RowsFor::Pass);
    // The springs pull with their stretch at the start. `solve` refines that to the mean stretch.
    pass.report(pullSprings(pass), std::ssize(pass.island.bodies));
}

void driveToEndOfPass(const ExactPass& pass) {
    for (const BodyId id : pass.island.driven) {
        pass.work.solverBodies[id] =
            pass.work.trial[id] = {pass.work.drivers.velocityAt(id, pass.elapsedAtEnd())};
    }
}

} // namespace impulselab
