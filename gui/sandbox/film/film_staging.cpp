#include "gui/sandbox/film/film_staging.h"

#include "engine/measurement/table.h"
#include "gui/sandbox/film/swing.h"
#include "gui/text/words.h"

#include <QFileInfo>

namespace impulselab {

FilmStaging::FilmStaging(const FilmExperiment& experiment) : experiment_(experiment) {
    constexpr double shortestStep = 1e-5;
    constexpr double longestStep = 0.05;
    for (const Track& track : experiment.tracks) {
        paths_.push_back(
            realPathOf(readingsOf(track, *experiment.video, experiment.steadying, experiment.part),
                       experiment.slowness, experiment.metresPerPixel));
    }
    if (paths_.empty() || std::ranges::any_of(paths_, &MeasuredPath::empty)) {
        throw DataError(Words::tr("nothing is marked in this part of the film").toStdString());
    }
    const double frame = experiment.video->interval() / experiment.slowness;
    step_ = frame > shortestStep ? frame / std::ceil(frame / longestStep) : shortestStep;
}

double FilmStaging::diameterOf(std::size_t track) const {
    constexpr double leastPixels = 4;
    return std::max(leastPixels, experiment_.tracks[track].diameter) * experiment_.metresPerPixel;
}

void FilmStaging::setOrigin(Vec2 place, Vec2 xAxis, double time) {
    toScene_ = Similarity{xAxis, place}.inverse();
    const Video& video = *experiment_.video;
    const double frame =
        video.times()[video.frameNearest(time * experiment_.slowness)] / experiment_.slowness;
    start_ = frame + step_ * std::round((time - frame) / step_); // It may be before the film.
}

MeasuredPath FilmStaging::pathInScene(std::size_t track, double until) const {
    MeasuredPath path = pathBetween(paths_[track], start_ - step_ / 4, until);
    for (auto& [time, place] : path) {
        time -= start_;
        place = toScene_(place);
    }
    return path;
}

std::shared_ptr<const Footage> FilmStaging::footage() const {
    const Video& video = *experiment_.video;
    // Reading from another place could give the frames slightly different times.
    const VideoPart part{video.part().from,
                         std::min(video.part().to, experiment_.part.to + video.interval() / 2)};
    return std::make_shared<const Footage>(
        SceneFilm{QFileInfo(video.path()).absoluteFilePath(), fingerprintOf(video.path()), part,
                  start_ * experiment_.slowness, experiment_.slowness,
                  toScene_.after({{experiment_.metresPerPixel, 0}}),
                  thinnedSteadying(video, experiment_.steadying,
                                   {start_ * experiment_.slowness - video.interval(), part.to})},
        experiment_.video);
}

} // namespace impulselab
