#pragma once

#include "lessons/reading/lesson_file.h"

namespace impulselab {

/// Plays every page that could be read, and returns the faults of the reading with what disagrees
/// with the engine: a run that never arrives, a claim or an answer that is wrong, a goal that is
/// met from the start or not met by its solution. What nothing backs is a note, and so is a
/// phrase that asks for something which the exported web page does not have.
Faults checkLesson(const Reading& reading);

} // namespace impulselab
