#include "gui/presenter/slide_walk.h"

#include "gui/presenter/captions.h"

#include <utility>

namespace impulselab {
namespace {

/// A crowded step has thousands of operations, and a clicker has no other way on.
constexpr int mostSteps = 12;

} // namespace

SlideWalk::SlideWalk(const Slide& slide, Session& session, Canvas& canvas)
    : slide_(slide), session_(session), player_(slide.page, session, canvas) {
    connect(&player_, &PagePlayer::concluded, this, [this] { caption_ = 0; });
    connect(&session, &Session::advanced, this, &SlideWalk::watchForMoment);
}

void SlideWalk::watchForMoment() {
    const Playback& playback = session_.playback();
    if (stepOfMoment_ && playback.state().steps < *stepOfMoment_) {
        stepOfMoment_.reset();
    }
    if (slide_.moment && !stepOfMoment_ && session_.activity() == Session::Activity::Playing &&
        slide_.moment->holds(playback.moment())) {
        stepOfMoment_ = playback.state().steps;
        session_.pause();
    }
}

QStringList SlideWalk::captions() const {
    if (!player_.run().isConcluded()) {
        return captionsOf(player_.text(), letteredChoices(slide_.page));
    }
    return captionsOf((slide_.page.task ? tr("**Done.**") + ' ' : answerTo(slide_.page) + "\n\n") +
                      player_.run().conclusion());
}

QString SlideWalk::aside() const {
    return asideIn(player_.text() +
                   (player_.run().isConcluded() ? player_.run().conclusion() : ""));
}

bool SlideWalk::canStep() const {
    const PageRun& run = player_.run();
    const bool hasLeftTheStep =
        stepsTaken_ > 0 && session_.playback().inside() == nullptr && !slide_.page.task;
    return slide_.page.stepSize && !slide_.page.prediction && !run.isConcluded() &&
           !answerIsShown_ && !hasLeftTheStep && stepsTaken_ < mostSteps;
}

bool SlideWalk::forward(bool isLast) {
    const bool isOpen = slide_.page.asks() && !player_.run().isConcluded();
    if (caption_ + 1 < captions().size()) {
        ++caption_;
    } else if (slide_.isDemo()) {
        return forwardInDemo(isLast);
    } else if (canStep()) {
        ++stepsTaken_;
        session_.hurry();
        session_.forward(session_.stepSize());
    } else if (isOpen && !std::exchange(answerIsShown_, true)) {
        player_.showAnswer();
    } else if (isOpen && session_.activity() == Session::Activity::Playing) {
        session_.hurry();
        if (!session_.isHurrying()) {
            session_.pause();
        }
    } else {
        return false;
    }
    return true;
}

/// The clicker never steps the engine. It leaves a step that the arrow keys have gone into.
bool SlideWalk::forwardInDemo(bool isLast) {
    const Playback& playback = session_.playback();
    if (session_.activity() != Session::Activity::Paused) {
        session_.pause();
    } else if (session_.isAtStart() || isLast || playback.inside() != nullptr ||
               playback.state().steps == stepOfMoment_) {
        session_.play();
    } else {
        return false;
    }
    return true;
}

bool SlideWalk::back() {
    if (slide_.isDemo() && !session_.isAtStart()) {
        session_.pause();
        session_.reset();
        stepOfMoment_.reset();
    } else if (stepsTaken_ > 0 && !answerIsShown_ && !player_.run().isConcluded()) {
        --stepsTaken_;
        session_.back(session_.stepSize());
    } else if (caption_ > 0) {
        --caption_;
    } else {
        return false;
    }
    return true;
}

} // namespace impulselab
