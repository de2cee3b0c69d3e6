#pragma once

#include "engine/measurement/scatter.h"
#include "engine/scene/scene.h"

namespace impulselab {

/// Runs a scene again and again, with some properties varied, until it matches measurements.
struct SceneFit {
    static constexpr std::size_t mostProperties = 3;

    /// They share a unit, as x and y do. Readings from before the scene starts are left out.
    std::vector<Measurement> measurements{};
    std::vector<std::string> properties{};
};

struct FittedScene {
    /// For each property. One that the readings cannot tell keeps the scene's value, and has an
    /// infinite uncertainty.
    std::vector<Estimate> values{};
    double rms = 0;
    FitQuality quality = FitQuality::Good;
    int runs = 0;

    /// Those whose effects can make up for each other, as a spring's stiffness and its load's mass
    /// can. They keep the scene's values, so the scene need not match the readings.
    std::vector<std::size_t> inseparable{};
};

/// Throws std::invalid_argument for a quantity or a property that the scene lacks, and DataError
/// for readings that cannot be fitted.
void checkSceneFit(const Scene& scene, const SceneFit& fit);

/// Null if it was cancelled. `cancelled` is asked at every step. It throws as checkSceneFit does.
std::optional<FittedScene> fitScene(const Scene& scene, const SceneFit& fit,
                                    const std::function<void(double share)>& onProgress,
                                    const std::function<bool()>& cancelled);

} // namespace impulselab
