#pragma once

#include "engine/measurement/bounces.h"
#include "video/decoding/video.h"
#include "video/vision/similarity.h"

#include <map>

/// Places in a film are in pixels of the upright picture at its full size, from the bottom left
/// corner, with y up. A steadied place is where the same thing would be if the camera had not moved
/// since the first frame.
namespace impulselab {

/// Where one thing is in a film.
struct Track {
    std::map<int, Vec2> marks{}; ///< By frame, as they lie in each picture.
    double diameter = 0;         ///< Roughly, in pixels.

    /// Why it may be of the wrong thing, as a full sentence. It is empty if there is no doubt.
    QString doubt{};
};

/// A track's steadied x and y (in y), against the film's time (in x).
struct TrackReadings {
    std::vector<Vec2> across{};
    std::vector<Vec2> heights{};
};

/// `steadying` takes a place in each frame to its steadied place. Without it, the places stay as
/// they lie in the pictures.
TrackReadings readingsOf(const Track& track, const Video& video,
                         std::span<const Similarity> steadying = {}, VideoPart part = {});

} // namespace impulselab
