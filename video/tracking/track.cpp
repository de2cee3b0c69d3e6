#include "video/tracking/track.h"

namespace impulselab {

TrackReadings readingsOf(const Track& track, const Video& video,
                         std::span<const Similarity> steadying, VideoPart part) {
    TrackReadings readings;
    for (const auto& [frame, mark] : track.marks) {
        if (const double time = video.times()[frame]; part.has(time)) {
            const Vec2 place = steadying.empty() ? mark : steadying[frame](mark);
            readings.across.push_back({time, place.x});
            readings.heights.push_back({time, place.y});
        }
    }
    return readings;
}

} // namespace impulselab
