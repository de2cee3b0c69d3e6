#pragma once

#include "gui/sandbox/data/table_source.h"
#include "gui/work/job.h"
#include "lessons/model/lesson.h"
#include "lessons/sharing/class_results.h"
#include "video/decoding/video_facts.h"

#include <variant>

namespace impulselab {

struct OpenedLesson {
    Lesson lesson;
    QString path; ///< For a bundle, this is where the lesson was unpacked.
};

struct OpenedPlaylist {
    QString path;
    QList<OpenedLesson> receivedLessons{}; ///< Those that came with it in a bundle.
};

/// Only its description has been read. Its frames are read by the dialog that shows them.
struct OpenedFilm {
    VideoFacts facts;
};

using OpenedFile =
    std::variant<Scene, TableSource, OpenedFilm, OpenedLesson, OpenedPlaylist, ClassResults>;

/// The slow part of opening a file, or a folder of results. It touches no widget. A bundle is
/// unpacked under `receivedFolder`. Throws std::runtime_error.
OpenedFile readFileToOpen(const QString& path, const QString& receivedFolder, const Job& job = {});

} // namespace impulselab
