// Correct: what overlap is left is pushed out by moving the bodies, never by giving them speed.
//
// It is the solver's own problem over again, with each mover's "velocity" standing for a shift.

#include "engine/dynamics/budget.h"
#include "engine/dynamics/shifts.h"

namespace impulselab {
namespace {

/// All of it at once would overshoot, since the rows take turning for a straight line.
constexpr double shareRemoved = 0.5;
constexpr double largestTurn = 0.2;

/// The overlap that is left alone.
double slopOf(const Pass& pass, const Contact& contact) {
    return pass.crowd ? crowd::slop(contact.tolerance) : contact.tolerance.touch;
}

/// Returns how many of the points are too deep. The others get rows so as not to be pushed in.
int addContactRows(Pass& pass, int index) {
    const Contact& contact = pass.world.contacts[index];
    const auto [a, b] = contact.pair;
    const Movers& movers = pass.work.movers;
    ContactRows& rows = pass.work.contactRows.emplace_back(pass.world, index);
    int tooDeep = 0;
    for (int i = 0; i < contact.count(); ++i) {
        if (!contact.points[i].held) {
            continue;
        }
        const Touch touch = measureNow(pass, contact, i);
        const double excess = -touch.gap - slopOf(pass, contact) / 2;
        Row& row =
            rows.add(i, touch, pass.world.poseOf(a).position, pass.world.poseOf(b).position, movers)
                .normal;
        row.targetSpeed = excess > 0 ? shareRemoved * excess : excess;
        if (-touch.gap > slopOf(pass, contact)) {
            ++tooDeep;
            const double shareA =
                movers[a].inverseMass / (movers[a].inverseMass + movers[b].inverseMass);
            pass.trace(event::OverlapPushed{contact.pair, touch.point, touch.normal, -touch.gap,
                                            row.targetSpeed, shareA});
        }
    }
    return tooDeep;
}

/// Returns whether the joint has come apart.
bool addJointRows(Pass& pass, int joint) {
    JointRows& rows = pass.work.jointRows.emplace_back(pass.world, joint, pass.work.movers);
    rows.rows().back().targetSpeed = -rows.stretch().y;
    rows.rows().front().targetSpeed = -rows.stretch().x;
    const double error = length(rows.stretch());
    if (error <= Tolerance{}.meet()) {
        return false;
    }
    pass.trace(
        event::JointMended{rows.pair(), joint, rows.anchors(), pass.world.joints[joint].length});
    return true;
}

/// A quick look, which spares a scene at rest its rows.
bool mayHaveFaults(const Pass& pass) {
    return !pass.world.joints.empty() ||
           std::ranges::any_of(pass.world.contacts, [&](const Contact& contact) {
               const auto isTooDeep = [&](int i) {
                   return contact.points[i].held &&
                          -measureNow(pass, contact, i).gap > slopOf(pass, contact);
               };
               return isTooDeep(0) || isTooDeep(1);
           });
}

/// Returns how many overlaps and joints are at fault.
int buildRows(Pass& pass) {
    pass.work.movers.load(pass.world.bodies);
    for (BodyId id = 0; id < pass.world.bodyCount(); ++id) {
        pass.work.movers[id].velocity = {};
    }
    if (pass.crowd) {
        crowd::lightenUpperLayers(pass.world, pass.work.movers);
    }
    pass.work.contactRows.clear();
    pass.work.jointRows.clear();
    int faults = 0;
    for (int index = 0; index < std::ssize(pass.world.contacts); ++index) {
        faults += pass.world.contacts[index].isHeld() ? addContactRows(pass, index) : 0;
    }
    for (int joint = 0; joint < std::ssize(pass.world.joints); ++joint) {
        faults += pass.world.joints[joint].isRigid() && addJointRows(pass, joint) ? 1 : 0;
    }
    return faults;
}

void findShifts(Pass& pass) {
    const int most = budget::iterations(pass.work.contactRows.size() + pass.work.jointRows.size()) /
                     (pass.crowd ? 3 : 2);
    const double tolerance = pass.crowd ? pass.crowd->touch / 2 : Tolerance{}.meet() / 100;
    Movers& movers = pass.work.movers;
    Sweeps& sweeps = pass.work.sweeps;
    sweeps.start(pass.world.bodies.size(), pass.crowd ? tolerance : 0);
    double change = 1;
    for (int iteration = 0; iteration < most && change > tolerance; ++iteration) {
        change = sweeps.runAll(pass.work.jointRows, movers,
                               [&](JointRows& joint) { return joint.solve(movers, {}); });
        change =
            std::max(change, sweeps.run(pass.work.contactRows, movers, [&](ContactRows& contact) {
                return contact.solveNormals(movers);
            }));
    }
}

/// Returns how many bodies it moved.
int applyShifts(Pass& pass) {
    int shifted = 0;
    for (BodyId id = 0; id < pass.world.bodyCount(); ++id) {
        Velocity by = pass.work.movers[id].velocity;
        if (by == Velocity{}) {
            continue;
        }
        const double safe = safeDistance(pass.world.bodies[id]);
        if (pass.world.settings.continuous && length(by.linear) > safe) {
            by.linear = safe * normalized(by.linear);
        }
        by.angular = std::clamp(by.angular, -largestTurn, largestTurn);
        shift(pass, id, by);
        ++shifted;
    }
    return shifted;
}

} // namespace

void correctPositions(Pass& pass) {
    pass.trace(event::PhaseStarted{Phase::Correct});
    WorldState& world = pass.world;
    const double springEnergy = world.springEnergy();
    for (BodyId id = 0; id < world.bodyCount(); ++id) {
        pass.work.transforms[id] = frameOf(world.bodies[id].shape, world.bodies[id].pose);
    }

    const int faults =
        world.settings.positionCorrection && mayHaveFaults(pass) ? buildRows(pass) : 0;
    int shifted = 0;
    if (faults > 0) {
        findShifts(pass);
        shifted = applyShifts(pass);
    }
    if (world.settings.continuous) {
        keepOutOfStaticBodies(pass);
    }
    world.ledger.correctionError += world.springEnergy() - springEnergy;
    pass.trace(event::PhaseEnded{Phase::Correct, shifted, faults});
}

} // namespace impulselab
