#pragma once

#include "engine/playback/playback.h"
#include "gui/charts/chart_data.h"

namespace impulselab {

enum class ChartKind : std::uint8_t { Energy, Ledger, Bars, Velocity, Position, Momentum, Custom };

/// As a scene's `presentation` names them.
inline constexpr std::array<std::string_view, 7> chartKindNames{
    "energy", "ledger", "bars", "velocity", "position", "momentum", "custom"};

/// A chart as a scene or a lesson asks for it.
struct ChartSetting {
    ChartKind kind = ChartKind::Energy;
    std::vector<std::string> bodies{}; ///< Besides the selected one.
    std::string upwards = "energy";    ///< For a custom chart.
    std::string across = "time";
};

/// The same, with only what the scene really has.
struct ChartChoice {
    ChartKind kind = ChartKind::Energy;
    std::vector<BodyId> bodies{};
    std::string theory{};           ///< An expression for the total energy.
    std::string upwards = "energy"; ///< For a custom chart.
    std::string across = "time";
};

/// A chart with no points yet, and the expression that gives each curve its values.
struct ChartRecipe {
    ChartData chart;
    std::vector<std::string> expressions{};
};

QString titleOf(ChartKind kind);
ChartRecipe recipeFor(const ChartChoice& choice, const std::vector<std::string>& names);

} // namespace impulselab
