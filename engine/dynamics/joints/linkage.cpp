#include "engine/dynamics/joints/linkage.h"

#include "engine/dynamics/solver/impact_round.h"

#include <limits>

namespace impulselab::linkage {
namespace {

constexpr int mostAims = 12;
constexpr double aimedSpeed = 1e-8;

// What one pass may do to a joint.
constexpr double largestJointTurn = 0.1;
constexpr double largestFalseShare = 3e-3; ///< Of the linkage's typical speed.

/// False speed is left alone while it holds less than this share of the kinetic energy.
constexpr double harmlessShare = 1e-4;

void forEachEnd(const Pass& pass, const auto& visit) {
    for (const JointRows& joint : pass.island.jointRows) {
        for (const BodyId id : {joint.pair().a, joint.pair().b}) {
            if (pass.world.isDynamic(id)) {
                visit(id, pass.world.bodies[id]);
            }
        }
    }
}

/// The most by which the answer differs from the guess that the joints were aimed by.
double errorOfGuess(const Pass& pass) {
    double largest = 0;
    forEachEnd(pass, [&](BodyId id, const Body& body) {
        const Velocity& guess = pass.work.trial[id].velocity;
        const Velocity& answer = pass.work.solverBodies[id].velocity;
        const double spin = answer.angular - guess.angular;
        const double error =
            lengthSquared(answer.linear - guess.linear) + spin * spin * body.shape.inertiaPerMass();
        largest = error < largest ? largest : error;
    });
    return std::sqrt(largest);
}

void aimByGuess(Pass& pass) {
    for (JointRows& joint : pass.island.jointRows) {
        joint.aimAtMidpoint(pass.world, pass.duration, pass.work.trial, pass.work.solverBodies);
    }
    pass.island.work += budget::forJoint * std::ssize(pass.island.jointRows);
}

void guessFromSolver(Pass& pass) {
    forEachEnd(pass,
               [&](BodyId id, const Body&) { pass.work.trial[id] = pass.work.solverBodies[id]; });
}

} // namespace

void aimAtMidpoint(Pass& pass) {
    guessFromSolver(pass);
    aimByGuess(pass);
}

void solveAtMidpoint(Pass& pass, Solver& solver, const Effort& effort) {
    // The first guess is that nothing changes, which at least fits the joints.
    pass.work.trial.load(pass.world, pass.island.bodies);
    for (int aims = 1; aims <= mostAims && !pass.island.isOverBudget(); ++aims) {
        aimByGuess(pass);
        for (JointRows& joint : pass.island.jointRows) {
            // A change of end velocity moves the middle of the pass by a quarter of its length.
            joint.steer(pass.duration / 4, pass.work.trial, pass.work.solverBodies);
        }
        solver.jointsHaveTurned();
        const double leftOver = solver.converge(effort);
        if (solver.jointsAreUnstable()) {
            break;
        }
        if (errorOfGuess(pass) <= std::max(aimedSpeed, 30 * leftOver)) {
            pass.island.aimsNeeded = aims;
            return;
        }
        guessFromSolver(pass);
    }
    pass.island.aimsNeeded = std::numeric_limits<int>::max();
}

double strainOf(const Pass& pass) {
    if (pass.island.aimsNeeded == 0) {
        return 0;
    }
    double energy = 0;
    double mass = 0;
    forEachEnd(pass, [&](BodyId id, const Body& body) {
        energy += body.kineticEnergy() + body.kineticEnergyAt(pass.work.solverBodies[id].velocity);
        mass += body.mass;
    });
    const double allowedSpeed = largestFalseShare * std::sqrt(energy / mass) + aimedSpeed;
    double strain = std::pow(pass.island.aimsNeeded / static_cast<double>(mostAims), 2);
    for (const JointRows& joint : pass.island.jointRows) {
        const auto [falseSpeed, turn] =
            joint.strainOver(pass.world, pass.duration, pass.work.solverBodies);
        strain =
            std::max({strain, falseSpeed / allowedSpeed, std::pow(turn / largestJointTurn, 2)});
    }
    return strain;
}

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
