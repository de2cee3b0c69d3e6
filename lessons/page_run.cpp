#include "lessons/page_run.h"

#include "engine/scene/property_path.h"

namespace impulselab {

double PageRun::valueOf(const Slider& slider) {
    return std::get<double>(findProperty(setup_.scene, slider.path).get());
}

void PageRun::set(const Slider& slider, double value) {
    const BoundProperty property = findProperty(setup_.scene, slider.path);
    property.set(property.info.checked(value));
}

void PageRun::applySolution() {
    setup_ = page_->setup;
    if (!page_->task) {
        return;
    }
    for (const std::string& assignment : page_->task->solution) {
        assign(setup_.scene, assignment);
    }
    if (page_->task->solutionStop) {
        setup_.stop = page_->task->solutionStop;
    }
}

void PageRun::predict(double guess) {
    guess_ = guess_.value_or(guess);
}

bool PageRun::guessedRight() const {
    const std::optional<Prediction>& prediction = page_->prediction;
    if (!guess_ || !prediction) {
        return false;
    }
    return prediction->number ? prediction->number->accepts(*guess_)
                              : prediction->choices.at(static_cast<qsizetype>(*guess_)).isRight;
}

void PageRun::observe(const Moment& moment, bool arrived) {
    const std::optional<Task>& task = page_->task;
    const bool decides = task && task->goal ? task->goal->holds(moment) : guess_ && arrived;
    if (concluded_ || !decides) {
        return;
    }
    concluded_ = true;
    conclusion_ = page_->conclusion.at(moment);
    if (const std::optional<Prediction>& prediction = page_->prediction;
        prediction && prediction->number && prediction->number->measured) {
        measured_ = prediction->number->measured->evaluate(moment);
    }
}

} // namespace impulselab
