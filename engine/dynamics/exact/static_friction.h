#pragma once

#include "engine/dynamics/exact/solver.h"

/// A contact that is not sliding can give more friction than one that is.
namespace impulselab {

/// Gives static friction to those of exact.contactRows that begin the pass without sliding.
void gripWhereAtRest(ExactPass& pass);

/// After a solve. A contact that static friction did not hold has broken loose, and gets kinetic
/// friction. With `mayGrip`, one whose sliding has turned round came to rest on the way, and gets
/// static friction. Returns whether any changed, so that the solver must go on.
bool reviseGrips(ExactPass& pass, bool mayGrip);

} // namespace impulselab
