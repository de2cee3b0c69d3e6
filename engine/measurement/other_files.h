#pragma once

#include <string_view>

namespace impulselab {

/// For a file that people take for a table, such as a video, this says what it is and how to get a
/// table from it. It is empty for any other file. The first 512 bytes are enough.
std::string_view adviceForOtherFile(std::string_view bytes);

bool startsLikeVideo(std::string_view bytes);

/// The same for a zip, by the name of a file inside it.
std::string_view adviceForZipWith(std::string_view name);

} // namespace impulselab
