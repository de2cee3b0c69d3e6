#pragma once

#include "video/decoding/video.h"
#include "video/vision/similarity.h"

#include <span>

namespace impulselab {

/// What undoes the camera's shake at one of the film's times.
struct SteadyingAt {
    double time = 0;
    Similarity steadying{};
};

/// The film that lies behind a scene, and where and when. It holds no frames.
struct SceneFilm {
    static constexpr std::size_t mostSteadyings = 1000;

    QString path{};        ///< Absolute here, and relative in a scene's file.
    QString fingerprint{}; ///< See fingerprintOf.
    VideoPart part{};      ///< What is read.
    double start = 0;      ///< The film's time when the scene's is 0.
    double slowness = 1;   ///< The film's seconds to a real one.

    Similarity placement{}; ///< From steadied pixels to the scene's metres.

    /// In order of time. Between two of them it changes evenly.
    std::vector<SteadyingAt> steadyings{};

    double timeInFilm(double sceneTime) const { return start + slowness * sceneTime; }

    /// From pixels of the frame at one of the film's times, to the scene's metres.
    Similarity placementAt(double time) const;

    /// Throws VideoError, also if the file is not the one that was measured.
    std::shared_ptr<const Video> read(const OnProgress& onProgress) const;
};

/// The SHA-256 of a file's first megabyte; empty if that cannot be read. Only someone who has a
/// film knows this. So a scene from someone else cannot show the user's own films by guessing a
/// name.
QString fingerprintOf(const QString& path);

/// As few as give every frame's steadying to a fraction of a pixel, or as nearly as the limit
/// allows.
std::vector<SteadyingAt> thinnedSteadying(const Video& video, std::span<const Similarity> steadying,
                                          VideoPart part);

} // namespace impulselab
