#include "video/tracking/look_follower.h"

#include "video/vision/appearance.h"
#include "video/vision/parallel.h"

namespace impulselab {

FollowedThing followByLook(const Video& video, std::span<const Similarity> cameraMotion,
                           VideoPart part, int frame, Vec2 place, const OnProgress& onProgress) {
    constexpr int framesAtOnce = 8;
    constexpr double longestReach = 120;
    const Appearance appearance(planesOf(video.picture(frame)), place);
    FollowedThing thing{{{frame, appearance.centre()}}, appearance.width()};
    const int first = video.frameNearest(part.from);
    const int last = video.frameNearest(part.to);
    int done = 0;
    for (const int direction : {1, -1}) {
        Vec2 lastPlace = cameraMotion[frame](appearance.centre()); // Steadied.
        double lastTime = video.times()[frame];
        std::optional<Vec2> velocity;
        const auto follow = [&](int next, const ColourPlanes& planes) {
            const double seconds = video.times()[next] - lastTime;
            const Vec2 step = seconds * velocity.value_or(Vec2{});
            // It may have turned round in a collision, and at first its speed is unknown.
            const double reach = std::min(
                longestReach, 8 + 2 * length(step) + (velocity ? 300 : 1500) * std::abs(seconds));
            const Vec2 guess =
                lastPlace + std::min(1.0, longestReach / (length(step) + 1e-9)) * step;
            if (const std::optional<Vec2> found =
                    appearance.findIn(planes, cameraMotion[next].inverse()(guess), reach)) {
                thing.places[next] = *found;
                velocity = (cameraMotion[next](*found) - lastPlace) / seconds;
                lastPlace = cameraMotion[next](*found);
                lastTime = video.times()[next];
            }
        };
        const int count = direction > 0 ? last - frame : frame - first;
        for (int steps = 1; steps <= count;) {
            onProgress(static_cast<double>(done) / (last - first + 1));
            for (const ColourPlanes& planes :
                 mapInParallel(steps, std::min(steps + framesAtOnce, count + 1), [&](int step) {
                     return planesOf(video.picture(frame + direction * step));
                 })) {
                follow(frame + direction * steps++, planes);
                ++done;
            }
        }
    }
    return thing;
}

} // namespace impulselab
