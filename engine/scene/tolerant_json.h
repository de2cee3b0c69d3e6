#pragma once

#include <nlohmann/json.hpp>

#include <string>

namespace impulselab {

/// Parses JSON as people write it, with comments and trailing commas. Throws SceneError, naming the
/// line or the path, for bad syntax, a repeated key, or nesting past the limit.
nlohmann::json parseTolerantJson(std::string text);

} // namespace impulselab
