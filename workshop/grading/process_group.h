#pragma once

#include <QProcess>

namespace impulselab::workshop {

/// A process and all that it starts. They end with this object.
class ProcessGroup {
public:
    /// Call it before the process starts. The process must outlive the group.
    explicit ProcessGroup(QProcess& process);
    ~ProcessGroup();
    Q_DISABLE_COPY_MOVE(ProcessGroup)

    /// Call it once the process has started.
    void adoptStarted();

    /// The bytes of memory that they hold together.
    qint64 memory() const;

private:
    QProcess& process_;
    qint64 id_ = 0;
#ifdef Q_OS_WIN
    void* job_ = nullptr;
    Q_PROCESS_INFORMATION* started_ = nullptr;
#else
    QByteArray mark_; ///< In the environment of all that it starts.
#endif
};

} // namespace impulselab::workshop
