#pragma once

#include "lessons/model/lesson.h"

namespace impulselab {

/// The page with the words that its `web:` directions give. Its id, line, fingerprint, choices and
/// setup stay as they are, and so does its title if it asks something.
Page forTheWeb(const Page& page);

/// The same for every page, without those that say `web: leave out`. Make results from the original
/// lesson, since a question may have other words here.
Lesson forTheWeb(Lesson lesson);

} // namespace impulselab
