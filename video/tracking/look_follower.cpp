#include "video/tracking/look_follower.h"

#include "engine/measurement/scatter.h"
#include "video/vision/appearance.h"
#include "video/vision/parallel.h"

namespace impulselab {
namespace {

/// Follows one of the patches that a click may have meant.
class PatchFollower {
public:
    PatchFollower(Appearance appearance, double distanceFromClick, int frame, const Video& video,
                  std::span<const Similarity> cameraMotion)
        : appearance_(std::move(appearance)), distanceFromClick_(distanceFromClick),
          times_(video.times()), cameraMotion_(cameraMotion), clicked_(frame),
          start_(cameraMotion[frame](appearance_.centre())),
          thing_{{{frame, appearance_.centre()}}, appearance_.width()} {
        returnToClick();
    }

    void returnToClick() {
        lastPlace_ = start_;
        lastTime_ = times_[clicked_];
        velocity_.reset();
    }

    void followInto(int frame, const ColourPlanes& planes, const ColourPlanes& clickedPicture) {
        constexpr double longestReach = 120;
        const double seconds = times_[frame] - lastTime_;
        const Vec2 step = seconds * velocity_.value_or(Vec2{});
        // It may have turned round in a collision, and at first its speed is unknown.
        const double reach = std::min(
            longestReach, 8 + 2 * length(step) + (velocity_ ? 300 : 1500) * std::abs(seconds));
        const Vec2 guess = lastPlace_ + std::min(length(step), longestReach) * normalized(step);
        const Similarity inFrame = cameraMotion_[frame].inverse();
        const std::optional<LookFound> found = appearance_.findIn(planes, inFrame(guess), reach);
        if (!found) {
            return;
        }
        thing_.places[frame] = found->centre;
        appearance_.learnParts(planes, found->centre, inFrame(start_));
        const Vec2 place = cameraMotion_[frame](found->centre);
        // A patch of a pole or of a floorboard can slide along it, to where it could always be
        // seen.
        if (length(place - start_) > 5) {
            const std::optional<LookFound> before =
                appearance_.findIn(clickedPicture, cameraMotion_[clicked_].inverse()(place), 2);
            leadOfMoving_ += before && before->match > 0.7 * found->match ? -1 : 1;
        }
        smoothness_ += std::sqrt(found->match) / (1 + length(place - guess) / 4);
        distances_.push_back(length(place - start_));
        velocity_ = (place - lastPlace_) / seconds;
        lastPlace_ = place;
        lastTime_ = times_[frame];
    }

    /// The right patch is found in many frames, where it was expected. So is a patch of the wall,
    /// or of someone who stands there, but that does not go far. A hand that
    /// holds the thing is further from the click.
    double merit() const {
        const double travel = leadOfMoving_ > 0 ? quantileOf(distances_, 0.9) : 0;
        return smoothness_ * travel / (travel + 30) / (1 + distanceFromClick_ / 3);
    }

    const FollowedThing& thing() const { return thing_; }

private:
    Appearance appearance_;
    double distanceFromClick_;
    std::span<const double> times_;
    std::span<const Similarity> cameraMotion_;
    int clicked_;
    Vec2 start_; ///< Steadied, as the last place is.
    FollowedThing thing_;
    Vec2 lastPlace_;
    double lastTime_ = 0;
    std::optional<Vec2> velocity_;
    double smoothness_ = 0;
    int leadOfMoving_ = 0;          ///< Its frames at a new place, less those at an old one.
    std::vector<double> distances_; ///< From the start.
};

} // namespace

FollowedThing followByLook(const Video& video, std::span<const Similarity> cameraMotion,
                           VideoPart part, int frame, Vec2 place, const OnProgress& onProgress) {
    constexpr int framesAtOnce = 8;
    const ColourPlanes clicked = planesOf(video.picture(frame));
    std::vector<PatchFollower> followers;
    for (const ColourPatch& patch : patchesPointedAt(clicked, pixelAt(place))) {
        const auto distanceTo = [place](QPoint pixel) { return length(asVector(pixel) - place); };
        const double distance = distanceTo(std::ranges::min(patch, {}, distanceTo));
        followers.emplace_back(Appearance(clicked, patch), distance, frame, video, cameraMotion);
    }
    const int first = video.frameNearest(part.from);
    const int last = video.frameNearest(part.to);
    int done = 0;
    for (const int direction : {1, -1}) {
        std::ranges::for_each(followers, &PatchFollower::returnToClick);
        const int count = direction > 0 ? last - frame : frame - first;
        for (int steps = 1; steps <= count; steps += framesAtOnce) {
            onProgress(static_cast<double>(done) / (last - first + 1));
            const std::vector<ColourPlanes> pictures =
                mapInParallel(steps, std::min(steps + framesAtOnce, count + 1), [&](int step) {
                    return planesOf(video.picture(frame + direction * step));
                });
            QtConcurrent::blockingMap(followers, [&](PatchFollower& follower) {
                for (int i = 0; i < std::ssize(pictures); ++i) {
                    follower.followInto(frame + direction * (steps + i), pictures[i], clicked);
                }
            });
            done += static_cast<int>(pictures.size());
        }
    }
    const auto best = std::ranges::max_element(followers, {}, &PatchFollower::merit);
    if (best == followers.end() || best->merit() == 0) {
        return {{{frame, place}}};
    }
    FollowedThing thing = best->thing();
    // A patch beside the click moves as the thing does, but the click says better where that is.
    if (const Vec2 aside = place - thing.places[frame]; length(aside) > thing.width / 2) {
        for (auto& [each, found] : thing.places) {
            found += aside;
        }
    }
    return thing;
}

} // namespace impulselab
