#pragma once

#include "lessons/reading/outline.h"

/// The `web:` directions, which give a page other words for the exported web page.
namespace impulselab {

using OutlineReader = std::function<Page(const PageOutline& outline, Faults& faults)>;

/// Replaces the words in a copy of the page's outline, and has `read` make a page of that. A
/// direction with a fault is passed over, so that the editor can still show the page.
WebWording readWebDirections(const PageOutline& outline, const Page& page,
                             const OutlineReader& read, Faults& faults);

/// The web page needs at least one page, and a different title for each.
void checkPagesOfWeb(const std::vector<Page>& pages, Faults& faults);

} // namespace impulselab
