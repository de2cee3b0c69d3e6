// Speed along a rod or a hinge, which a rigid joint cannot really have.

#include "engine/dynamics/joints/linkage.h"
#include "engine/dynamics/solver/impact_round.h"

namespace impulselab::linkage {
namespace {

/// It is left alone while it holds less than this share of the kinetic energy.
constexpr double harmlessShare = 1e-4;

} // namespace

double removeSpeedAlongJoints(Pass& pass, Removal removal) {
    SolverBodies& bodies = pass.work.solverBodies;
    buildRigidJointRows(pass);
    double fastest = 0;
    for (JointRows& joint : pass.island.jointRows) {
        pass.work.trial.copy(bodies, joint.pair());
        for (Row& row : joint.rows()) {
            row.startSpeed = row.speed(bodies);
            fastest = std::max(fastest, std::abs(row.startSpeed));
        }
    }
    if (fastest <= convergedSpeed) {
        return 0;
    }
    Solver(pass.untraced(), pass.work.trial, {}, pass.island.jointRows).converge({});

    double work = 0;
    for (const JointRows& joint : pass.island.jointRows) {
        for (const Row& row : joint.rows()) {
            work += row.work(pass.work.trial);
        }
    }
    double energy = 0;
    forEachEnd(pass, [&](BodyId, const Body& body) { energy += body.kineticEnergy() / 2; });
    if (removal == Removal::IfLarge && -work <= harmlessShare * energy) {
        return 0;
    }
    return applyJointImpulses(pass, pass.island.jointRows);
}

} // namespace impulselab::linkage
