#pragma once

#include "engine/scene/object_reader.h"
#include "gui/session/scene_film.h"

/// The `film` key of a scene's presentation. Its path is relative to the scene's file, or to the
/// root folder while the scene has none.
namespace impulselab {

/// Throws SceneError.
SceneFilm readSceneFilm(ObjectReader reader, const QString& scenePath);

nlohmann::json writeSceneFilm(const SceneFilm& film, const QString& scenePath);

} // namespace impulselab
