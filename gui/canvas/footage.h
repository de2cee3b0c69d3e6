#pragma once

#include "engine/math/aabb.h"
#include "gui/session/scene_film.h"

namespace impulselab {

/// A scene's film with its frames, ready to be drawn. Any thread may use it.
class Footage {
public:
    Footage(SceneFilm film, std::shared_ptr<const Video> video)
        : film_(std::move(film)), video_(std::move(video)) {}

    const SceneFilm& film() const { return film_; }
    const std::shared_ptr<const Video>& video() const { return video_; }

    // Times are the scene's. The nearest frame is used.

    /// Whether the film goes on that long.
    bool has(double time) const;
    QImage pictureAt(double time) const;

    /// From pixels of the picture at its full size, with y up, to the scene's metres.
    Similarity placementAt(double time) const;

    /// What the picture covers when the scene starts.
    Aabb region() const;

private:
    int frameAt(double time) const {
        return video_->frameNearest(std::min(film_.timeInFilm(time), film_.part.to));
    }

    SceneFilm film_;
    std::shared_ptr<const Video> video_;
    mutable std::mutex mutex_; ///< Guards the last picture, which is often wanted again.
    mutable int lastFrame_ = -1;
    mutable QImage lastPicture_;
};

} // namespace impulselab
