#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace impulselab {

/// The eight phases of a pass, in the order in which they run.
enum class Phase : std::uint8_t { Bounds, Broad, Narrow, Impacts, Forces, Solve, Move, Correct };

inline constexpr std::array<std::string_view, 8> phaseNames{"bounds", "broad", "narrow", "impacts",
                                                            "forces", "solve", "move",   "correct"};

inline constexpr std::array<Phase, 8> allPhases{Phase::Bounds,  Phase::Broad,  Phase::Narrow,
                                                Phase::Impacts, Phase::Forces, Phase::Solve,
                                                Phase::Move,    Phase::Correct};

constexpr std::string_view nameOf(Phase phase) {
    return phaseNames[static_cast<std::size_t>(phase)];
}

constexpr std::optional<Phase> phaseNamed(std::string_view name) {
    for (const Phase phase : allPhases) {
        if (nameOf(phase) == name) {
            return phase;
        }
    }
    return std::nullopt;
}

} // namespace impulselab
