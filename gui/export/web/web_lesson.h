#pragma once

#include "gui/work/job.h"
#include "lessons/model/lesson.h"

namespace impulselab {

/// The lesson as one HTML file that needs no network. It holds drawings that the engine and the
/// painter make now, and no physics. If `index` names a file beside it, the page links to that.
///
/// Throws std::runtime_error if a page cannot be played, or the file would not be under 10 MB.
QByteArray webPageOf(const Lesson& lesson, const Job& job = {}, const QString& index = {});

} // namespace impulselab
