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
    if (slide.isDemo()) {
        connect(&session, &Session::advanced, this, &SlideWalk::watchDemo);
        connect(&session, &Session::activityChanged, this, [this] {
            if (session_.isStoppedAtRest()) {
                showResult();
            }
        });
    }
}

void SlideWalk::watchDemo(bool arrived) {
    const Playback& playback = session_.playback();
    const WorldState& world = playback.state();
    if (stepOfMoment_ && world.steps < *stepOfMoment_) {
        stepOfMoment_.reset();
    }
    if (stepOfResult_ && world.steps == 0) {
        stepOfResult_.reset();
        caption_ = 0;
    }
    if (arrived) {
        showResult();
    }
    if (session_.activity() != Session::Activity::Playing) {
        return;
    }
    if (!stepOfResult_ && world.time > slide_.duration - world.settings.dt / 2) {
        showResult();
        session_.pause();
    } else if (slide_.moment && !stepOfMoment_ && slide_.moment->holds(playback.moment())) {
        stepOfMoment_ = world.steps;
        session_.pause();
    }
}

void SlideWalk::showResult() {
    stepOfResult_ = session_.playback().state().steps;
    caption_ = 0;
    emit resultShown();
}

QStringList SlideWalk::captions() const {
    if (stepOfResult_ && !slide_.page.conclusion.start.isEmpty()) {
        return captionsOf(slide_.page.conclusion.start);
    }
    if (!player_.run().isConcluded() ||
        (slide_.page.isWritten && player_.run().conclusion().trimmed().isEmpty())) {
        return captionsOf(player_.text(), letteredChoices(slide_.page));
    }
    return captionsOf((slide_.page.task ? tr("**Done.**") + ' ' : answerTo(slide_.page) + "\n\n") +
                      player_.run().conclusion());
}

QString SlideWalk::aside() const {
    return asideIn(player_.text() + player_.run().conclusion());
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
    const bool isPaused = session_.activity() == Session::Activity::Paused;
    const bool isAtResult = playback.inside() == nullptr && playback.state().steps == stepOfResult_;
    if (stepOfResult_ && !isLast && (isAtResult || !isPaused)) {
        return false;
    }
    isPaused ? session_.play() : session_.pause();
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
