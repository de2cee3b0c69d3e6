#pragma once

#include "lessons/reading/lesson_folder.h"
#include "lessons/reading/outline.h"

namespace impulselab {

/// The second stage of reading a lesson: gives each page's directions their meaning. It goes on
/// past a fault. A page that has one shows only its cause.
std::vector<Page> readPages(const QList<PageOutline>& outlines, LessonFolder& folder,
                            Faults& faults);

using DirectionHandlers = std::map<std::string, std::function<void(const QString& value)>>;

/// Calls the handler of each direction. Returns whether none had a fault.
bool follow(const QList<Direction>& directions, const DirectionHandlers& handlers, Faults& faults);

} // namespace impulselab
