#include "video/tracking/ball_outline.h"

#include "engine/measurement/scatter.h"
#include "video/vision/outline.h"
#include "video/vision/parallel.h"

namespace impulselab {
namespace {

constexpr double smallestRadius = 5;
constexpr double largestRadius = 160;
constexpr double stepInRadius = 1.07;
constexpr double leastClarity = 0.2;
constexpr int framesInSample = 10;

/// An outline is believed if it has this share of the ball's usual clarity.
constexpr double leastShareOfClarity = 0.45;

struct BallInFrame {
    ColourPlanes planes;
    Vec2 expected;
    Vec2 step; ///< How far it moves from one frame to the next.
};

/// What some frames have shown of the ball.
struct LearntBall {
    RoundThing look;
    Vec2 fromBlob{}; ///< The blobs may have been of one part of the ball, such as its highlight.
    double clarity = 0;
    double exposure = 0.25; ///< The share of the time between frames that the shutter is open for.

    RoundOutline outlineIn(const BallInFrame& frame) const {
        return outlineNear(frame.planes, look, frame.expected + fromBlob,
                           2 + 0.8 * look.radius + 0.2 * length(frame.step), exposure * frame.step);
    }
};

LearntBall ballOfRadius(double radius, std::span<const BallInFrame> frames) {
    std::array<std::vector<double>, 3> found;
    for (const auto& [planes, expected, step] : frames) {
        const RoundOutline outline =
            outlineNear(planes, {radius}, expected, 0.8 * radius, step / 4);
        found[0].push_back(outline.centre.x - expected.x);
        found[1].push_back(outline.centre.y - expected.y);
        found[2].push_back(outline.clarity);
    }
    return {{radius}, {medianOf(found[0]), medianOf(found[1])}, medianOf(found[2])};
}

LearntBall ballOfBestRadius(std::span<const BallInFrame> frames, double widthOfBlobs) {
    const double first = std::max(smallestRadius, 0.3 * widthOfBlobs);
    const double last = std::min(largestRadius, std::max(2 * first, 6 * widthOfBlobs));
    const int count =
        std::max(1, static_cast<int>(std::log(last / first) / std::log(stepInRadius)));
    const std::vector<LearntBall> balls = mapInParallel(
        0, count, [&](int i) { return ballOfRadius(first * std::pow(stepInRadius, i), frames); });
    // A highlight is round too, and small circles fit by chance more easily.
    return std::ranges::max(balls, {}, [](const LearntBall& ball) {
        return ball.clarity * std::pow(ball.look.radius, 0.1);
    });
}

Colour colourOfBall(const LearntBall& ball, std::span<const BallInFrame> frames) {
    std::array<std::vector<double>, 3> channels;
    for (const BallInFrame& frame : frames) {
        const Vec2 centre = ball.outlineIn(frame).centre;
        for (const QPoint step : fourSteps) {
            const QPoint pixel = pixelAt(centre + 0.6 * ball.look.radius * asVector(step));
            for (int i = 0; i < 3 && boundsOf(frame.planes).contains(pixel); ++i) {
                channels[i].push_back(colourOf(frame.planes, pixel)[i]);
            }
        }
    }
    return Eigen::Vector3d(medianOf(channels[0]), medianOf(channels[1]), medianOf(channels[2]))
        .cast<float>();
}

LearntBall withBestExposure(const LearntBall& ball, std::span<const BallInFrame> frames) {
    constexpr std::array exposures{0.1, 0.3, 0.5, 0.75, 1.0};
    const auto tryExposure = [&](int i) {
        LearntBall tried{ball.look, ball.fromBlob, 0, exposures[i]};
        for (const BallInFrame& frame : frames) {
            tried.clarity += tried.outlineIn(frame).clarity / framesInSample;
        }
        return tried;
    };
    return std::ranges::max(mapInParallel(0, exposures.size(), tryExposure), {},
                            &LearntBall::clarity);
}

class OutlineFollower {
public:
    OutlineFollower(const BounceChain& chain, const Video& video,
                    std::span<const Similarity> cameraMotion)
        : chain_(chain), video_(video), cameraMotion_(cameraMotion) {}

