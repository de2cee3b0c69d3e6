#include "gui/work/job.h"

#include "engine/playback/step_aside.h"

#include <QCoreApplication>

#include <future>

namespace impulselab {

std::optional<QString> failureOf(const Action& action) {
    try {
        action();
        return std::nullopt;
    } catch (const JobCancelled&) {
        return std::nullopt;
    } catch (const std::bad_alloc&) {
        return QCoreApplication::translate("Job", "there is not enough memory");
    } catch (const std::runtime_error& problem) {
        return problem.what();
    }
}

void Job::stopIfCancelled() const {
    if (isCancelled()) {
        throw JobCancelled();
    }
}

void Job::adoptThisThread() const {
    runStepsOfThisThreadBy([job = *this](World& world, StepListeners listeners) {
        listeners.whileWorking = [&job] { job.stopIfCancelled(); };
        world.step(listeners);
    });
}

void Job::report(double share) const {
    if (channel_) {
        const std::scoped_lock lock(channel_->mutex);
        channel_->share = shareBefore_ + share * shareOfWhole_;
    }
}

Job Job::part(std::size_t index, std::size_t count) const {
    Job part = *this;
    part.shareOfWhole_ /= static_cast<double>(count);
    part.shareBefore_ += static_cast<double>(index) * part.shareOfWhole_;
    return part;
}

std::function<void(double)> Job::progress() const {
    return [this](double share) {
        stopIfCancelled();
        report(share);
    };
}

void Job::post(Action action) const {
    if (!channel_) {
        action();
        return;
    }
    const std::scoped_lock lock(channel_->mutex);
    if (!isCancelled()) {
        channel_->inbox.push_back(std::move(action));
        channel_->changed.notify_all();
    }
}

void Job::postAndWait(const Action& action) const {
    auto task = std::make_shared<std::packaged_task<void()>>(action);
    std::future<void> done = task->get_future();
    post([task = std::move(task)] { (*task)(); });
    try {
        done.get();
    } catch (const std::future_error&) {
        throw JobCancelled(); // The task was dropped without being run.
    }
}

} // namespace impulselab
