#include "video/tracking/tracker.h"

#include "video/tracking/ball_choice.h"
#include "video/tracking/bounce_check.h"
#include "video/tracking/look_follower.h"
#include "video/vision/camera_motion.h"
#include "video/vision/moving_things.h"

namespace impulselab {
namespace {

constexpr double shareOfWorkForCamera = 0.25;

double scaleOf(const Video& video) {
    return static_cast<double>(video.facts().size.height()) / video.pictureSize().height();
}

/// From the kept picture, which has y down and may be smaller, to the film's own pixels.
Vec2 inFilm(Vec2 kept, const Video& video) {
    const QSize size = video.facts().size;
    return {(kept.x + 0.5) * size.width() / video.pictureSize().width(),
            size.height() - (kept.y + 0.5) * scaleOf(video)};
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

} // namespace

struct Tracker::Findings {
    std::vector<Similarity> cameraMotion;
    BlobsByFrame blobs;

    std::vector<BounceChain> chainsIn(const Video& video, VideoPart part,
                                      const OnProgress& onProgress) const {
        return bounceChainsIn({blobs, video.times(), video.interval(),
                               video.frameNearest(part.from), video.frameNearest(part.to) + 1},
                              [&] { onProgress(0); });
    }

    Track trackOf(const BounceChain& chain, const Video& video) const {
        Track track{.diameter = chain.flights[1].width() * scaleOf(video)};
        for (const Sighting& sighting : chain.sightings()) {
            track.marks[sighting.frame] =
                inFilm(cameraMotion[sighting.frame].inverse()(sighting.blob->place), video);
        }
        return track;
    }
};

Tracker::Tracker(std::shared_ptr<const Video> video, const OnProgress& onProgress)
    : video_(std::move(video)) {
    Findings findings;
    findings.cameraMotion =
        findCameraMotion(*video_, [&](double share) { onProgress(shareOfWorkForCamera * share); });
    findings.blobs = findMovingThings(*video_, findings.cameraMotion, [&](double share) {
        onProgress(std::lerp(shareOfWorkForCamera, 1, share));
    });
    for (const Similarity& motion : findings.cameraMotion) {
        steadying_.push_back(inFilm(motion, *video_));
    }
    findings_ = std::make_shared<const Findings>(std::move(findings));
}

Track Tracker::findBall(VideoPart part, const OnProgress& onProgress) const {
    const std::vector<BounceChain> chains = findings_->chainsIn(*video_, part, onProgress);
    const ChosenBall ball = chooseBall(chains);
    if (ball.chain == nullptr) {
        return {.doubt = tr("No bouncing ball was found in this film.")};
    }
    Track track = findings_->trackOf(*ball.chain, *video_);
    track.doubt = ball.doubt;
    return track;
}

Track Tracker::followBall(Click click, VideoPart part, const OnProgress& onProgress) const {
    const std::vector<BounceChain> chains = findings_->chainsIn(*video_, part, onProgress);
    const BounceChain* chain =
        chainAt(chains, findings_->cameraMotion[click.frame](inKeptPicture(click.place, *video_)),
                video_->times()[click.frame]);
    return chain != nullptr ? findings_->trackOf(*chain, *video_)
                            : followObject(click, part, onProgress);
}

Track Tracker::followObject(Click click, VideoPart part, const OnProgress& onProgress) const {
    const FollowedThing thing = followByLook(*video_, findings_->cameraMotion, part, click.frame,
                                             inKeptPicture(click.place, *video_), onProgress);
    Track track{.diameter = thing.width * scaleOf(*video_)};
    for (const auto& [frame, place] : thing.places) {
        track.marks[frame] = inFilm(place, *video_);
    }
    return track;
}

} // namespace impulselab
