#pragma once

#include "lessons/progress/progress.h"

#include <QDateTime>

namespace impulselab {

/// A PDF of what the student has done and has still to do, to hand in. It also holds the same as
/// data, for the Class view. `path` has the lessons of the student's path through the course.
QByteArray reportOf(const Progress& progress, const std::vector<Lesson>& path,
                    const QString& student, const QDateTime& time);

} // namespace impulselab
