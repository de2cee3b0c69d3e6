#pragma once

#include "engine/playback/playback.h"
#include "gui/charts/chart_data.h"
#include "lessons/text/display.h"

namespace impulselab {

/// A ChartSetting, with only what the scene really has.
struct ChartChoice {
    ChartKind kind = ChartKind::Energy;
    std::vector<BodyId> bodies{};
    std::string theory{};           ///< An expression for the total energy.
    std::string upwards = "energy"; ///< For a custom chart.
    std::string across = "time";
    std::vector<Plotted> curves{};
    bool asBars = false;

    static ChartChoice of(const ChartSetting& setting, const std::string& theory,
                          const std::vector<std::string>& names);

    /// With the selected body before the others.
    ChartChoice withFirst(BodyId selected) const;

    bool isOverTime() const;

    /// The expression that says where the run is along the horizontal axis.
    std::string quantityAcross() const;
    bool hasNamedBars() const { return kind == ChartKind::Bars || kind == ChartKind::MomentumBars; }

    /// Whether it shows an energy that is counted from the zero of potential energy.
    bool dependsOnZero(const std::vector<std::string>& names) const;
    bool needsOutlook(const std::vector<std::string>& names) const {
        return hasNamedBars() || dependsOnZero(names);
    }
    bool isByImpact() const { return kind == ChartKind::Custom && across == "impacts"; }
};

struct CurveSource {
    std::string expression;
    std::string amount{}; ///< If there is one, the curve is absent while this has always been zero.
};

/// A chart with no points yet, and where each curve gets its values.
struct ChartRecipe {
    ChartData chart;
    std::vector<CurveSource> sources{};
};

QString titleOf(ChartKind kind);

/// For a chart whose curves are quantities of the run.
ChartRecipe recipeFor(const ChartChoice& choice, const Playback& playback);

} // namespace impulselab
