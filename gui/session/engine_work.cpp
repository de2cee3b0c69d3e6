#include "gui/session/engine_work.h"

#include "engine/playback/step_aside.h"

#include <mutex>
#include <utility>

namespace impulselab {
namespace {

/// Not a std::runtime_error, which pieces may catch.
struct GivenUp : std::exception {};

std::chrono::milliseconds patienceOfAll{0};

} // namespace

EngineWork::~EngineWork() {
    if (thread_.joinable()) {
        EngineWork::stop();
        {
            const std::scoped_lock lock(mutex_);
            state_ = State::Ending;
        }
        change_.notify_all();
        thread_.join();
    }
}

void EngineWork::setPatience(std::chrono::milliseconds patience) {
    patienceOfAll = patience;
}

std::chrono::milliseconds EngineWork::patience() {
    return patienceOfAll;
}

void EngineWork::stop() {
    SlicedWork::stop();
    std::unique_lock lock(mutex_);
    isStopped_ = hasTurn_ = true;
    if (state_ != State::Idle) {
        change_.notify_all();
        change_.wait(lock, [this] { return state_ == State::Idle; });
    }
    isStopped_ = hasTurn_ = false;
    failure_ = nullptr;
    done_ = 0;
}

std::optional<double> EngineWork::work(const Piece& piece, QDeadlineTimer slice) {
    if (!thread_.joinable()) {
        thread_ = std::thread(&EngineWork::serve, this);
    }
    std::unique_lock lock(mutex_);
    if (state_ == State::StepsAside) {
        return std::nullopt;
    }
    piece_ = &piece;
    slice_ = slice;
    patience_ = slice + patienceOfAll.count();
    state_ = State::InPiece;
    hasTurn_ = true;
    change_.notify_all();
    change_.wait_for(lock, patience_.remainingTimeAsDuration(),
                     [this] { return state_ == State::Idle || !hasTurn_; });
    change_.wait(lock, [this] { return state_ != State::InPiece; });
    hasTurn_ = false;
    if (failure_) {
        std::rethrow_exception(std::exchange(failure_, nullptr));
    }
    return done_;
}

void EngineWork::serve() {
    runStepsOfThisThreadBy(
        [this](World& world, const StepListeners& listeners) { runStep(world, listeners); });
    std::unique_lock lock(mutex_);
    while (true) {
        change_.wait(lock, [this] { return state_ != State::Idle; });
        if (state_ == State::Ending) {
            return;
        }
        lock.unlock();
        try {
            do {
                done_ = (*piece_)();
            } while (done_ < 1 && !slice_.hasExpired() && !isStopped_);
        } catch (...) {
            failure_ = std::current_exception();
        }
        lock.lock();
        state_ = State::Idle;
        change_.notify_all();
    }
}

void EngineWork::runStep(World& world, const StepListeners& listeners) {
    StepListeners wrapped = listeners;
    wrapped.whileWorking = [this] { giveUpIfStopped(); };
    if (listeners.atImpact) {
        wrapped.atImpact = [&](const WorldState& state) {
            waitForTurn();
            listeners.atImpact(state);
        };
    }
    {
        const std::scoped_lock lock(mutex_);
        state_ = State::StepsAside;
        if (patience_.hasExpired()) {
            hasTurn_ = isStopped_;
            change_.notify_all();
        }
    }
    try {
        world.step(wrapped);
    } catch (...) {
        waitForTurn();
        throw;
    }
    waitForTurn();
}

void EngineWork::waitForTurn() {
    std::unique_lock lock(mutex_);
    state_ = State::WaitsForTurn;
    change_.wait(lock, [this] { return hasTurn_; });
    state_ = State::InPiece;
    giveUpIfStopped();
}

void EngineWork::giveUpIfStopped() const {
    if (isStopped_.load(std::memory_order_relaxed)) {
        throw GivenUp();
    }
}

} // namespace impulselab
