#include "video/tracking/kept_picture.h"

namespace impulselab {
namespace {

Vec2 inFilm(Vec2 kept, const Video& video) {
    const QSize size = video.facts().size;
    return {(kept.x + 0.5) * size.width() / video.pictureSize().width(),
            size.height() - (kept.y + 0.5) * scaleOf(video)};
}

} // namespace

double scaleOf(const Video& video) {
    return static_cast<double>(video.facts().size.height()) / video.pictureSize().height();
}

Vec2 inKeptPicture(Vec2 place, const Video& video) {
    const QSize size = video.facts().size;
    return {place.x * video.pictureSize().width() / size.width() - 0.5,
            (size.height() - place.y) / scaleOf(video) - 0.5};
}

/// Turning y over reverses the sense of a turn.
Similarity inFilm(const Similarity& kept, const Video& video) {
    return {{kept.xAxis.x, -kept.xAxis.y}, inFilm(kept(inKeptPicture({}, video)), video)};
}

Track trackOf(const FollowedThing& thing, const Video& video) {
    Track track{.diameter = thing.width * scaleOf(video)};
    for (const auto& [frame, place] : thing.places) {
        track.marks[frame] = inFilm(place, video);
    }
    return track;
}

} // namespace impulselab
