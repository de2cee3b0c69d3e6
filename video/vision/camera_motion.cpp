#include "video/vision/camera_motion.h"

#include "video/vision/landmarks.h"
#include "video/vision/parallel.h"

#include <Eigen/Cholesky>

#include <random>

namespace impulselab {
namespace {

/// A landmark that misses by this many pixels has half a vote.
constexpr double closeEnough = 0.3;

/// Where a landmark of the key frame is now. Both places are from the middle of the picture.
struct LandmarkMatch {
    Vec2 from;
    Vec2 to;
    Eigen::Matrix2d visibility;
    double weight;

    double voteFor(const Similarity& motion, double tolerance) const {
        const Vec2 miss = motion(from) - to;
        return weight / (1 + (visibility * Eigen::Vector2d(miss.x, miss.y)).squaredNorm() /
                                 (tolerance * tolerance));
    }
};

double votesFor(const Similarity& motion, std::span<const LandmarkMatch> matches) {
    double votes = 0;
    for (const LandmarkMatch& match : matches) {
        votes += match.voteFor(motion, closeEnough);
    }
    return votes;
}

/// Weighted least squares. What the landmarks cannot show stays as it is in `prior`.
Similarity fitMotion(std::span<const LandmarkMatch> matches, const Similarity& prior,
                     const std::function<double(const LandmarkMatch&)>& weightOf) {
    // A hand turns a camera far more than it moves it nearer, so the scale is held hardest.
    Eigen::Matrix4d normal = Eigen::Vector4d(3000, 100, 0.02, 0.02).asDiagonal();
    Eigen::Vector4d sums = Eigen::Vector4d::Zero();
    for (const LandmarkMatch& match : matches) {
        const Vec2 p = match.from;
        const Vec2 miss = match.to - prior(p);
        const Eigen::Matrix<double, 2, 4> jacobian =
            match.visibility * Eigen::Matrix<double, 2, 4>{{p.x, -p.y, 1, 0}, {p.y, p.x, 0, 1}};
        const double weight = weightOf(match);
        normal += weight * jacobian.transpose() * jacobian;
        sums += weight * jacobian.transpose() * match.visibility * Eigen::Vector2d(miss.x, miss.y);
    }
    const Eigen::Vector4d change = normal.ldlt().solve(sums);
    return {prior.xAxis + Vec2{change[0], change[1]}, prior.shift + Vec2{change[2], change[3]}};
}

/// The movement that most landmarks agree on, by random sample consensus (RANSAC).
Similarity agreedMotion(std::span<const LandmarkMatch> matches, const Similarity& last) {
    constexpr int tries = 30;
    std::pair<double, Similarity> best{votesFor(last, matches), last};
    std::minstd_rand random(matches.size() + 1);
    for (int i = 0; i < tries && !matches.empty(); ++i) {
        const auto any = [&] { return matches[random() % matches.size()]; };
        const Similarity guess = fitMotion(std::array{any(), any(), any()}, last,
                                           [](const LandmarkMatch&) { return 1.0; });
        if (const double votes = votesFor(guess, matches); votes > best.first) {
            best = {votes, guess};
        }
    }
    Similarity motion = best.second;
    for (int round = 0; round < 4; ++round) {
        motion = fitMotion(matches, last, [motion](const LandmarkMatch& match) {
            return std::pow(match.voteFor(motion, 2 * closeEnough), 2) / match.weight;
        });
    }
    return motion;
}

/// Later frames are compared with one frame for as long as possible, so that errors do not add up.
class KeyFrame {
public:
    explicit KeyFrame(const Pyramid& pyramid)
        : landmarks_(Landmark::allIn(pyramid)),
          middle_{
              {1, 0},
              Vec2{static_cast<double>(pyramid[0].cols()), static_cast<double>(pyramid[0].rows())} /
                  2},
          agreement_(landmarks_.size(), 1) {}

    /// From places in the key frame to those in this frame, which follows the one given before.
    Similarity motionTo(const Pyramid& pyramid) {
        std::vector<LandmarkMatch> matches;
        std::vector<std::size_t> found;
        for (std::size_t i = 0; i < landmarks_.size(); ++i) {
            const Landmark& landmark = landmarks_[i];
            const Vec2 from = landmark.place() - middle_.shift;
            if (const auto to = landmark.findIn(pyramid, middle_(motion_(from)))) {
                matches.push_back({from, *to - middle_.shift, landmark.visibility(),
                                   weightAt(from) * (0.2 + agreement_[i])});
                found.push_back(i);
            }
        }
        motion_ = agreedMotion(matches, motion_);
        // A hand never holds a camera quite still, so a few landmarks that stay put mean a tripod.
        if (isStill(matches)) {
            motion_ = {};
        }
        double votes = 0;
        for (std::size_t i = 0; i < matches.size(); ++i) {
            const double vote = matches[i].voteFor(motion_, 2 * closeEnough) / matches[i].weight;
            agreement_[found[i]] = std::lerp(agreement_[found[i]], vote, 0.1);
            votes += vote;
        }
        isWornOut_ = votes < 0.4 * static_cast<double>(landmarks_.size()) || landmarks_.empty();
        return middle_.after(motion_).after(middle_.inverse());
    }

    bool isWornOut() const { return isWornOut_; }

private:
    /// People stand near the middle of a picture, and the room goes out to its edges.
    double weightAt(Vec2 fromMiddle) const {
        return 0.3 + std::pow(fromMiddle.x / middle_.shift.x, 2) +
               std::pow(fromMiddle.y / middle_.shift.y, 2);
    }

    bool isStill(std::span<const LandmarkMatch> matches) const {
        constexpr double noise = 0.05;
        double still = 0;
        double moving = 0;
        for (const LandmarkMatch& match : matches) {
            still += match.voteFor({}, noise);
            moving += match.voteFor(motion_, noise);
        }
        return still > 0.7 * moving;
    }

    std::vector<Landmark> landmarks_;
    Similarity middle_;
    std::vector<double> agreement_; ///< How well each has gone with the room lately, from 0 to 1.
    Similarity motion_;             ///< About the middle.
    bool isWornOut_ = false;
};

} // namespace

std::vector<Similarity> findCameraMotion(const Video& video, const OnProgress& onProgress) {
    constexpr int framesAtOnce = 16;
    const QSize size = video.pictureSize();
    const int halvings = std::max(size.width(), size.height()) > 500 ? 1 : 0;
    const auto pyramidAt = [&](int frame) {
        return pyramidOf(brightnessOf(video.picture(frame, size / (1 << halvings))));
    };
    KeyFrame key(pyramidAt(0));
    Similarity keyToFirst;
    std::vector<Similarity> motion;
    for (int first = 0; first < video.frameCount(); first += framesAtOnce) {
        onProgress(static_cast<double>(first) / video.frameCount());
        const int end = std::min(first + framesAtOnce, video.frameCount());
        for (const Pyramid& pyramid : mapInParallel(first, end, pyramidAt)) {
            const Similarity toFirst = keyToFirst.after(key.motionTo(pyramid).inverse());
            motion.push_back(
                fromHalved(halvings).after(toFirst).after(fromHalved(halvings).inverse()));
            if (key.isWornOut()) {
                key = KeyFrame(pyramid);
                keyToFirst = toFirst;
            }
        }
    }
    return motion;
}

} // namespace impulselab
