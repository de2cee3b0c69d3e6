#pragma once

#include "engine/playback/scene_fit.h"
#include "gui/sandbox/film/film_staging.h"
#include "gui/session/presentation.h"

/// A scene for each subject of a film. Each sets the staging's origin, and gives null if the tracks
/// do not show what it needs.
namespace impulselab {

struct SubjectScene {
    Scene scene{};
    Presentation shown{};
    SceneFit fit{}; ///< What is still to be fitted with the engine, if anything.
    QString doubt{};
};

std::optional<SubjectScene> sceneOfFilmedBall(FilmStaging& staging);
std::optional<SubjectScene> sceneOfFilmedPendulum(FilmStaging& staging);
std::optional<SubjectScene> sceneOfFilmedCart(FilmStaging& staging);
std::optional<SubjectScene> sceneOfFilmedCollision(FilmStaging& staging);

/// Rounded, so that a file is not full of digits that mean nothing.
Measurement filmedMeasurement(const QString& name, std::string quantity,
                              std::vector<Vec2> readings);

/// A body's y and its x, in that order.
std::vector<Measurement> filmedPlaces(const std::string& body, const MeasuredPath& path);

std::optional<double> filmedMassOf(const FilmExperiment& experiment, std::size_t track);

/// For a property of a scene, which a person may read and edit.
double toFilmedDigits(double value);
Vec2 toFilmedDigits(Vec2 value);

} // namespace impulselab
