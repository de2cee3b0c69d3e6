#pragma once

#include "engine/dynamics/world.h"
#include "gui/session/sliced_work.h"

#include <atomic>
#include <condition_variable>
#include <thread>

namespace impulselab {

/// Sliced work whose pieces run the engine, on a thread of its own.
///
/// That thread and the window's take turns, so what they share needs no locks: in a slice the
/// window waits, and between slices the work does. The exception is a call of stepAside, which
/// shares nothing. It goes on while the window has its turn, so a slice ends on time however long a
/// step takes. A piece must not touch a widget or emit a signal.
class EngineWork : public SlicedWork {
    Q_OBJECT

public:
    using SlicedWork::SlicedWork;
    ~EngineWork() override;

    /// Gives up the step in hand, and unwinds the piece that asked for it.
    void stop() override;

    /// How long a slice waits for a step that is still running at its end. With nobody watching, it
    /// may as well wait for ever. Less than 0 ends slices early.
    static void setPatience(std::chrono::milliseconds patience);
    static std::chrono::milliseconds patience();

protected:
    std::optional<double> work(const Piece& piece, QDeadlineTimer slice) override;

private:
    enum class State : std::uint8_t { Idle, InPiece, StepsAside, WaitsForTurn, Ending };

    void serve();
    void runStep(World& world, const StepListeners& listeners);
    void waitForTurn();
    void giveUpIfStopped() const;

    std::thread thread_;
    std::mutex mutex_;
    std::condition_variable change_;
    State state_ = State::Idle;
    bool hasTurn_ = false;
    std::atomic<bool> isStopped_ = false;
    const Piece* piece_ = nullptr;
    QDeadlineTimer slice_;
    QDeadlineTimer patience_;
    double done_ = 0;
    std::exception_ptr failure_;
};

} // namespace impulselab
