#pragma once

#include <QDeadlineTimer>
#include <QTimer>

#include <functional>
#include <optional>

namespace impulselab {

/// Long work on the window's thread, done a slice at a time, with input and painting in between.
class SlicedWork : public QObject {
    Q_OBJECT

public:
    /// Does a little of the work, and returns the share that is done: 1 at the end.
    using Piece = std::function<double()>;

    explicit SlicedWork(int milliseconds, QObject* parent = nullptr);

    /// Replaces any work in hand. The first slice waits for the event loop, or for runSlice().
    void start(Piece piece);
    void runSlice();
    virtual void stop() { timer_.stop(); }
    bool isRunning() const { return timer_.isActive(); }

signals:
    void progressed(double share);
    void finished();

    /// A piece threw std::runtime_error or ran out of memory, and the work has stopped.
    void failed(const QString& cause);

protected:
    /// Returns the share that is done; nothing if the slice has changed nothing.
    virtual std::optional<double> work(const Piece& piece, QDeadlineTimer slice);

private:
    int sliceMilliseconds_;
    Piece piece_;
    QTimer timer_;
};

} // namespace impulselab
