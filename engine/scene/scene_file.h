#pragma once

#include "engine/scene/scene.h"

#include <filesystem>

namespace impulselab {

inline constexpr int sceneFormatVersion = 3;

/// Reads the bytes of a scene file. Throws SceneError; its message starts with `fileName`.
/// makeWorld accepts any scene that this returns.
Scene parseScene(std::string_view bytes, std::string_view fileName);

Scene loadScene(const std::filesystem::path& file);

/// The text of a scene file: a line for each body, with defaults left out. Numbers read back
/// exactly.
std::string writeScene(const Scene& scene);

/// Throws SceneError for a scene that a file could not hold, or that makeWorld would refuse.
void checkScene(const Scene& scene);

} // namespace impulselab
