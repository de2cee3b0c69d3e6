#include "lessons/playing/page_run.h"

#include "engine/scene/property_path.h"

namespace impulselab {

std::optional<Aabb> PageRun::view() const {
    if (!page_->view || page_->dropped == noBody) {
        return page_->view;
    }
    const auto dropIn = [](const Setup& setup) {
        return setup.scene.measurements.front().peaks.front().height;
    };
    const double scale = std::max(0.4, dropIn(setup_) / dropIn(page_->setup));
    return Aabb{scale * page_->view->min, scale * page_->view->max};
}

double PageRun::valueOf(const Slider& slider) {
    return std::get<double>(findProperty(setup_.scene, slider.path).get());
}

PropertyValue PageRun::valueOf(const Draggable& handle) {
    return findProperty(setup_.scene, handle.path).get();
}

void PageRun::set(const Slider& slider, double value) {
    std::vector<std::string> paths = slider.alsoSets;
    paths.push_back(slider.path);
    change(paths, value);
}

void PageRun::set(const Options& options, int index) {
    change({options.path},
           findProperty(setup_.scene, options.path).info.parse(options.items.at(index).value));
}

void PageRun::set(const Draggable& handle, const PropertyValue& value) {
    change({handle.path}, value);
}

void PageRun::set(const std::vector<MeasuredPeak>& peaks) {
    const double drop = setup_.scene.measurements.front().peaks.front().height;
    const BodySpec& ball = setup_.scene.bodies[page_->dropped];
    change({ball.name + ".position.y"}, ball.position.y + peaks.front().height - drop);
    setup_.scene.measurements.front().peaks = peaks;
}

void PageRun::change(const std::vector<std::string>& paths, const PropertyValue& value) {
    Scene changed = setup_.scene;
    for (const std::string& path : paths) {
        const BoundProperty property = findProperty(changed, path);
        property.set(property.info.checked(value));
    }
    start_ = makeWorld(changed).state();
    setup_.scene = std::move(changed);
    concluded_ = concluded_ && !page_->task;
}

void PageRun::applySolution() {
    const std::vector<Measurement> own = setup_.scene.measurements;
    setup_ = page_->setup;
    wantsModelAnswer_ = page_->isWritten;
    if (page_->dropped != noBody) {
        set(own.front().peaks);
    }
    if (!page_->task) {
        return;
    }
    for (const std::string& assignment : page_->task->solution) {
        assignSolution(setup_.scene, assignment);
    }
    start_ = makeWorld(setup_.scene).state();
    stopWhereSolutionDoes();
}

void PageRun::stopWhereSolutionDoes() {
    if (page_->task && page_->task->solutionStop) {
        setup_.stop = page_->task->solutionStop;
    }
}

void PageRun::predict(double guess) {
    guess_ = guess_.value_or(guess);
}

bool PageRun::guessedRight() const {
    const std::optional<Prediction>& prediction = page_->prediction;
    return guess_ && prediction && prediction->accepts(*guess_);
}

void PageRun::observe(const Moment& moment, bool arrived) {
    const std::optional<Task>& task = page_->task;
    const bool answerIsDue =
        page_->isWritten ? wantsModelAnswer_ && (arrived || !setup_.stop) : guess_ && arrived;
    const bool decides = task && task->goal ? task->goal->holds(moment) : answerIsDue;
    if (concluded_ || !decides) {
        return;
    }
    concluded_ = true;
    valuesOfConclusion_ = page_->conclusion.valuesAt(moment);
    if (const std::optional<Prediction>& prediction = page_->prediction;
        prediction && prediction->number && prediction->number->measured) {
        measured_ = prediction->number->measured->evaluate(moment);
    }
}

Played playToStop(PageRun& run, const std::function<bool(const Playback&)>& goesOn) {
    return playToStop(run, run.setup().begin(), goesOn);
}

Played playToStop(PageRun& run, const Playback& start,
                  const std::function<bool(const Playback&)>& goesOn) {
    const std::optional<Destination>& stop = run.setup().stop;
    Played played{start.copy(), !stop || run.awaitsPrediction()};
    run.observe(played.playback.moment(), false);
    for (int step = 0; (!goesOn || goesOn(played.playback)) && stop && !played.hasArrived &&
                       step < Setup::mostSteps;
         ++step) {
        played.hasArrived = stop->advance(played.playback);
        run.observe(played.playback.moment(), played.hasArrived);
    }
    return played;
}

} // namespace impulselab
