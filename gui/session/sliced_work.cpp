#include "gui/session/sliced_work.h"

namespace impulselab {

SlicedWork::SlicedWork(int milliseconds, QObject* parent)
    : QObject(parent), sliceMilliseconds_(milliseconds) {
    connect(&timer_, &QTimer::timeout, this, &SlicedWork::runSlice);
}

void SlicedWork::start(Piece piece) {
    stop();
    piece_ = std::move(piece);
    timer_.start(0);
}

std::optional<double> SlicedWork::work(const Piece& piece, QDeadlineTimer slice) {
    double done = 0;
    do {
        done = piece();
    } while (done < 1 && !slice.hasExpired());
    return done;
}

void SlicedWork::runSlice() {
    std::optional<double> done;
    try {
        done = work(piece_, QDeadlineTimer(sliceMilliseconds_, Qt::PreciseTimer));
    } catch (const std::bad_alloc&) {
        stop();
        emit failed(tr("there is not enough memory"));
        return;
    } catch (const std::runtime_error& problem) {
        stop();
        emit failed(problem.what());
        return;
    }
    timer_.setInterval(done ? 0 : 1); // Or waiting would keep a core busy.
    if (!done) {
        return;
    }
    if (*done < 1) {
        emit progressed(*done);
    } else {
        stop();
        emit finished();
    }
}

} // namespace impulselab
