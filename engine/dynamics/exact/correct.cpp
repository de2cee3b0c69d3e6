// Correct: what overlap is left is pushed out by moving the bodies, never by giving them speed.
//
// It is the solver's own problem over again, with each body's "velocity" standing for a shift.

#include "engine/dynamics/common/shifts.h"
#include "engine/dynamics/exact/creep.h"
#include "engine/dynamics/exact/solver.h"

namespace impulselab {
namespace {

/// A point that the solver did not hold may have moved far from the feature that it was measured
/// against, so it counts only if it was already too deep.
bool isWatched(const Contact& contact, int i) {
    return i < contact.count() &&
           (contact.points[i].isActive || -contact.points[i].touch.gap > contact.slop);
}

bool hasOverlap(const ExactPass& pass, const Contact& contact) {
    const auto isTooDeep = [&](int i) {
        return isWatched(contact, i) && -measureNow(pass, contact, i).gap > contact.slop;
    };
    return isTooDeep(0) || isTooDeep(1);
}

bool hasComeApart(const ExactPass& pass, int index) {
    const Joint& joint = pass.world.joints[index];
    return joint.isRigid() &&
           JointRows(pass.world, index, pass.work.solverBodies, RowsFor::Instant).drift() >
               jointSlop;
}

/// Returns how many of the points are too deep. The others get rows so as not to be pushed in.
int addContactRows(ExactPass& pass, int index) {
    const Contact& contact = pass.island.contacts[index];
    const auto [a, b] = contact.pair;
    const SolverBodies& bodies = pass.work.solverBodies;
    ContactRows& rows = pass.exact.contactRows.emplace_back(contact, index);
    rows.setFriction(0);
    int tooDeep = 0;
    for (int i = 0; i < contact.count(); ++i) {
        if (!isWatched(contact, i)) {
            continue;
        }
        const Touch touch = measureNow(pass, contact, i);
        const double excess = -touch.gap - (contact.slop - contact.tolerance.touch / 2);
        Row& row =
            rows.add(i, touch, pass.world.poseOf(a).position, pass.world.poseOf(b).position, bodies)
                .normal;
        row.targetSpeed = excess > 0 ? exactTuning.shareCorrected * excess : excess;
        if (-touch.gap > contact.slop) {
            ++tooDeep;
            pass.trace(event::OverlapPushed{
                contact.pair, touch.point, touch.normal, -touch.gap, row.targetSpeed,
                laws::shareOfPush(bodies[a].inverseMass, bodies[b].inverseMass),
                bodies[a].inverseMass, bodies[b].inverseMass});
        }
    }
    return tooDeep;
}

/// Returns how many overlaps and joints are at fault.
int buildCorrectingRows(ExactPass& pass) {
    Island& island = pass.island;
    int faults = 0;
    pass.exact.contactRows.clear();
    for (int index = 0; index < std::ssize(island.contacts); ++index) {
        if (isWatched(island.contacts[index], 0) || isWatched(island.contacts[index], 1)) {
            faults += addContactRows(pass, index);
        }
    }
    buildRigidJointRows(pass, RowsFor::Instant);
    for (JointRows& rows : island.jointRows) {
        for (Row& row : rows.rows()) {
            row.targetSpeed = -rows.taskOf(row).stretch;
            row.stiffness *= exactTuning.jointSoftening;
        }
        if (rows.drift() > jointSlop) {
            pass.trace(rows.describeDrift(pass.world));
            ++faults;
        }
    }
    return faults;
}

void findShifts(ExactPass& pass) {
    Island& island = pass.island;
    const Tolerance tolerance = finestTolerance(island.contacts);
    const StoppingRule stop{.converged = exactTuning.correctedShare * tolerance.meet(),
                            .stalled = exactTuning.correctedShare * tolerance.touch,
                            .mostIterations = exactTuning.mostCorrectingIterations,
                            .mostTightenings = 0};
    Solver solver(pass.untraced(), pass.work.solverBodies, pass.exact.contactRows,
                  island.jointRows);
    solver.converge(stop);
    if (!island.jointRows.empty()) {
        // Light links would sooner fold than haul a heavy body in, unless their tension guides
        // them.
        for (JointRows& joint : island.jointRows) {
            joint.addDampingStiffness(pass.world, 1, pass.work.solverBodies);
        }
        solver.joints().jointsHaveTurned();
        solver.converge(stop);
    }
}

/// Returns how many bodies it moved.
int applyShifts(ExactPass& pass) {
    // A linkage has one limit for all of its bodies, or it would be pulled apart.
    double turn = exactTuning.largestCorrectingTurn;
    for (const BodyId id : pass.island.bodies) {
        turn = std::max(turn, std::abs(pass.work.solverBodies[id].velocity.angular));
    }
    const double share = pass.island.joints.empty() ? 1 : exactTuning.largestCorrectingTurn / turn;
    const bool isNearSomething =
        !pass.island.contacts.empty() || pass.island.members.size() > pass.island.bodies.size();
    int shifted = 0;
    for (const BodyId id : pass.island.bodies) {
        Velocity by = blend({}, pass.work.solverBodies[id].velocity, share);
        if (by == Velocity{}) {
            continue;
        }
        const double safe = safeDistance(pass.world.bodies[id]);
        if (isNearSomething && length(by.linear) > safe) {
            by.linear = safe * normalized(by.linear);
        }
        by.angular = std::clamp(by.angular, -exactTuning.largestCorrectingTurn,
                                exactTuning.largestCorrectingTurn);
        shift(pass, id, by);
        if (!isNearSomething) {
            // If that took it to something, the island is run again with that in it.
            const PlacedShape now(pass.world.bodies[id].shape, pass.world.bodies[id].pose);
            pass.work.reach[id] = merged(pass.work.reach[id], now.bounds());
        }
        ++shifted;
    }
    return shifted;
}

} // namespace

void correctPositions(ExactPass& pass) {
    const WorldState& world = pass.world;
    Island& island = pass.island;
    if (island.candidates.empty() && island.joints.empty()) {
        return;
    }
    const double springEnergy = island.springEnergy(world);
    for (const BodyId id : island.bodies) {
        pass.work.transforms[id] = frameOf(world.bodies[id].shape, world.bodies[id].pose);
    }

    if (std::ranges::any_of(island.contacts,
                            [&](const Contact& contact) { return hasOverlap(pass, contact); }) ||
        std::ranges::any_of(island.joints, [&](int joint) { return hasComeApart(pass, joint); })) {
        pass.work.solverBodies.load(world, island.bodies);
        for (const BodyId id : island.bodies) {
            pass.work.solverBodies[id].velocity = {};
        }
        for (const BodyId id : island.driven) {
            pass.work.solverBodies[id].velocity = {};
        }
        const int faults = buildCorrectingRows(pass);
        findShifts(pass);
        pass.report(applyShifts(pass), faults);
    }
    measureCreep(pass);
    island.ledger.correctionError += island.springEnergy(world) - springEnergy;
}

} // namespace impulselab
