#pragma once

#include "lessons/lesson.h"

namespace impulselab {

inline constexpr int lessonFormatVersion = 1;

/// Reads a lesson, and the scenes beside it. Throws LessonError.
Lesson loadLesson(const QString& path);

/// Like loadScene, but it also reads the scenes that are built into the program.
Scene loadSceneFile(const QString& path);

/// The files of the built-in course, in order.
QStringList courseFiles();

/// The files of the built-in demos, in order.
QStringList galleryFiles();

} // namespace impulselab
