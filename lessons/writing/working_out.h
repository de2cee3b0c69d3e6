#pragma once

#include "lessons/playing/page_run.h"

#include <functional>

/// What the engine can fill in for the writer of a page.
namespace impulselab {

/// It is asked at every step. The answer is then nothing.
using GivesUp = std::function<bool()>;

/// The value of an expression where the page's run stops; nothing if it never does.
std::optional<double> measureAtStop(const Page& page, const Expression& measured,
                                    const GivesUp& givesUp);

/// A setting of one of the page's sliders that meets the goal, as PATH = VALUE for each path that
/// the slider moves. It is the middle one of those that were tried and do.
QStringList findSolution(Page page, const Expression& goal, const GivesUp& givesUp);

} // namespace impulselab
