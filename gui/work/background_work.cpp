#include "gui/work/background_work.h"

#include <QCoreApplication>
#include <QThreadPool>

#include <utility>

namespace impulselab {
namespace {

/// The window polls its jobs, so that frequent reports cannot flood its queue of events.
constexpr int pollMilliseconds = 4;
constexpr int briefWaitMilliseconds = 10;

/// Jobs wait for the window and for each other, so none may be kept waiting for a thread.
constexpr int mostThreads = 256;

std::chrono::milliseconds patienceOfAll{0};

/// ThreadSanitizer cannot see Qt's own locks, so this one shows it that a job was handed over.
std::mutex handOver;

QThreadPool& threadPool() {
    static QThreadPool* const pool = [] {
        auto* made = new QThreadPool(QCoreApplication::instance());
        made->setMaxThreadCount(mostThreads);
        // Cancelled jobs may still be painting, so they must end before the fonts are destroyed.
        qAddPostRoutine([] { threadPool().waitForDone(); });
        return made;
    }();
    return *pool;
}

} // namespace

class BackgroundWork::Runner : public QRunnable {
public:
    Runner(Task task, std::shared_ptr<Job::Channel> channel, std::shared_ptr<Job::Channel> previous)
        : task_(std::move(task)), job_(std::move(channel)), previous_(std::move(previous)) {}

    static void waitForEnd(Job::Channel& channel) {
        std::unique_lock lock(channel.mutex);
        channel.changed.wait(lock, [&] { return channel.hasEnded; });
    }

    void run() override {
        handOver.lock();
        handOver.unlock();
        if (previous_) {
            waitForEnd(*previous_);
        }
        job_.adoptThisThread();
        std::optional<QString> failure = failureOf([this] {
            job_.stopIfCancelled();
            task_(job_);
        });
        task_ = nullptr;
        Job::Channel& channel = *job_.channel_;
        const std::scoped_lock lock(channel.mutex);
        channel.failure = std::move(failure);
        channel.hasEnded = true;
        channel.changed.notify_all();
    }

private:
    Task task_;
    Job job_;
    std::shared_ptr<Job::Channel> previous_;
};

BackgroundWork::BackgroundWork() {
    connect(&poll_, &QTimer::timeout, this, &BackgroundWork::deliver);
}

void BackgroundWork::setPatience(std::chrono::milliseconds patience) {
    patienceOfAll = patience;
}

std::chrono::milliseconds BackgroundWork::patience() {
    return patienceOfAll;
}

void BackgroundWork::start(Task task, Action then) {
    cancel();
    then_ = std::move(then);
    poll_.start(pollMilliseconds);
    const auto previous = std::exchange(channel_, std::make_shared<Job::Channel>());
    const std::scoped_lock lock(handOver);
    threadPool().start(new Runner(std::move(task), channel_, previous));
}

void BackgroundWork::cancel() {
    poll_.stop();
    then_ = nullptr;
    if (channel_) {
        const std::scoped_lock lock(channel_->mutex);
        channel_->isCancelled = true;
        channel_->inbox.clear();
    }
}

void BackgroundWork::cancelAndWait() {
    cancel();
    if (channel_) {
        Runner::waitForEnd(*channel_);
    }
}

void BackgroundWork::waitBriefly() {
    waitUntil(QDeadlineTimer(briefWaitMilliseconds, Qt::PreciseTimer) + patienceOfAll.count());
}

void BackgroundWork::waitUntil(QDeadlineTimer deadline) {
    const std::shared_ptr<Job::Channel> channel = channel_;
    const auto hasNews = [&] { return channel->hasEnded || !channel->inbox.empty(); };
    while (channel && !channel->isCancelled && !deadline.hasExpired()) {
        {
            std::unique_lock lock(channel->mutex);
            channel->changed.wait_for(lock, std::chrono::milliseconds(pollMilliseconds), hasNews);
        }
        deliver();
    }
}

/// Whatever this calls may cancel the job, start another, or destroy this object. Each of those
/// marks the channel as cancelled, so that is checked before every use of a member.
void BackgroundWork::deliver() {
    const std::shared_ptr<Job::Channel> channel = channel_;
    std::unique_lock lock(channel->mutex);
    const std::deque<Action> actions = std::exchange(channel->inbox, {});
    const std::optional<double> share = std::exchange(channel->share, {});
    const std::optional<QString> failure = channel->failure;
    const bool hasEnded = channel->hasEnded;
    lock.unlock();

    for (const Action& action : actions) {
        if (!channel->isCancelled) {
            action();
        }
    }
    if (share && !channel->isCancelled) {
        emit progressed(*share);
    }
    if (hasEnded && !channel->isCancelled) {
        const Action then = std::exchange(then_, nullptr);
        cancel();
        if (failure) {
            emit failed(*failure);
        } else if (then) {
            then();
        }
    }
}

} // namespace impulselab
