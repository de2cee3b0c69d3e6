#pragma once

#include <QString>

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>

namespace impulselab {

using Action = std::function<void()>;

/// Unwinds a job that was cancelled. It is not a std::runtime_error, which a job may catch.
struct JobCancelled : std::exception {};

/// Runs an action. If that throws std::runtime_error or runs out of memory, it returns the cause.
std::optional<QString> failureOf(const Action& action);

/// What long work uses to talk to the window while BackgroundWork runs it on another thread. A Job
/// that is constructed directly is for work on the caller's own thread, as on the command line.
class Job {
public:
    Job() = default;

    bool isCancelled() const { return channel_ && channel_->isCancelled; }

    /// Throws JobCancelled if it is. So does every step of a Playback on the job's thread.
    void stopIfCancelled() const;

    /// From now on, an engine step on the calling thread throws JobCancelled if this is cancelled.
    void adoptThisThread() const;

    /// Reports the share that is done, from 0 to 1.
    void report(double share) const;

    /// For one of `count` equal parts of this work. What it reports is a share of that part.
    Job part(std::size_t index, std::size_t count) const;

    /// For work that knows nothing of jobs: a function that reports a share, or stops if cancelled.
    std::function<void(double share)> progress() const;

    /// Has the window's thread do something, unless the job has been cancelled by then.
    void post(Action action) const;

    /// The same, but it waits until that is done, so the action may use the job's own variables.
    /// Throws JobCancelled, or what the action throws.
    void postAndWait(const Action& action) const;

private:
    friend class BackgroundWork;

    /// Everything that the two threads share.
    struct Channel {
        std::atomic<bool> isCancelled = false;
        std::mutex mutex;
        std::condition_variable changed;
        std::deque<Action> inbox;
        std::optional<double> share;
        std::optional<QString> failure;
        bool hasEnded = false;
    };

    explicit Job(std::shared_ptr<Channel> channel) : channel_(std::move(channel)) {}

    std::shared_ptr<Channel> channel_;
    double shareBefore_ = 0;
    double shareOfWhole_ = 1;
};

} // namespace impulselab
