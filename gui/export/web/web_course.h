#pragma once

#include "gui/work/job.h"
#include "lessons/model/lesson.h"

namespace impulselab {

/// A path of the course, as it goes onto a web site. Each lesson's id names its file.
struct WebCourse {
    struct Part {
        QString title;
        std::vector<Lesson> lessons{};
    };

    CoursePath path;
    std::vector<Part> parts{};
};

/// Each lesson has only the pages of that path.
WebCourse webCourseOf(CoursePath path);

QString titleOfPath(CoursePath path);

/// Writes a web page for each lesson, and an index.html that links to them. The folder is made if
/// need be. Nothing is written until every page is ready, and the only files that are replaced are
/// those of an earlier export of the same path. Throws std::runtime_error.
void saveWebCourse(const WebCourse& course, const QString& folder, const Job& job = {});

} // namespace impulselab
