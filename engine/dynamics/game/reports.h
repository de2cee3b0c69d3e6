#pragma once

#include "engine/dynamics/game/step.h"

/// What the solver tells an observer. It is kept apart so that step.cpp reads as the algorithm.
namespace impulselab::game {

/// Reports the impulses of one iteration. Each call takes the impulse that was just applied.
struct Report {
    Step& step;

    void normal(const ContactConstraint& contact, const SolverPair& bodies, double impulse,
                std::source_location where = std::source_location::current()) const;
    void friction(const ContactConstraint& contact, const SolverPair& bodies, double impulse,
                  std::source_location where = std::source_location::current()) const;
};

/// Takes the place of a Report when nobody is watching, and compiles to nothing.
struct NoReport {
    static void normal(const ContactConstraint& /*contact*/, const SolverPair& /*bodies*/,
                       double /*impulse*/) {}
    static void friction(const ContactConstraint& /*contact*/, const SolverPair& /*bodies*/,
                         double /*impulse*/) {}
};

/// Runs one iteration, with the kind of report that it needs.
void withReport(Step& step, const auto& iterate,
                std::source_location where = std::source_location::current()) {
    step.work.offerToGiveUp();
    if (!step.trace || (step.contacts.empty() && step.island.jointRows.empty())) {
        iterate(NoReport{});
        return;
    }
    step.largestChange = 0;
    const bool relaxes = ++step.iteration > step.options.iterations;
    step.trace(event::IterationStarted{step.iteration, step.duration, relaxes}, where);
    iterate(Report{step});
    step.trace(event::IterationEnded{step.iteration, step.largestChange, 0}, where);
}

/// Reports what each contact and joint gives in all, and the phase's tally.
void reportTotals(Step& step, std::source_location where = std::source_location::current());

event::Push describePush(const Step& step, const ContactConstraint& contact, const Axis& axis,
                         const SolverPair& bodies, double impulse);

} // namespace impulselab::game
