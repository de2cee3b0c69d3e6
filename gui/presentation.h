#pragma once

#include "gui/charts/chart_recipes.h"

namespace impulselab {

/// How a scene asks to be shown, in its `presentation`.
struct Presentation {
    std::vector<ChartKind> charts{ChartKind::Energy, ChartKind::Velocity};
    std::string theory{};
    bool plays = false;

    /// What could not be used, and why. The scene opens all the same.
    QString problem{};

    static Presentation of(const Scene& scene);
};

} // namespace impulselab
