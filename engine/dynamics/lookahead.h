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

    /// Comes first. A body that was struck can stray from the box that `bounds` gave it, so this
    /// also adds the new neighbours that it reaches to the candidates.
    void followPaths();

    std::optional<ForeseenImpact> firstImpact();

    /// For a pass that may not be cut. Shortens work.moveTimes for each body that would enter a
    /// static one or cross a moving one, and returns whether any impact lies in the pass at all.
    bool stopBeforeCrossings();

private:
    MovingShape movingShape(BodyId id) const;
    void addPairsOfStray(BodyId id, const Aabb& grown);
    std::optional<Meeting> meetingOf(const Candidate& candidate, double until);

    Pass& pass_;
    ImpactSearch& search_;
    double growth_ = 0; ///< The most by which a box has grown in this call of followPaths().
    double earlierGrowth_ = 0;
};

} // namespace impulselab
