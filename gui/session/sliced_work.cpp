#include "gui/session/sliced_work.h"

#include <QDeadlineTimer>

namespace impulselab {

SlicedWork::SlicedWork(int milliseconds, QObject* parent)
    : QObject(parent), sliceMilliseconds_(milliseconds) {
    connect(&timer_, &QTimer::timeout, this, &SlicedWork::runSlice);
}

void SlicedWork::start(Piece piece) {
    piece_ = std::move(piece);
    timer_.start(0);
}

void SlicedWork::runSlice() {
    double done = 0;
    try {
        const QDeadlineTimer slice(sliceMilliseconds_);
        do {
            done = piece_();
        } while (done < 1 && !slice.hasExpired());
    } catch (const std::bad_alloc&) {
        stop();
        emit failed(tr("there is not enough memory"));
        return;
    } catch (const std::runtime_error& problem) {
        stop();
        emit failed(problem.what());
        return;
    }
    if (done < 1) {
        emit progressed(done);
    } else {
        stop();
        emit finished();
    }
}

} // namespace impulselab
