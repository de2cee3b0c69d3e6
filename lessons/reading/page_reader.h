#pragma once

#include "lessons/reading/outline.h"

namespace impulselab {

using SceneLoader = std::function<Scene(const QString& name)>;

/// The second stage of reading a lesson: gives a page's directions their meaning. `scene` is the
/// one that the page before used, and is replaced if this page names another.
/// Throws LessonError; its message starts with the line.
Page readPage(const PageOutline& outline, std::optional<Scene>& scene,
              const SceneLoader& loadScene);

using DirectionHandlers = std::map<std::string, std::function<void(const QString& value)>>;

/// Calls the handler of each direction, and puts the line in front of any error.
void follow(const QList<Direction>& directions, const DirectionHandlers& handlers);

} // namespace impulselab
