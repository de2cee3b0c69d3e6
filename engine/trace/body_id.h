#pragma once

#include <algorithm>
#include <compare>

namespace impulselab {

/// A body's place in its world's list of bodies.
using BodyId = int;

/// Stands for "no body", and for the world itself at the fixed end of a joint.
inline constexpr BodyId noBody = -1;

struct BodyPair {
    BodyId a = noBody;
    BodyId b = noBody;

    constexpr bool has(BodyId body) const { return a == body || b == body; }
    friend constexpr auto operator<=>(const BodyPair&, const BodyPair&) = default;
};

/// The same two bodies with the lower id first, which is how lists of pairs keep them.
constexpr BodyPair ordered(BodyId a, BodyId b) {
    return {std::min(a, b), std::max(a, b)};
}

} // namespace impulselab
