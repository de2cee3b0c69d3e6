#pragma once

#include "engine/measurement/path.h"
#include "gui/canvas/footage.h"
#include "gui/sandbox/film/film_experiment.h"

namespace impulselab {

/// Takes a film's tracks into a scene. "Real" places and times are in metres and real seconds, but
/// still have the film's own axes and zeros.
class FilmStaging {
public:
    /// The experiment must outlive it. Throws DataError if a track has no marks.
    explicit FilmStaging(const FilmExperiment& experiment);

    const FilmExperiment& experiment() const { return experiment_; }
    const std::vector<MeasuredPath>& realPaths() const { return paths_; }
    double diameterOf(std::size_t track) const;

    /// The scene's step. It is one frame, so that each frame has the engine's bodies at its time.
    double step() const { return step_; }

    /// Chooses the scene's origin, the direction of its x axis, and roughly when it starts. The
    /// start is moved to the nearest frame.
    void setOrigin(Vec2 place, Vec2 xAxis, double time);
    double realStart() const { return start_; }

    Vec2 placeInScene(Vec2 real) const { return toScene_(real); }
    Vec2 directionInScene(Vec2 real) const { return toScene_.turned(real); }

    /// From the start of the scene until a real time.
    MeasuredPath pathInScene(std::size_t track, double until) const;

    /// It reads the film's file, for its fingerprint.
    std::shared_ptr<const Footage> footage() const;

private:
    const FilmExperiment& experiment_;
    std::vector<MeasuredPath> paths_;
    double step_ = 0;
    Similarity toScene_;
    double start_ = 0;
};

} // namespace impulselab
