#include "gui/canvas/overlays/overlays.h"

namespace impulselab {

void drawGhosts(Sketch& sketch, const Playback& playback) {
    const std::vector<Measurement>& measurements = playback.scene().measurements;
    const WorldState& world = playback.state();
    const Ink ink = Ink::of(Meaning::Overlap, 1.6).dashed();
    // The run pauses at the first step past the last reading, and the ghost should still be there.
    const auto valueOf = [&](const Measurement& measurement) {
        const std::vector<Vec2>& points = measurement.readings.points();
        const bool hasJustEnded = !points.empty() && points.back().x < world.time &&
                                  points.back().x >= world.time - world.settings.dt;
        return hasJustEnded ? points.back().y : measurement.readings.at(world.time);
    };
    int beside = 0;
    for (const Measurement& measurement : measurements) {
        const std::string& name = measurement.quantity;
        const bool isHeight = name.ends_with(".y");
        const BodyId body = bodyOfQuantity(name, playback.names());
        const std::optional<double> value = valueOf(measurement);
        if (!value || body == noBody || (!isHeight && !name.ends_with(".x"))) {
            continue;
        }
        const auto partner =
            std::ranges::find(measurements, playback.names()[body] + (isHeight ? ".x" : ".y"),
                              &Measurement::quantity);
        const std::optional<double> other =
            partner == measurements.end() ? std::nullopt : valueOf(*partner);
        if (other && !isHeight) {
            continue; // The two are one ghost.
        }
        // With only a height to go by, it stands beside the body, so that neither hides the other.
        const Body& twin = world.bodies[body];
        const double reach = std::max(twin.shape.radius(), twin.shape.cornerReach());
        const double aside = 2 * reach + sketch.metres(14);
        const Vec2 place =
            isHeight ? Vec2{other ? *other : twin.pose.position.x + aside * ++beside, *value}
                     : Vec2{*value, twin.pose.position.y};
        if (twin.isPoint()) {
            sketch.dot(place, ink);
        } else {
            sketch.shape(twin.shape, {place, twin.pose.angle}, ink, ink.wash());
        }
        sketch.label(place + Vec2{reach, 0},
                     measurements.size() > 1 ? toQString(measurement.name) : Words::tr("measured"),
                     ink.colour, {1, 0});
    }
}

} // namespace impulselab
