#pragma once

#include "video/tracking/track.h"

namespace impulselab {

/// The user points something out.
struct Click {
    Vec2 place;
    int frame = 0;
};

/// Follows things in a film. Making one goes through every frame and takes seconds, so that what is
/// then asked of it is quicker. Any thread may use it.
class Tracker {
    Q_DECLARE_TR_FUNCTIONS(Tracker)

public:
    Tracker(std::shared_ptr<const Video> video, const OnProgress& onProgress);

    const std::shared_ptr<const Video>& video() const { return video_; }

    /// For each frame, what takes a place in it to its steadied place.
    const std::vector<Similarity>& steadying() const { return steadying_; }

    /// The track has no marks if no bouncing ball was found. Its doubt then says so.
    Track findBall(VideoPart part, const OnProgress& onProgress) const;

    /// The same for the ball that was clicked on. It may be held or lie still in that frame.
    Track followBall(Click click, VideoPart part, const OnProgress& onProgress) const;

    /// Follows anything by its look, such as a cart or a pendulum's bob, both ways in time.
    Track followObject(Click click, VideoPart part, const OnProgress& onProgress) const;

private:
    struct Findings;

    std::shared_ptr<const Video> video_;
    std::shared_ptr<const Findings> findings_;
    std::vector<Similarity> steadying_;
};

} // namespace impulselab
