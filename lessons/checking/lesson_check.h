#pragma once

#include "lessons/model/lesson.h"

namespace impulselab {

/// Plays every page, and returns what disagrees with the engine: a run that never arrives, a claim
/// or an answer that is wrong, a number that nothing backs, a goal that is met from the start or
/// not met by its solution.
QStringList checkLesson(const Lesson& lesson);

} // namespace impulselab
