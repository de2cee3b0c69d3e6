#include "video/tracking/tracker.h"

#include "engine/measurement/restitution.h"
#include "video/tracking/ball_choice.h"
#include "video/tracking/ball_outline.h"
#include "video/tracking/bounce_check.h"
#include "video/tracking/look_follower.h"
#include "video/vision/camera_motion.h"
#include "video/vision/moving_things.h"

namespace impulselab {
namespace {

constexpr double shareOfWorkForCamera = 0.25;

/// Crowds, and leaves in the wind, make chains with up to about 25 of evidence. So the less that a
/// chain's marks look like a ball's, the more evidence it needs to be shown.
constexpr double evidenceIfSure = 12;
constexpr double evidenceIfDoubted = 25;
constexpr double evidenceIfNoBounce = 60;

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

Track trackOf(const FollowedThing& thing, const Video& video) {
    Track track{.diameter = thing.width * scaleOf(video)};
    for (const auto& [frame, place] : thing.places) {
        track.marks[frame] = inFilm(place, video);
    }
    return track;
}

/// The uncertainty is infinite if they do not bounce as a ball can.
Estimate restitutionFrom(const TrackReadings& readings) {
    constexpr double errorOfOneBounce = 0.01; // It has nothing to be checked against.
    const std::optional<Bounces> bounces = checkBounces(readings).bounces;
    const Restitution e = bounces ? restitutionOf(bounces->peaks) : Restitution{};
    if (!bounces || e.overall.value > 1) {
        return {0, std::numeric_limits<double>::infinity()};
    }
    return {e.overall.value, e.overall.uncertainty + (e.ofEach.size() < 2 ? errorOfOneBounce : 0)};
}

/// A film that was converted to a higher rate shows some pictures twice. The ball then seems to
/// stop dead for a frame.
Track withoutRepeats(Track ball) {
    const std::vector<std::pair<int, Vec2>> marks(ball.marks.begin(), ball.marks.end());
    const auto stepTo = [&](std::size_t i) {
        return length(marks[i].second - marks[i - 1].second);
    };
    for (std::size_t i = 2; i + 1 < marks.size(); ++i) {
        if (stepTo(i) < 0.1 * (std::min(stepTo(i - 1), stepTo(i + 1)) - 2)) {
            ball.marks.erase(marks[i].first);
        }
    }
    return ball;
}

/// The blobs may be of a highlight, which moves as the ball does but is not its centre.
Track centredLike(const Track& outline, Track blobs) {
    std::vector<double> across;
    std::vector<double> up;
    for (const auto& [frame, mark] : blobs.marks) {
        if (const auto other = outline.marks.find(frame); other != outline.marks.end()) {
            across.push_back(other->second.x - mark.x);
            up.push_back(other->second.y - mark.y);
        }
    }
    const Vec2 shift{medianOf(across), medianOf(up)};
    for (auto& [frame, mark] : blobs.marks) {
        mark += shift;
    }
    blobs.diameter = outline.diameter;
    return blobs;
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
        2 * scaleOf(video) + 0.05 * diameter) {
        return Tracker::tr("The marks jump about, so some may be on something else.");
    }
    return {};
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

    FollowedThing blobsOf(const BounceChain& chain) const {
        FollowedThing ball{.width = chain.flights[1].width()};
        for (const Sighting& sighting : chain.sightings()) {
            ball.places[sighting.frame] =
                cameraMotion[sighting.frame].inverse()(sighting.blob->place);
        }
        return ball;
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

double Tracker::errorOf(const Track& ball) const {
    return restitutionFrom(readingsOf(ball, *video_, steadying_)).uncertainty;
}

bool Tracker::isSure(const Track& ball) const {
    return checkBounces(readingsOf(ball, *video_, steadying_)).doubt.isEmpty();
}

Track Tracker::trackAlong(const BounceChain& chain, VideoPart part,
                          const OnProgress& onProgress) const {
    const Track byBlobs = withoutRepeats(trackOf(findings_->blobsOf(chain), *video_));
    const Track byOutline = withoutRepeats(
        trackOf(followOutline(chain, *video_, findings_->cameraMotion, part, onProgress), *video_));
    Track ball = byBlobs;
    if (std::isfinite(errorOf(byOutline))) {
        ball = errorOf(byOutline) < 1.5 * errorOf(byBlobs) ? byOutline
                                                           : centredLike(byOutline, byBlobs);
    }

    // Steadying can only make the bounces less regular if it has followed something that moves.
    const Estimate steadied = restitutionFrom(readingsOf(ball, *video_, steadying_));
    const Estimate unsteadied = restitutionFrom(readingsOf(ball, *video_));
    if (unsteadied.uncertainty < steadied.uncertainty / 2 &&
        std::abs(unsteadied.value - steadied.value) > 0.007) {
        ball.doubt = tr("The camera's own movement could not be followed well.");
    }
    return ball;
}

Track Tracker::findBall(VideoPart part, const OnProgress& onProgress) const {
    constexpr int mostTries = 4;
    std::vector<BounceChain> chains = findings_->chainsIn(*video_, part, onProgress);
    for (int tries = 0; tries < mostTries; ++tries) {
        const auto [chain, doubt] = chooseBall(chains);
        if (chain == nullptr || chain->evidence() < evidenceIfSure) {
            break;
        }
        Track track = trackAlong(*chain, part, onProgress);
        const double needed =
            std::isfinite(errorOf(track)) ? evidenceIfDoubted : evidenceIfNoBounce;
        if (isSure(track) || (tries == 0 && chain->evidence() > needed)) {
            // What seemed to bounce more clearly may have been the ball after all.
            const QString hard = tries > 0 ? tr("The ball is hard to make out in this film.") : "";
            track.doubt = QStringList{doubt, hard, track.doubt}.join(' ').simplified();
            return track;
        }
        chains.erase(chains.begin() + (chain - chains.data()));
    }
    return {.doubt = tr("No bouncing ball was found in this film.")};
}

Track Tracker::followBall(Click click, VideoPart part, const OnProgress& onProgress) const {
    const std::optional<BounceChain> chain =
        chainAt(findings_->chainsIn(*video_, part, onProgress),
                findings_->cameraMotion[click.frame](inKeptPicture(click.place, *video_)),
                video_->times()[click.frame]);
    Track byPhysics = chain ? trackAlong(*chain, part, onProgress) : Track{};
    if (isSure(byPhysics)) {
        return byPhysics;
    }
    Track byLook = followObject(click, part, onProgress);
    if (std::isfinite(errorOf(byPhysics)) && !isSure(byLook)) {
        return byPhysics;
    }
    if (!byLook.doubt.isEmpty() && !isSure(byLook)) {
        return {.doubt = tr("No ball could be followed from that place.") + ' ' + byLook.doubt};
    }
    return byLook;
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
