#include "gui/canvas/footage.h"

namespace impulselab {

bool Footage::has(double time) const {
    const double leeway = 1.5 * video_->interval();
    return VideoPart{video_->times().front() - leeway,
                     std::min(film_.part.to, video_->times().back()) + leeway}
        .has(film_.timeInFilm(time));
}

QImage Footage::pictureAt(double time) const {
    const std::scoped_lock lock(mutex_);
    if (const int frame = frameAt(time); frame != lastFrame_) {
        lastPicture_ = video_->picture(frame);
        lastFrame_ = frame;
    }
    return lastPicture_;
}

Similarity Footage::placementAt(double time) const {
    return film_.placementAt(video_->times()[frameAt(time)]);
}

Aabb Footage::region() const {
    const Similarity placement = placementAt(0);
    const Vec2 half =
        Vec2{1.0 * video_->facts().size.width(), 1.0 * video_->facts().size.height()} / 2;
    return Aabb::around(placement(half), length(placement.xAxis) * half);
}

} // namespace impulselab
