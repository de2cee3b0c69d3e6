#include "engine/playback/breakpoint.h"

namespace impulselab {
namespace {

bool names(BodyPair wanted, BodyPair pair) {
    return (wanted.a == noBody || pair.has(wanted.a)) && (wanted.b == noBody || pair.has(wanted.b));
}

double excessOf(const Breakpoint& breakpoint, const Playback& playback) {
    return breakpoint.quantity ? breakpoint.quantity->evaluate(playback.moment()) - breakpoint.value
                               : 0;
}

} // namespace

bool Breakpoint::matches(const Event& event) const {
    if (const auto* end = std::get_if<event::PhaseEnded>(&event)) {
        return kind == Kind::AtPhase && end->phase == phase;
    }
    if (const auto* test = std::get_if<event::BoxesTested>(&event)) {
        return kind == Kind::BoxesOverlap && test->overlap && names(bodies, test->pair);
    }
    if (const auto* contact = std::get_if<event::ContactPointFound>(&event)) {
        return kind == Kind::Touch && names(bodies, contact->pair);
    }
    return kind == Kind::CellSplits && std::holds_alternative<event::CellSplit>(event);
}

std::optional<std::size_t> advanceToBreakpoint(Playback& playback,
                                               std::span<const Breakpoint> breakpoints) {
    if (breakpoints.empty()) {
        playback.forward(StepSize::Frame);
        return std::nullopt;
    }
    std::vector<double> before;
    std::ranges::transform(breakpoints, std::back_inserter(before),
                           [&](const Breakpoint& one) { return excessOf(one, playback); });

    const auto firstMatch = [&](const Event& event) {
        return std::ranges::find_if(breakpoints,
                                    [&](const Breakpoint& one) { return one.matches(event); });
    };
    if (playback.forwardTo(
            [&](const Event& event) { return firstMatch(event) != breakpoints.end(); })) {
        return firstMatch(playback.inside()->entry().event) - breakpoints.begin();
    }
    for (std::size_t i = 0; i < breakpoints.size(); ++i) {
        if (before[i] != 0 && before[i] * excessOf(breakpoints[i], playback) <= 0) {
            return i;
        }
    }
    return std::nullopt;
}

} // namespace impulselab
