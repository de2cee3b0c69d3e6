#pragma once

#include "engine/playback/expression.h"
#include "engine/playback/playback.h"

namespace impulselab {

struct Breakpoint {
    enum class Kind : std::uint8_t { AtPhase, BoxesOverlap, Touch, CellSplits, Crosses };

    Kind kind = Kind::AtPhase;
    Phase phase = Phase::Bounds;
    BodyPair bodies{}; ///< In either order; noBody stands for any.
    std::optional<Expression> quantity{};
    double value = 0;

    /// A crossing is no event: it is seen between steps.
    bool matches(const Event& event) const;
};

/// Plays at most one step, and returns the index of the breakpoint that stopped it, if one did.
std::optional<std::size_t> advanceToBreakpoint(Playback& playback,
                                               std::span<const Breakpoint> breakpoints);

} // namespace impulselab
