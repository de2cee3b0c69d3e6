#pragma once

#include "engine/math/aabb.h"
#include "gui/sandbox/film/film_experiment.h"
#include "video/tracking/tracker.h"

namespace impulselab {

/// A ball, a cart or a pendulum's bob.
struct MarkedThing {
    Track track{};
    std::optional<Click> click{}; ///< Where the user pointed it out.
    VideoPart searched{};         ///< The part of the film in which the track was looked for.
    bool awaitsSearch = false;
    bool isCorrected = false; ///< The user has changed a mark, so a trim starts no new search.
};

/// All that has been marked on a film. Undo puts back an earlier copy of it.
struct Markings {
    FilmSubject subject = FilmSubject::Ball;
    VideoPart part{};
    std::vector<MarkedThing> things{{.awaitsSearch = true}};
    std::optional<Segment> ruler{}; ///< A known length, between steadied places.
};

} // namespace impulselab
