#pragma once

#include "engine/dynamics/exact/exact_pass.h"

/// Joints that act only part of the time: ropes, limits, bumpers and elastic bands.
namespace impulselab::linkage {

/// Whether a rope has just come taut, or a hinge to its limit, while still moving on.
bool hitsStop(const ExactPass& pass);

/// Has the joints answer at once to work.solverBodies, in an impact that does not bounce.
void snapTight(ExactPass& pass);

/// After impacts: a rope whose ends were knocked together carries no load any more.
void releaseStops(ExactPass& pass);

struct JointTimeOfImpact {
    int joint;
    TimeOfImpact meeting;
};

/// Along work.paths: when the first joint comes to a stop, or a spring begins or ceases to act.
std::optional<JointTimeOfImpact> firstJointImpact(ExactPass& pass, double until);

} // namespace impulselab::linkage
