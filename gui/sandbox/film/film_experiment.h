#pragma once

#include "video/tracking/track.h"

namespace impulselab {

enum class FilmSubject : std::uint8_t { Ball, Cart, Pendulum, TwoCarts };

/// What the user has settled about a film. It is all that a scene of it needs.
struct FilmExperiment {
    FilmSubject subject = FilmSubject::Ball;
    std::shared_ptr<const Video> video{};
    std::vector<Similarity> steadying{};         ///< For each frame.
    VideoPart part{};                            ///< Marks outside it are not used.
    std::vector<Track> tracks{};                 ///< Two for two carts, and otherwise one.
    std::vector<std::optional<double>> masses{}; ///< For each track, in kg, if the user gave it.
    double metresPerPixel = 0;
    double slowness = 1; ///< The film's seconds to a real one.

    /// Why the result may be wrong, if the user went on in spite of a warning.
    QString doubt{};
};

} // namespace impulselab
