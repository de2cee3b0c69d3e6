#include "video/tracking/ball_search.h"

#include "engine/measurement/restitution.h"
#include "video/tracking/ball_choice.h"
#include "video/tracking/ball_outline.h"
#include "video/tracking/bounce_check.h"
#include "video/tracking/kept_picture.h"

namespace impulselab {
namespace {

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

/// The marks may be of a highlight, which moves as the ball does but is not its centre.
Track centredLike(const Track& centred, Track track) {
    std::vector<double> across;
    std::vector<double> up;
    for (const auto& [frame, mark] : track.marks) {
        if (const auto other = centred.marks.find(frame); other != centred.marks.end()) {
            across.push_back(other->second.x - mark.x);
            up.push_back(other->second.y - mark.y);
        }
    }
    const Vec2 shift{medianOf(across), medianOf(up)};
    for (auto& [frame, mark] : track.marks) {
        mark += shift;
    }
    track.diameter = centred.diameter;
    return track;
}

FollowedThing blobsOf(const BounceChain& chain, std::span<const Similarity> cameraMotion) {
    FollowedThing ball{.width = chain.flights[1].width()};
    for (const Sighting& sighting : chain.sightings()) {
        ball.places[sighting.frame] = cameraMotion[sighting.frame].inverse()(sighting.blob->place);
    }
    return ball;
}

} // namespace

Track BallSearch::withoutClick() const {
    Track ball = clearestBallWith(evenFrames);
    if (isSure(ball)) {
        return ball;
    }
    if (Track other = clearestBallWith(unevenFrames); isSure(other) || ball.marks.empty()) {
        ball = std::move(other);
    }
    return isSure(ball) ? ball : followedAgainByLook(ball);
}

Track BallSearch::from(Click click) const {
    const Video& video = *tracker.video();
    const Vec2 place = cameraMotion[click.frame](inKeptPicture(click.place, video));
    Track byPhysics;
    for (const FrameTiming& timing : {evenFrames, unevenFrames}) {
        const auto chain = chainAt(chainsWith(timing), place, video.times()[click.frame]);
        Track ball = chain ? trackAlong(*chain) : Track{};
        if (isSure(ball)) {
            return ball;
        }
        byPhysics = std::isinf(errorOf(byPhysics)) ? ball : byPhysics;
    }
    Track byLook = tracker.followObject(click, part, onProgress);
    if (std::isfinite(errorOf(byPhysics)) && !isSure(byLook)) {
        return byPhysics;
    }
    if (!byLook.doubt.isEmpty() && !isSure(byLook)) {
        return {.doubt =
                    Tracker::tr("No ball could be followed from that place.") + ' ' + byLook.doubt};
    }
    return byLook;
}

std::vector<BounceChain> BallSearch::chainsWith(const FrameTiming& timing) const {
    const Video& video = *tracker.video();
    return bounceChainsIn({blobs, video.times(), video.interval(), timing.error * video.interval(),
                           video.frameNearest(part.from), video.frameNearest(part.to) + 1},
                          [this] { onProgress(0); });
}

Track BallSearch::clearestBallWith(const FrameTiming& timing) const {
    constexpr int mostTries = 3;
    std::vector<BounceChain> chains = chainsWith(timing);
    for (int tries = 0; tries < mostTries; ++tries) {
        const auto [chain, doubt] = chooseBall(chains);
        if (chain == nullptr || chain->evidence() < evidenceIfSure) {
            break;
        }
        Track ball = trackAlong(*chain);
        const double needed =
            std::isfinite(errorOf(ball)) ? timing.evidenceIfDoubted : evidenceIfNoBounce;
        if (isSure(ball) || (tries == 0 && chain->evidence() > needed)) {
            // What seemed to bounce more clearly may have been the ball after all.
            const QString hard =
                tries > 0 ? Tracker::tr("The ball is hard to make out in this film.") : "";
            ball.doubt = QStringList{doubt, hard, ball.doubt}.join(' ').simplified();
            return ball;
        }
        chains.erase(chains.begin() + (chain - chains.data()));
    }
    return {.doubt = Tracker::tr("No bouncing ball was found in this film.")};
}

Track BallSearch::trackAlong(const BounceChain& chain) const {
    const Video& video = *tracker.video();
    Track ball = withoutRepeats(trackOf(blobsOf(chain, cameraMotion), video));
    const Track byOutline =
        withoutRepeats(trackOf(followOutline(chain, video, cameraMotion, part, onProgress), video));
    if (std::isfinite(errorOf(byOutline))) {
        ball = centredLike(byOutline, ball);
        Track both = byOutline;
        both.marks.insert(ball.marks.begin(), ball.marks.end()); // Where the outline is unclear.
        ball = std::ranges::min({both, byOutline, ball}, {},
                                [this](const Track& track) { return errorOf(track); });
    }

    // Steadying can only make the bounces less regular if it has followed something that moves.
    const Estimate steady = restitutionFrom(steadied(ball));
    const Estimate unsteady = restitutionFrom(readingsOf(ball, video));
    if (unsteady.uncertainty < steady.uncertainty / 2 &&
        std::abs(unsteady.value - steady.value) > 0.007) {
        ball.doubt = Tracker::tr("The camera's own movement could not be followed well.");
    }
    return ball;
}

/// It does what the user would be asked to do, and clicks on the top of the first bounce.
Track BallSearch::followedAgainByLook(const Track& ball) const {
    const Video& video = *tracker.video();
    const TrackReadings readings = steadied(ball);
    const std::optional<Bounces> bounces = checkBounces(readings).bounces;
    if (!bounces) {
        return ball;
    }
    const auto mark =
        ball.marks.lower_bound(video.frameNearest(bounces->peaks[1].top.value_or(Vec2{}).x));
    if (mark == ball.marks.end()) {
        return ball;
    }
    const double from = readings.heights.front().x;
    const double to = readings.heights.back().x;
    Track again = tracker.followObject({mark->second, mark->first},
                                       {from, std::min(part.to, to + (to - from) / 2)}, onProgress);
    again = centredLike(ball, again);
    again.doubt = ball.doubt;
    return isSure(again) ? again : ball;
}

TrackReadings BallSearch::steadied(const Track& ball) const {
    return readingsOf(ball, *tracker.video(), tracker.steadying());
}

bool BallSearch::isSure(const Track& ball) const {
    return checkBounces(steadied(ball)).doubt.isEmpty();
}

double BallSearch::errorOf(const Track& ball) const {
    return restitutionFrom(steadied(ball)).uncertainty;
}

} // namespace impulselab
