#include "engine/playback/playback.h"

#include "engine/playback/event_facts.h"
#include "engine/playback/expression.h"

#include <atomic>
#include <utility>

namespace impulselab {

Playback::Playback(Scene scene)
    : scene_(std::move(scene)), names_(bodyNames(scene_)), timeline_(makeWorld(scene_), names_) {}

void Playback::select(BodyId body) {
    selected_ = body;

    if (inside_ && inside_->phase.omitted > 0) {
        goTo(inside_->position());
    }
}

const Series* Playback::follow(const std::string& expression) {
    if (timeline_.recording().series(expression) == nullptr) {
        timeline_.follow(quantityFor(expression, names_));
    }
    return timeline_.recording().series(expression);
}

Playback Playback::copyOfRun() const {
    Playback copy(scene_);
    copy.timeline_ = timeline_;
    return copy;
}

void Playback::forward(StepSize size) {
    if (size == StepSize::Frame) {
        if (!std::exchange(inside_, nullptr)) {
            timeline_.advance();
        }
        return;
    }
    int index = inside_ ? inside_->index + 1 : 0;
    if (!inside_ || inside_->atPhaseEnd()) {
        if (inside_ && inside_->phaseIndex + 1 == inside_->step.phaseCount()) {
            inside_.reset();
        }
        goTo({inside_ ? inside_->phaseIndex + 1 : 0, 0});
        index = 0;
    }
    while (!isStop(index, size)) {
        ++index;
    }
    moveTo(index, size);
}

void Playback::back(StepSize size) {
    if (size == StepSize::Frame) {
        seek(timeline_.step() - 1);
        return;
    }
    if (inside_) {
        for (int index = inside_->index - 1; index >= 0; --index) {
            if (isStop(index, size)) {
                moveTo(index, size);
                return;
            }
        }
        if (inside_->phaseIndex > 0) {
            goTo({inside_->phaseIndex - 1, phaseEnd});
            return;
        }
        seek(timeline_.step() - 1);
    }
    if (timeline_.step() > 0) {
        reenter({phaseEnd, phaseEnd});
    }
}

StepSize Playback::sizeOver() const {
    if (!inside_ || inside_->atPhaseEnd()) {
        return StepSize::Phase;
    }
    const bool isOperation =
        inside_->entry().group != inside_->index && !inside_->phase.endsGroup(inside_->index);
    return isOperation ? StepSize::Operation : StepSize::Group;
}

StepSize Playback::sizeOut() const {
    if (!inside_ || inside_->atPhaseEnd()) {
        return StepSize::Frame;
    }
    return inside_->phase.endsGroup(inside_->index) ? StepSize::Phase : StepSize::Group;
}

void Playback::goTo(Position position) {
    const bool entering = !inside_;
    if (entering) {
        World before = timeline_.world();
        timeline_.advance();
        inside_ = std::make_unique<Inside>(
            Inside{{std::move(before), timeline_.world().state().counts.passes}});
    }
    position.phaseIndex = std::min(position.phaseIndex, inside_->step.phaseCount() - 1);
    if (entering || position.phaseIndex != inside_->phaseIndex || inside_->phase.omitted > 0) {
        static std::atomic<std::uint64_t> recordsMade = 0;
        inside_->recordId = ++recordsMade;
        inside_->phaseIndex = position.phaseIndex;
        inside_->phase = inside_->step.record(position, selected_);
    }
    inside_->index = inside_->phase.indexOf(position.serial);
    inside_->state = inside_->phase.stateAt(inside_->index);
}

void Playback::goToImpact(const LoggedImpact& logged) {
    seek(logged.step - 1);
    goTo({});
    // Two bodies can meet several times in a step; the one that is meant starts from its
    // velocities.
    std::vector<double> mismatches;
    const std::vector<Position> found = inside_->step.find([&](const Event& event) {
        const auto* bounce = std::get_if<event::Bounced>(&event);
        if (bounce == nullptr || bodiesOf(event) != logged.impact.pair) {
            return false;
        }
        mismatches.push_back(length(bounce->push.a.before.linear - logged.impact.beforeA.linear) +
                             length(bounce->push.b.before.linear - logged.impact.beforeB.linear));
        return true;
    });
    if (!found.empty()) {
        goTo(found[std::ranges::min_element(mismatches) - mismatches.begin()]);
    }
}

void Playback::reenter(Position position) {
    seek(timeline_.step() - 1);
    goTo(position);
}

bool Playback::approach(std::int64_t step) {
    inside_.reset();
    return timeline_.approach(step);
}

void Playback::seek(std::int64_t step) {
    inside_.reset();
    timeline_.seek(step);
}

bool Playback::forwardTo(const EventTest& test) {
    if (!inside_) {
        EventFinder finder(test);
        timeline_.advance(&finder);
        if (!finder.found().empty()) {
            reenter(finder.found().front());
        }
        return !finder.found().empty();
    }
    const std::vector<Position> found = inside_->step.find(test);
    const auto next = std::ranges::upper_bound(found, inside_->position());
    if (next == found.end()) {
        inside_.reset();
        return false;
    }
    goTo(*next);
    return true;
}

bool Playback::backTo(const EventTest& test) {
    if (!inside_ && timeline_.step() == 0) {
        return false;
    }
    if (!inside_) {
        reenter({phaseEnd, phaseEnd});
    }
    const std::vector<Position> found = inside_->step.find(test);
    const auto here = std::ranges::lower_bound(found, inside_->position());
    if (here == found.begin()) {
        seek(timeline_.step() - 1);
        return false;
    }
    goTo(*std::prev(here));
    return true;
}

std::int64_t Playback::apply(const Edit& edit) {
    if (!inside_) {
        return timeline_.apply(edit);
    }
    const Position place{inside_->phaseIndex,
                         inside_->atPhaseEnd() ? phaseEnd : inside_->entry().serial};
    seek(timeline_.step() - 1);
    const std::int64_t dropped = timeline_.apply(edit) - 1;

    // The step may now have fewer passes, and then the same phase of its last pass is nearest.
    goTo({static_cast<int>(place.phase()), place.serial});
    const int pass = std::min(place.pass(), inside_->step.passes());
    goTo({place.phaseIndex - (place.pass() - pass) * static_cast<int>(allPhases.size()),
          place.serial});
    return dropped;
}

void Playback::rewrite(const EditLog& edits, std::int64_t from) {
    inside_.reset();
    timeline_.rewrite(edits, from);
}

void Playback::moveTo(int index, StepSize size) {
    // Where events were left out, the phase is recorded again around the place that is wanted.
    const int from = inside_->entry().serial;
    const int to = inside_->phase.entries[index].serial;
    const int wanted = size == StepSize::Operation ? std::clamp(to, from - 1, from + 1) : to;
    if (wanted != to || !inside_->phase.knowsStateAt(index)) {
        goTo({inside_->phaseIndex, wanted});
        return;
    }
    inside_->index = index;
    inside_->state = inside_->phase.stateAt(index);
}

bool Playback::isStop(int index, StepSize size) const {
    const PhaseRecord& phase = inside_->phase;
    if (index == phase.last() || size == StepSize::Operation) {
        return true;
    }
    return size == StepSize::Group && !isFrame(phase.entries[index].event) &&
           phase.endsGroup(index);
}

} // namespace impulselab
