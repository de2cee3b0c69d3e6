#pragma once

#include "engine/dynamics/pass.h"

/// The one fallback, for an island that would run over its budget: the *approximate* method. A heap
/// of bouncy balls makes endlessly many impacts, so some island always will.
///
/// It is the method of most game engines. A pass is never cut short. Bodies that are
/// about to meet have a *speculative* contact, which lets them close their gap and no more, so they
/// stop at the surface and nothing has to be lifted out again. Every part of it loses energy sooner
/// than make any.
namespace impulselab::dense {

/// A body moves by its new velocity alone, since that is the one that its contacts have limited.
inline constexpr Integrator integrator = Integrator::SemiImplicitEuler;

const Method& method();

/// One, unless it has joints. A swinging linkage loses energy in proportion to the length of a
/// pass, so it gets as many as it can afford.
int passesFor(const Island& island);

} // namespace impulselab::dense
