#pragma once

#include "engine/collision/time_of_impact.h"
#include "engine/dynamics/pass.h"

namespace impulselab {

/// The three integrators differ in one number: how much the velocity at the end of the pass counts,
/// against the one at its start, when a body moves.
constexpr double endWeightOf(Integrator integrator) {
    switch (integrator) {
    case Integrator::ExplicitEuler:
        return 0;
    case Integrator::SemiImplicitEuler:
        return 1;
    case Integrator::Verlet:
        break;
    }
    return 0.5;
}

struct ForeseenImpact {
    BodyPair pair;
    Meeting meeting;
};

/// Looks along the paths that the solver has set the bodies on, for the impacts to come.
class Lookahead {
public:
    explicit Lookahead(Pass& pass);

    /// A body that was struck can leave the box that `bounds` gave it, and reach new neighbours.
    void addPairsOfStrayBodies();

    std::optional<ForeseenImpact> firstImpact();

    /// For a pass that may not be cut. Shortens work.moveTimes for each body that would enter a
    /// static one or cross a moving one, and returns whether any impact lies in the pass at all.
    bool stopBeforeCrossings();

private:
    MovingShape movingShape(BodyId id) const;
    std::optional<Meeting> meetingOf(const Candidate& candidate, double until);

    Pass& pass_;
    ImpactSearch search_;
};

} // namespace impulselab
