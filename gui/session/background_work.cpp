#include "gui/session/background_work.h"

namespace impulselab {

void BackgroundWork::start(Job job) {
    stop();
    const Post post = [this, number = number_](std::function<void()> action) {
        QMetaObject::invokeMethod(this, [this, number, action = std::move(action)] {
            if (number == number_) {
                action();
            }
        });
    };
    isCancelled_ = false;
    thread_ = std::thread(
        [this, post, job = std::move(job)] { job(post, [this] { return isCancelled_.load(); }); });
}

void BackgroundWork::stop() {
    isCancelled_ = true;
    if (thread_.joinable()) {
        thread_.join();
    }
    ++number_;
}

} // namespace impulselab
