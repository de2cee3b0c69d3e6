#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace impulselab {

// Names are UTF-8, as all text here is. On Windows a path's own conversions take a code page.
std::string nameOfFile(const std::filesystem::path& file);
std::filesystem::path fileNamed(std::string_view name);

/// Reading stops just past the limit, however large the file is. Throws SceneError.
std::string bytesOfFile(const std::filesystem::path& file);

/// Turns a file's bytes into UTF-8 with "\n" line ends. Takes UTF-8 with or without a byte order
/// mark, and UTF-16 with one. Throws SceneError, naming the line, for anything else.
std::string decodeText(std::string_view bytes);

inline constexpr std::string_view replacementCharacter = "\xEF\xBF\xBD";

/// As decodeText, but a byte that is not valid UTF-8 becomes the replacement character.
std::string decodeReplacingInvalid(std::string_view bytes);

} // namespace impulselab
