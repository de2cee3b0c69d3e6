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
}

QStringList SlideWalk::captions() const {
    if (!player_.run().isConcluded()) {
        return captionsOf(player_.text(), letteredChoices(slide_.page));
    }
    return captionsOf((slide_.page.task ? tr("**Done.**") + ' ' : answerTo(slide_.page) + "\n\n") +
                      player_.run().conclusion());
}

QString SlideWalk::code() const {
    return codeIn(player_.text() + (player_.run().isConcluded() ? player_.run().conclusion() : ""));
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

bool SlideWalk::forwardInDemo(bool isLast) {
    if (session_.isAtStart()) {
        session_.play();
    } else if (session_.activity() != Session::Activity::Paused) {
        session_.pause();
    } else if (isLast || session_.playback().inside() != nullptr) {
        session_.forward(session_.stepSize());
    } else {
        return false;
    }
    return true;
}

bool SlideWalk::back() {
    const bool isStepping =
        slide_.isDemo() ? session_.playback().inside() != nullptr
                        : stepsTaken_ > 0 && !answerIsShown_ && !player_.run().isConcluded();
    if (isStepping) {
        --stepsTaken_;
        session_.back(session_.stepSize());
    } else if (slide_.isDemo() && !session_.isAtStart()) {
        session_.reset();
    } else if (caption_ > 0) {
        --caption_;
    } else {
        return false;
    }
    return true;
}

} // namespace impulselab