    /// Null if it has no clear outline.
    std::optional<LearntBall> learn() const {
        const std::vector<BallInFrame> some = samplesOf(chain_.sightings());
        LearntBall ball = ballOfBestRadius(some, chain_.flights[1].width());
        if (ball.clarity < leastClarity || ball.look.radius <= smallestRadius) {
            return std::nullopt;
        }
        ball.look.colour = colourOfBall(ball, some);
        const SeenFlight& fastest =
            *std::ranges::max_element(chain_.flights, {}, &SeenFlight::travel);
        return withBestExposure(ball, samplesOf(fastest.sightings));
    }

    std::map<int, Vec2> placesAlongChain(const LearntBall& ball,
                                         const OnProgress& onProgress) const {
        constexpr int framesAtOnce = 32;
        const int first = chain_.flights.front().sightings.front().frame;
        const int end = chain_.flights.back().sightings.back().frame + 1;
        std::map<int, Vec2> places;
        for (int frame = first; frame < end;) {
            onProgress(static_cast<double>(frame - first) / (end - first));
            for (const RoundOutline& outline :
                 mapInParallel(frame, std::min(frame + framesAtOnce, end),
                               [&](int each) { return ball.outlineIn(ballIn(each)); })) {
                if (outline.clarity > leastShareOfClarity * ball.clarity) {
                    places[frame] = outline.centre;
                }
                ++frame;
            }
        }
        return places;
    }

    /// In its last bounces a large ball never leaves its own place, and so makes no blob. This goes
    /// on from frame to frame for as long again as two more flights can take.
    void addLastBounces(const LearntBall& ball, int endOfPart, std::map<int, Vec2>& places) const {
        const Parabola& path = chain_.flights.back().path;
        const double rise = path.timeOfTop() - chain_.bounces.back();
        const double step = path.acceleration().y * rise * video_.interval();
        const int end = std::min(endOfPart, video_.frameNearest(path.timeOfTop() + 4 * rise) + 1);
        for (int frame = places.rbegin()->first + 1; frame < end && step < ball.look.radius;
             ++frame) {
            const RoundOutline outline = outlineNear(planesOf(video_.picture(frame)), ball.look,
                                                     places.rbegin()->second, 4 + 1.3 * step, {});
            if (outline.clarity < leastShareOfClarity * ball.clarity) {
                return;
            }
            places[frame] = outline.centre;
        }
    }

private:
    BallInFrame ballIn(int frame) const {
        const double time = video_.times()[frame];
        const double half = video_.interval() / 2;
        return {planesOf(video_.picture(frame)),
                cameraMotion_[frame].inverse()(chain_.placeAt(time)),
                chain_.placeAt(time + half) - chain_.placeAt(time - half)};
    }

    std::vector<BallInFrame> samplesOf(const std::vector<Sighting>& sightings) const {
        return mapInParallel(0, framesInSample, [&](int i) {
            return ballIn(sightings[(2 * i + 1) * sightings.size() / framesInSample / 2].frame);
        });
    }

    const BounceChain& chain_;
    const Video& video_;
    std::span<const Similarity> cameraMotion_;
};

} // namespace

FollowedThing followOutline(const BounceChain& chain, const Video& video,
                            std::span<const Similarity> cameraMotion, VideoPart part,
                            const OnProgress& onProgress) {
    const OutlineFollower follower(chain, video, cameraMotion);
    const std::optional<LearntBall> ball = follower.learn();
    if (!ball) {
        return {};
    }
    FollowedThing thing{follower.placesAlongChain(*ball, onProgress), 2 * ball->look.radius};
    if (!thing.places.empty()) {
        follower.addLastBounces(*ball, video.frameNearest(part.to) + 1, thing.places);
    }
    return thing;
}

} // namespace impulselab
