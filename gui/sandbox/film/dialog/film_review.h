#pragma once

#include "gui/sandbox/film/dialog/markings.h"

#include <QStringList>

namespace impulselab {

/// What the user has typed about a film. Any of it may be empty.
struct TypedAboutFilm {
    QString length{};
    QString frameRate{};
    QStringList masses{}; ///< One for each thing that is followed.
};

/// What a film's markings show, what is doubtful about that, and what is still needed.
struct FilmReview {
    std::vector<TrackReadings> readings{}; ///< For each thing that is followed.
    std::optional<Bounces> bounces{};

    QString result{};  ///< A few words, such as "e = 0.812 ± 0.003".
    QString details{}; ///< What the result rests on, and where the scale comes from.
    QStringList doubts{};
    QString nextStep{}; ///< What the user must do, or can do about a doubt.

    bool asksForClick = false;
    bool doubtsFrameRate = false;

    /// Null while something that it needs is missing.
    std::optional<FilmExperiment> experiment{};
};

/// It touches no widget, so any thread may call it.
FilmReview reviewFilm(const Tracker& tracker, const Markings& markings,
                      const TypedAboutFilm& typed);

} // namespace impulselab
