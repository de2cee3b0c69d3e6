#pragma once

#include "lessons/lesson.h"
#include "lessons/playlist.h"

#include <vector>

namespace impulselab {

/// A lesson's page, or a whole scene, made ready to present.
struct Slide {
    Page page;
    QString place{}; ///< In its lesson; empty for a scene.

    bool isDemo() const { return place.isEmpty(); }
};

using Talk = std::vector<Slide>;

Talk talkOf(const Lesson& lesson);
Talk talkOf(const Scene& scene, const QString& path);

/// Throws std::runtime_error, which names the item that cannot be read.
Talk talkOf(const Playlist& playlist);

/// A prediction's choices as Markdown, each with a letter that a class can call out.
QString letteredChoices(const Page& page);

/// The right choice with its reply, or the right number. Empty for a page with no prediction.
QString answerTo(const Page& page);

} // namespace impulselab
