#include "gui/sandbox/film/subject_scenes.h"

#include "gui/text/words.h"
#include "lessons/text/number_text.h"

namespace impulselab {

Measurement filmedMeasurement(const QString& name, std::string quantity,
                              std::vector<Vec2> readings) {
    constexpr double parts = 1e6;
    for (Vec2& reading : readings) {
        reading = Vec2{std::round(parts * reading.x), std::round(parts * reading.y)} / parts;
    }
    return {name.toStdString(), std::move(quantity), std::move(readings)};
}

std::vector<Measurement> filmedPlaces(const std::string& body, const MeasuredPath& path) {
    return {filmedMeasurement(Words::tr("measured y of %1").arg(toQString(body)), body + ".y",
                              readingsAlong(path, {0, 1})),
            filmedMeasurement(Words::tr("measured x of %1").arg(toQString(body)), body + ".x",
                              readingsAlong(path, {1, 0}))};
}

std::optional<double> filmedMassOf(const FilmExperiment& experiment, std::size_t track) {
    return track < experiment.masses.size() ? experiment.masses[track] : std::nullopt;
}

double toFilmedDigits(double value) {
    return roundedTo(value, 5);
}

Vec2 toFilmedDigits(Vec2 value) {
    return {toFilmedDigits(value.x), toFilmedDigits(value.y)};
}

} // namespace impulselab
