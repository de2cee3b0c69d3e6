#pragma once

#include "engine/scene/scene.h"
#include "gui/canvas/footage.h"
#include "gui/sandbox/film/film_experiment.h"
#include "gui/work/job.h"

namespace impulselab {

struct FilmScene {
    Scene scene; ///< With the measurements, and without the film.
    std::shared_ptr<const Footage> footage;
};

/// A scene in which the engine repeats what was filmed. If the tracks do not show what their
/// subject should do, the scene has just the measurements, and says so. Fitting may take seconds.
/// Throws std::runtime_error.
FilmScene sceneOfFilm(const FilmExperiment& experiment, const Job& job = {});

} // namespace impulselab
