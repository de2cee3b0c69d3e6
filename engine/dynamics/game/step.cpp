// The game method: the step of a game engine. It does a fixed amount of work, and finds the contact
// forces by sequential impulses (projected Gauss–Seidel). Start reading the engine here.
//
// With `continuous` on, the narrow phase also keeps pairs that may meet within the step, and the
// solver lets them close their gap but no more. These are called speculative contacts.
//
// Each `co_yield` marks the start of a phase, so that the debugger can pause there.

#include "engine/dynamics/game/step.h"

#include "engine/dynamics/detection/detection.h"
#include "engine/dynamics/game/reports.h"

namespace impulselab::game {

Phases takeStep(Step& step) {
    const Options& options = step.options;

    co_yield Phase::Bounds;
    fitBounds(step); // Put a box (AABB) around each body.
    co_yield Phase::Broad;
    findCandidates(step); // Which boxes overlap?
    co_yield Phase::Narrow;
    findContacts(step, step.lookAhead()); // Which shapes meet?
    co_yield Phase::Impacts;
    setTargets(step); // They must part at e × their approach.

    for (int i = 0; i < options.substeps; ++i) {
        co_yield Phase::Forces;
        applyForces(step); // v += h · a, for a substep of h.
        co_yield Phase::Solve;
        solve(step); // Contacts and joints change v.
        co_yield Phase::Move;
        moveBodies(step); // x += h · v.
        if (options.overlap == Overlap::Soft) {
            relax(step);
        }
        finishSubstep(step); // Keep v, and count the energy.
    }

    if (options.overlap == Overlap::Correct) {
        co_yield Phase::Correct;
        correctPositions(step); // Shift overlapping bodies.
    }
}

namespace {

/// A contact can push but not pull, so its total impulse stays at or above 0.
inline double solveNormal(ContactConstraint& contact, SolverPair& bodies) {
    Axis& normal = contact.normal;
    const double wanted = laws::softImpulse(contact.target, normal.speed(bodies), normal.mass,
                                            normal.total, contact.softness);
    return normal.raiseTo(std::max(normal.total + wanted, 0.0), bodies);
}

/// Friction tries to stop the sliding, but its total is at most μ times the normal impulse.
inline double solveFriction(ContactConstraint& contact, SolverPair& bodies) {
    Axis& tangent = contact.tangent;
    const double toStop =
        tangent.total + laws::impulseToReach(0, tangent.speed(bodies), tangent.mass);
    return tangent.raiseTo(laws::frictionImpulse(toStop, contact.friction, contact.normal.total),
                           bodies);
}

/// Each contact point in turn, and then each joint, gets the impulse that would satisfy it if it
/// were alone.
void iterate(Step& step, auto report) {
    for (ContactConstraint& contact : step.contacts) {
        SolverPair bodies = step.work.solverBodies.of(contact.pair);
        report.normal(contact, bodies, solveNormal(contact, bodies));
        report.friction(contact, bodies, solveFriction(contact, bodies));
        step.work.solverBodies.store(contact.pair, bodies);
    }
    solveJoints(step);
}

} // namespace

/// Each impulse disturbs its neighbours, so the solver goes round several times.
void solve(Step& step) {
    prepareContacts(step); // Measure each gap, lever arm and effective mass, and choose the target.
    prepareJoints(step);
    if (step.options.warmStarting) {
        warmStartContacts(step); // Begin with the forces that were needed last time.
        warmStartJoints(step);
    }
    for (int iteration = 0; iteration < step.options.iterations; ++iteration) {
        withReport(step, [&](auto report) { iterate(step, report); });
    }
    reportTotals(step);
}

/// Soft constraints remove overlap by giving the bodies speed. Once the bodies have moved, one more
/// iteration with no such target takes that speed back.
void relax(Step& step) {
    makeContactsRigid(step);
    makeJointsRigid(step);
    withReport(step, [&](auto report) { iterate(step, report); });
}

} // namespace impulselab::game
