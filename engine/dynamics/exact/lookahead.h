#pragma once

#include "engine/dynamics/exact/exact_pass.h"

/// Looking along the paths that the solver has set the bodies on.
namespace impulselab {

/// Fills work.paths. A body that was struck can leave the box that `bounds` gave it, so this also
/// adds the pairs that it reaches within its island to the candidates.
void followPaths(ExactPass& pass);

struct ForeseenImpact {
    Candidate candidate;
    double until; ///< How far ahead the search looked; 0 for a joint's meeting.
    TimeOfImpact meeting;
    PiecePair pieces{};
    const Contact* contact = nullptr;
};

/// After followPaths().
std::optional<ForeseenImpact> firstImpact(ExactPass& pass);

/// Repeats the one search that found it, for an observer.
void traceSearch(ExactPass& pass, const ForeseenImpact& impact);

/// Adds the pass, as it will really be run, to work.reach.
void extendReach(ExactPass& pass);

} // namespace impulselab
