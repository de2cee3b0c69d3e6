#pragma once

#include <string_view>

namespace impulselab {

/// Any bytes are either refused with a SceneError, or make a scene that can be written and read
/// back. Anything else throws std::logic_error, or whatever went wrong.
void checkSceneBytes(std::string_view bytes);

} // namespace impulselab
