#pragma once

#include "lessons/model/lesson.h"
#include "lessons/writing/lesson_draft.h"

class QWidget;

/// Each returns at once, and asks where to save. A failure gets a message.
namespace impulselab {

void exportWorksheet(QWidget* parent, const Lesson& lesson, bool withAnswers);
void exportWebPage(QWidget* parent, const Lesson& lesson);
void exportBundle(QWidget* parent, const LessonDraft& draft);

/// It first asks which path, and suggests the user's own.
void exportWebCourse(QWidget* parent);

} // namespace impulselab
