#pragma once

#include "gui/work/job.h"
#include "lessons/model/lesson.h"

#include <nlohmann/json.hpp>

namespace impulselab {

/// Each page's text, question, controls and recorded runs, for resources/web/page.js. It gives the
/// largest runs fewer frames until they all fit `room`, in bytes, or none can be made smaller.
///
/// Throws std::runtime_error if a page cannot be played.
nlohmann::json webPagesOf(const Lesson& lesson, std::size_t room, const Job& job);

} // namespace impulselab
