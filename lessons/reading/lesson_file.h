#pragma once

#include "lessons/model/lesson.h"
#include "lessons/reading/page_reader.h"
#include "lessons/text/languages.h"

#include <QString>
#include <QStringList>
#include <string_view>

namespace impulselab {

inline constexpr int lessonFormatVersion = 1;

/// Reads a lesson, and the scenes beside it. Throws LessonError.
Lesson loadLesson(const QString& path);

/// The same, and even if it fails, `wanted` then has every file that it tried to read.
Lesson loadLesson(const QString& path, QStringList& wanted);

/// The same from a file's contents. Throws LessonError; its message starts with the line.
Lesson parseLesson(std::string_view bytes, const SceneLoader& loadScene);

/// Like loadScene, but it also reads the scenes that are built into the program.
Scene loadSceneFile(const QString& path);

} // namespace impulselab
