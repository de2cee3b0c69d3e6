#pragma once

#include "lessons/writing/lesson_draft.h"

/// Between a lesson's page and a scene as the sandbox shows it.
namespace impulselab {

/// With the page's view, overlays, charts and sliders as its presentation.
Scene sceneOfPage(const Page& page);

/// Adds a page at that place, which runs until the scene's own end, or else for `seconds`.
void addPageOf(const Scene& shown, double seconds, LessonDraft& draft, int at);

/// Gives the page what differs between the two, and leaves the rest as it was written.
void changePage(const Scene& before, const Scene& after, LessonDraft& draft, int page);

} // namespace impulselab
