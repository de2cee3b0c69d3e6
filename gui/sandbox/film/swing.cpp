#include "gui/sandbox/film/swing.h"

#include "engine/dynamics/world.h"
#include "engine/measurement/swing_fit.h"

namespace impulselab {

MeasuredPath realPathOf(const TrackReadings& readings, double slowness, double metresPerPixel) {
    MeasuredPath path;
    for (std::size_t i = 0; i < readings.across.size(); ++i) {
        path.push_back({readings.across[i].x / slowness,
                        metresPerPixel * Vec2{readings.across[i].y, readings.heights[i].y}});
    }
    return path;
}

std::optional<double> pendulumScaleFromGravity(const TrackReadings& readings, double slowness) {
    const std::optional<MeasuredSwing> swing = findSwing(realPathOf(readings, slowness));
    return swing ? std::optional(length(Settings{}.gravity) / swing->gravity.value) : std::nullopt;
}

} // namespace impulselab
