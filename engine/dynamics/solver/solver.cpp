#include "engine/dynamics/solver/solver.h"

#include "engine/dynamics/solver/active_set.h"

#include <limits>
#include <map>

namespace impulselab {
namespace {

/// Iterating has stalled if this many iterations do not shrink the error threefold.
constexpr int iterationsBetweenChecks = 4;

/// Firm rows magnify rounding. Solving again for what is left removes it.
constexpr int mostRefinements = 6;

/// In times the island's mass. Under that mass, a rod gives way at 10⁻⁹ of the speed that it stops.
constexpr double jointFirmness = 1e9;

} // namespace

Solver::Solver(const Pass& pass, SolverBodies& bodies, std::span<ContactRows> contacts,
               std::span<JointRows> joints)
    : pass_(pass), bodies_(bodies), contacts_(contacts), joints_(joints) {
    jointRows_.reserve(joints.size() * JointRows::mostRows);
    jointsHaveTurned();
}

void Solver::jointsHaveTurned() {
    jointsAreFactorised_.reset();
    jointSolves_ = 0;
    jointRows_.clear();
    for (JointRows& joint : joints_) {
        for (Row& row : joint.allRows()) {
            jointRows_.push_back(&row);
        }
    }
}

double Solver::converge(const Effort& effort) {
    double error = 0;
    double atLastCheck = 0;
    double atLastDirectSolve = std::numeric_limits<double>::infinity();
    for (int i = 1; i <= effort.mostIterations && !pass_.island.isOverBudget(); ++i) {
        pass_.work.offerToGiveUp();
        pass_.trace(event::IterationStarted{++iterations_, pass_.duration});
        const double ofJoints = solveJoints(effort);
        error = std::max(ofJoints, solveContacts(effort, i));
        pass_.trace(event::IterationEnded{iterations_, error, effort.converged});
        if (error <= effort.converged) {
            break;
        }
        if (contacts_.empty() && jointsAreFactorised_.value_or(false)) {
            return 0;
        }
        const double haste = budget::haste(pass_.island.work);
        const double unnoticed = std::max(effort.unnoticed * haste, effort.passable);
        const bool hasStalled = i % iterationsBetweenChecks == 0 && error > atLastCheck / 3;
        if ((hasStalled && error <= unnoticed) ||
            error <= (haste > 2 ? unnoticed : effort.passable) / 10) {
            break;
        }
        // A contact alone knows nothing of the linkage behind it, so there waiting does not help.
        // And where solving at once did not help, the rows ask for more than can be had.
        const bool hasWaited = 2 * i >= effort.mostIterations || !joints_.empty();
        if (hasStalled && hasWaited && effort.contactsAtOnce && error < atLastDirectSolve / 2 &&
            i < effort.mostIterations) {
            atLastDirectSolve = error;
            solveAllAtOnce(
                std::max({effort.converged, effort.unnoticed * haste / 5, effort.passable}), error);
        }
        atLastCheck = i == 1 || i % iterationsBetweenChecks == 0 ? error : atLastCheck;
    }
    return error;
}

double Solver::solveJoints(const Effort& effort) {
    if (joints_.empty()) {
        return 0;
    }
    Island& island = pass_.island;
    if (effort.jointsAtOnce && !jointsAreFactorised_) {
        // Half as much again goes on the solves that follow.
        const std::size_t bodies = std::min(joints_.size(), island.bodies.size());
        island.work += 3 * budget::forFactorising(bodies, jointRows_.size()) / 2;
        jointsAreFactorised_ = island.ofJoints.factorise(jointRows_, bodies_);
    }
    double largest = 0;
    if (!jointsAreFactorised_.value_or(false)) {
        island.work += std::ssize(joints_);
        preloadJoints(1);
        for (JointRows& joint : joints_) {
            largest = std::max(largest, joint.solveAlone(bodies_, pass_.trace));
        }
        return largest;
    }

    std::vector<double> before;
    if (pass_.trace) {
        std::ranges::transform(jointRows_, std::back_inserter(before), &Row::impulse);
    }
    const bool isRepeat = jointSolves_ > 0; // Then the next iteration refines it.
    for (int i = 0; i < mostRefinements; ++i) {
        island.work += std::ssize(jointRows_) + 4;
        if (jointSolves_ <= effort.mostTightenings) {
            preloadJoints(jointSolves_ == 0 ? 0 : 1);
        }
        ++jointSolves_;
        const double change = island.ofJoints.solve(jointRows_, bodies_);
        largest = std::max(largest, change);
        if (isRepeat || (i > 0 && change <= std::max(effort.converged, 1e-6 * largest))) {
            break;
        }
    }
    if (pass_.trace) {
        traceJoints(before);
    }
    return largest;
}

void Solver::preloadJoints(double share) {
    for (JointRows& joint : joints_) {
        for (Row& row : joint.rows()) {
            row.preload = joint.isRigid() ? share * row.impulse : row.preload;
        }
    }
}

/// The impulses were found together. They are shown one after another, on copies of the bodies.
void Solver::traceJoints(std::span<const double> before) const {
    std::map<BodyId, SolverBody> copies;
    const auto forEachAddition = [&](const auto& visit) {
        std::size_t first = 0;
        for (JointRows& joint : joints_) {
            const auto [a, b] = joint.pair();
            SolverBody& copyA = copies.try_emplace(a, bodies_[a]).first->second;
            SolverBody& copyB = copies.try_emplace(b, bodies_[b]).first->second;
            for (std::size_t i = 0; i < joint.rows().size(); ++i) {
                const Row& row = joint.rows()[i];
                visit(joint, row, row.impulse - before[first + i], copyA, copyB);
            }
            first += joint.allRows().size();
        }
    };
    forEachAddition([](const JointRows&, const Row& row, double added, SolverBody& a,
                       SolverBody& b) { row.apply(-added, a, b); });
    forEachAddition(
        [this](const JointRows& joint, const Row& row, double added, SolverBody& a, SolverBody& b) {
            row.apply(added, a, b);
            pass_.trace(joint.justPulled(row, added, {a, b}));
        });
}

double Solver::solveContacts(const Effort& effort, int iteration) {
    // The last iterations are plain, to take back what was too much.
    const double factor = iteration + 2 <= effort.mostIterations ? effort.overRelaxation : 1;
    const bool skips = effort.skipsUndisturbed && joints_.empty();
    std::vector<int>& disturbedIn = pass_.work.disturbedIn;
    if (skips && iteration == 1) {
        for (const BodyId id : pass_.island.bodies) {
            disturbedIn[id] = 0;
        }
    }
    double largest = 0;
    for (ContactRows& contact : contacts_) {
        const auto [a, b] = contact.pair();
        if (skips && std::max(disturbedIn[a], disturbedIn[b]) < iteration - 1) {
            continue;
        }
        const double change = contact.solve(bodies_, factor, pass_.trace);
        largest = std::max(largest, change);
        if (skips && change > effort.converged) {
            disturbedIn[a] = bodies_[a].inverseMass > 0 ? iteration : 0;
            disturbedIn[b] = bodies_[b].inverseMass > 0 ? iteration : 0;
        }
    }
    pass_.island.work += std::ssize(contacts_);
    return largest;
}

void Solver::solveAllAtOnce(double tolerance, double error) {
    std::vector<Velocity> before;
    for (std::size_t i = 0; pass_.trace && i < pass_.island.bodies.size(); ++i) {
        before.push_back(bodies_[pass_.island.bodies[i]].velocity);
    }
    if (!solveActiveSet(pass_, bodies_, contacts_, jointRows_, tolerance) || !pass_.trace) {
        return;
    }
    pass_.trace(event::SolvedAtOnce{static_cast<int>(contacts_.size()),
                                    static_cast<int>(joints_.size()), error});
    for (std::size_t i = 0; i < before.size(); ++i) {
        const BodyId id = pass_.island.bodies[i];
        pass_.trace(event::VelocitySolved{{id, before[i], bodies_[id].velocity}});
    }
}

double massOf(const Pass& pass) {
    double mass = 0;
    for (const BodyId id : pass.island.bodies) {
        mass += pass.world.bodies[id].mass;
    }
    return mass;
}

void makeJointsFirm(const Pass& pass) {
    if (pass.island.jointRows.empty()) {
        return;
    }
    double lightest = std::numeric_limits<double>::infinity();
    for (const JointRows& joint : pass.island.jointRows) {
        for (const Row& row : joint.rows()) {
            lightest = std::min(lightest, row.effectiveMass);
        }
    }
    const double firmness = std::min(jointFirmness * massOf(pass), mostFirmnessForMass * lightest);
    for (JointRows& joint : pass.island.jointRows) {
        for (Row& row : joint.rows()) {
            row.firmness = joint.isRigid() ? firmness : row.firmness;
        }
    }
}

void buildRigidJointRows(const Pass& pass) {
    Island& island = pass.island;
    island.jointRows.clear();
    for (const int joint : island.joints) {
        if (pass.world.joints[joint].isRigid()) {
            island.jointRows.emplace_back(pass.world, joint, pass.work.solverBodies);
        }
    }
    island.work += budget::forJoint * std::ssize(island.jointRows);
    makeJointsFirm(pass);
}

} // namespace impulselab
