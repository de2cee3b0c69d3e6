#include "gui/work/in_parallel.h"

#include <QScopeGuard>
#include <QThreadPool>

#include <deque>
#include <future>

namespace impulselab {

void inParallel(const Job& job, std::size_t count, const std::function<void(std::size_t)>& work,
                const std::function<void(std::size_t)>& finish) {
    QThreadPool pool; // Its destructor waits for the work that has begun.
    const auto dropWaitingWork = qScopeGuard([&] { pool.clear(); });
    const std::size_t ahead = 4 * static_cast<std::size_t>(pool.maxThreadCount());
    std::deque<std::future<void>> begun;
    for (std::size_t index = 0; index < count; ++index) {
        for (std::size_t next = index + begun.size(); next < std::min(count, index + ahead);
             ++next) {
            const auto task = std::make_shared<std::packaged_task<void()>>([&job, &work, next] {
                job.adoptThisThread();
                work(next);
            });
            begun.push_back(task->get_future());
            pool.start([task] { (*task)(); });
        }
        begun.front().get();
        begun.pop_front();
        finish(index);
    }
}

} // namespace impulselab
