#pragma once

#include "video/tracking/bounce_chain.h"
#include "video/tracking/tracker.h"

namespace impulselab {

/// Tries one way after another to follow a ball, until its marks give a restitution that is sure.
struct BallSearch {
    const Tracker& tracker;
    std::span<const Similarity> cameraMotion;
    const BlobsByFrame& blobs;
    VideoPart part;
    const OnProgress& onProgress;

    Track withoutClick() const;
    Track from(Click click) const;

private:
    /// How far the frames' times may be out, as a share of the time between them.
    struct FrameTiming {
        double error;
        double evidenceIfDoubted;
    };

    std::vector<BounceChain> chainsWith(const FrameTiming& timing) const;
    Track clearestBallWith(const FrameTiming& timing) const;
    Track trackAlong(const BounceChain& chain) const;
    Track followedAgainByLook(const Track& ball) const;
    TrackReadings steadied(const Track& ball) const;
    bool isSure(const Track& ball) const;

    /// How far its restitution may be out. It is infinite if it does not bounce as a ball can.
    double errorOf(const Track& ball) const;

    /// Crowds, and leaves in the wind, make chains too. So the less that a chain's marks look like
    /// a ball's, the more evidence it needs to be shown.
    static constexpr double evidenceIfSure = 12;
    static constexpr double evidenceIfNoBounce = 60;

    /// A film that was converted to another rate has uneven frames. Allowing for those lets more
    /// chance blobs in, so it is tried second.
    static constexpr FrameTiming evenFrames{0.35, 20};
    static constexpr FrameTiming unevenFrames{0.85, evidenceIfNoBounce};
};

} // namespace impulselab
