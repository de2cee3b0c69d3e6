#pragma once

#include <QObject>

#include <atomic>
#include <functional>
#include <thread>

namespace impulselab {

/// Long work on copies of what it needs, such as a sweep or a fit, on a thread of its own.
class BackgroundWork : public QObject {
    Q_OBJECT

public:
    /// Has the window's thread do something, unless the work has been cancelled by then.
    using Post = std::function<void(std::function<void()>)>;
    using Job = std::function<void(const Post& post, const std::function<bool()>& isCancelled)>;

    ~BackgroundWork() override { stop(); }

    /// Cancels any work in hand.
    void start(Job job);

    /// Waits for the job to notice. The last thing that a job posts calls this too.
    void stop();
    bool isRunning() const { return thread_.joinable(); }

private:
    int number_ = 0; ///< What a stopped job has left in the queue carries an older one.
    std::atomic<bool> isCancelled_ = false;
    std::thread thread_; ///< Older libc++ has no jthread.
};

} // namespace impulselab
