#pragma once

#include "lessons/model/lesson.h"

#include <functional>

namespace impulselab {

/// The lesson as one HTML file that needs no network. It holds pictures that the engine and the
/// painter make now, and no physics.
///
/// `goesOn` is told how many pages are done; if it says no, the result is empty. Throws
/// std::runtime_error if a page cannot be played, or the file would not be under 10 MB.
QByteArray
webPageOf(const Lesson& lesson, const std::function<bool(int)>& goesOn = [](int) { return true; });

} // namespace impulselab
