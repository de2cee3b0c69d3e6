#pragma once

#include "lessons/writing/lesson_draft.h"

namespace impulselab {

/// Writes a lesson, with its scenes and pictures beside it. It replaces no file but the lesson's
/// own. If anything fails, it removes what it has added and throws std::runtime_error.
void saveLesson(const QString& path, const QString& markdown, const FileSet& files);

} // namespace impulselab
