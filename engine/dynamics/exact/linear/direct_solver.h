#pragma once

#include "engine/dynamics/constraints/row.h"

#include <memory>

namespace impulselab {

/// Solves many rows at once, as one system of linear equations. The unknowns are the changes of
/// velocity, so rows that repeat each other, such as the braces of a frame, simply share the load:
///
///     (mass + Σ stiffness · row · rowᵀ) · change = Σ lacking · row
class DirectSolver {
public:
    DirectSolver();
    DirectSolver(DirectSolver&& other) noexcept;
    DirectSolver& operator=(DirectSolver&& other) noexcept;
    DirectSolver(const DirectSolver&) = delete;
    DirectSolver& operator=(const DirectSolver&) = delete;
    ~DirectSolver();

    /// Needed again whenever a row's direction or stiffness changes. Returns false if the equations
    /// have no stable answer, as when a column of rods is about to buckle.
    bool factorise(std::span<Row* const> rows, const SolverBodies& bodies);

    /// Applies the impulses that the rows lack, and returns the largest change of a row's speed.
    double solve(std::span<Row* const> rows, SolverBodies& bodies);

private:
    struct System;
    std::unique_ptr<System> system_;
};

} // namespace impulselab
