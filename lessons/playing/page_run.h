#pragma once

#include "engine/scene/properties.h"
#include "lessons/model/lesson.h"

#include <functional>

namespace impulselab {

/// What one student has done on one page. It has no widgets: the window and the checker both play
/// setup() themselves, and report each move to observe().
class PageRun {
public:
    explicit PageRun(const Page& page)
        : page_(&page), setup_(page.setup), start_(makeWorld(setup_.scene).state()) {}

    const Page& page() const { return *page_; }

    /// The page's own, with the student's changes.
    const Setup& setup() const { return setup_; }

    /// The world before its first step.
    const WorldState& start() const { return start_; }

    /// The page's own, grown or shrunk with the student's drop.
    std::optional<Aabb> view() const;

    double valueOf(const Slider& slider);
    int chosenOf(const Options& options) { return options.chosenIn(setup_.scene); }
    PropertyValue valueOf(const Draggable& handle);

    /// These throw SceneError for a value that the scene cannot take, and then change nothing.
    void set(const Slider& slider, double value);
    void set(const Options& options, int index);
    void set(const Draggable& handle, const PropertyValue& value);

    /// The student's own heights. The page's ball is then dropped from the first.
    void set(const std::vector<MeasuredPeak>& peaks);

    /// Makes the changes that solve the page's task. A page with a written answer goes back to its
    /// own scene, and gives the model answer at the end of that run.
    void applySolution();

    /// If the task's solution runs further than the page does, so does this run from now on.
    void stopWhereSolutionDoes();

    bool awaitsPrediction() const { return page_->prediction && !guess_; }

    /// The index of a choice, or the number itself. Only the first guess counts.
    void predict(double guess);
    std::optional<double> guess() const { return guess_; }
    bool guessedRight() const;

    /// `arrived` says that the run has just reached the setup's stop.
    void observe(const Moment& moment, bool arrived);

    /// The prediction has been tested, or the task done. After a change a task must be done
    /// again, since its conclusion would tell of another run.
    bool isConcluded() const { return concluded_; }

    /// With its values as they were at the deciding moment.
    QString conclusion() const {
        return concluded_ ? page_->conclusion.with(valuesOfConclusion_) : QString();
    }
    const QStringList& valuesOfConclusion() const { return valuesOfConclusion_; }
    double measured() const { return measured_; }

private:
    void change(const std::vector<std::string>& paths, const PropertyValue& value);

    const Page* page_;
    Setup setup_;
    WorldState start_;
    std::optional<double> guess_;
    bool wantsModelAnswer_ = false;
    bool concluded_ = false;
    QStringList valuesOfConclusion_;
    double measured_ = 0;
};

struct Played {
    Playback playback;
    bool hasArrived = false; ///< So has a page with no run.
};

/// Plays a page as the window would, and leaves the cursor where it stops. A prediction must have
/// been made first. `goesOn` sees the start and each step, and may end the run early.
Played playToStop(PageRun& run, const std::function<bool(const Playback&)>& goesOn = {});

/// The same from a copy of `start`, which is what the setup's begin() gave.
Played playToStop(PageRun& run, const Playback& start,
                  const std::function<bool(const Playback&)>& goesOn = {});

} // namespace impulselab
