#include "video/tracking/tracker.h"

#include "engine/measurement/scatter.h"
#include "video/tracking/ball_search.h"
#include "video/tracking/kept_picture.h"
#include "video/vision/camera_motion.h"
#include "video/vision/moving_things.h"

namespace impulselab {
namespace {

constexpr double shareOfWorkForCamera = 0.25;

/// How much further than any step near it the longest leap goes. Nothing real moves like that.
double longestLeapIn(const TrackReadings& readings, double interval) {
    std::vector<double> steps;
    for (std::size_t i = 1; i < readings.heights.size(); ++i) {
        const Vec2 rise = readings.heights[i] - readings.heights[i - 1];
        steps.push_back(std::hypot(readings.across[i].y - readings.across[i - 1].y, rise.y) *
                        interval / rise.x);
    }
    double longest = 0;
    for (std::size_t i = 2; i + 2 < steps.size(); ++i) {
        longest = std::max(longest, steps[i] - 2 * std::max({steps[i - 2], steps[i - 1],
                                                             steps[i + 1], steps[i + 2]}));
    }
    return longest;
}

QString doubtAboutFollowing(const TrackReadings& readings, double diameter, const Video& video) {
    const double seconds = readings.heights.back().x - readings.heights.front().x;
    if (std::hypot(spreadOf(readings.across), spreadOf(readings.heights)) < 2 * scaleOf(video)) {
        return Tracker::tr("Nothing that moves was found where the click was.");
    }
    if (static_cast<double>(readings.heights.size()) * video.interval() < 0.6 * seconds) {
        return Tracker::tr("What was clicked on is lost in many frames.");
    }
    if (std::hypot(noiseOf(readings.across), noiseOf(readings.heights)) >
            2 * scaleOf(video) + 0.05 * diameter ||
        longestLeapIn(readings, video.interval()) > 8 * scaleOf(video)) {
        return Tracker::tr("The marks jump about, so some may be on something else.");
    }
    return {};
}

} // namespace

struct Tracker::Findings {
    std::vector<Similarity> cameraMotion;
    BlobsByFrame blobs;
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
    return BallSearch{*this, findings_->cameraMotion, findings_->blobs, part, onProgress}
        .withoutClick();
}

Track Tracker::followBall(Click click, VideoPart part, const OnProgress& onProgress) const {
    return BallSearch{*this, findings_->cameraMotion, findings_->blobs, part, onProgress}.from(
        click);
}

Track Tracker::followObject(Click click, VideoPart part, const OnProgress& onProgress) const {
    Track track = trackOf(followByLook(*video_, findings_->cameraMotion, part, click.frame,
                                       inKeptPicture(click.place, *video_), onProgress),
                          *video_);
    track.doubt =
        doubtAboutFollowing(readingsOf(track, *video_, steadying_), track.diameter, *video_);
    return track;
}

} // namespace impulselab
