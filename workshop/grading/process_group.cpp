#include "workshop/grading/process_group.h"

#include <QDir>
#include <QUuid>

#ifdef Q_OS_WIN
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
#else
#include <csignal>
#include <unistd.h>
#endif
#ifdef Q_OS_LINUX
#include <sys/prctl.h>
#endif
#ifdef Q_OS_MACOS
#include <libproc.h>
#endif

namespace impulselab::workshop {

#ifdef Q_OS_WIN

// The process starts suspended, so that it is in the job before it can start another.
ProcessGroup::ProcessGroup(QProcess& process)
    : process_(process), job_(CreateJobObjectW(nullptr, nullptr)) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    SetInformationJobObject(job_, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    process.setCreateProcessArgumentsModifier([this](QProcess::CreateProcessArguments* arguments) {
        arguments->flags |= CREATE_SUSPENDED;
        started_ = arguments->processInformation;
    });
}

void ProcessGroup::adoptStarted() {
    id_ = process_.processId();
    AssignProcessToJobObject(job_, started_->hProcess);
    ResumeThread(started_->hThread);
}

ProcessGroup::~ProcessGroup() {
    CloseHandle(job_);
    process_.waitForFinished();
}

qint64 ProcessGroup::memory() const {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION used{};
    QueryInformationJobObject(job_, JobObjectExtendedLimitInformation, &used, sizeof used, nullptr);
    return static_cast<qint64>(used.PeakJobMemoryUsed);
}

#else

#ifdef Q_OS_LINUX
namespace {

QStringList allProcesses() {
    return QDir("/proc").entryList({"[0-9]*"}, QDir::Dirs, QDir::Unsorted);
}

QByteArray aboutProcess(const QString& id, const char* topic) {
    QFile file("/proc/" + id + '/' + topic);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace
#endif

ProcessGroup::ProcessGroup(QProcess& process)
    : process_(process), mark_(QUuid::createUuid().toByteArray(QUuid::Id128)) {
    process.setChildProcessModifier([] {
        setsid();
#ifdef Q_OS_LINUX
        prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    });
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("IMPULSELAB_RUN", QString::fromLatin1(mark_));
    process.setProcessEnvironment(environment);
}

void ProcessGroup::adoptStarted() {
    id_ = process_.processId();
}

ProcessGroup::~ProcessGroup() {
    if (id_ == 0) {
        return;
    }
    kill(-static_cast<pid_t>(id_), SIGKILL);
#ifdef Q_OS_LINUX
    // A process that has left the group still has the environment that it was given.
    for (const QString& id : allProcesses()) {
        if (aboutProcess(id, "environ").contains("IMPULSELAB_RUN=" + mark_)) {
            kill(id.toInt(), SIGKILL);
        }
    }
#endif
    process_.kill();
    process_.waitForFinished();
}

// A limit on address space would stop Java, Go and the sanitizers, which reserve far more than they
// use. So this adds up what is really in memory.
qint64 ProcessGroup::memory() const {
    qint64 bytes = 0;
#ifdef Q_OS_LINUX
    for (const QString& id : allProcesses()) {
        if (getsid(id.toInt()) == id_) {
            bytes += aboutProcess(id, "statm").split(' ').value(1).toLongLong() * getpagesize();
        }
    }
#elif defined(Q_OS_MACOS)
    std::array<pid_t, 1024> members{};
    const int count = proc_listpgrppids(static_cast<pid_t>(id_), members.data(), sizeof members);
    for (int i = 0; i < count; ++i) {
        if (proc_taskinfo task{};
            proc_pidinfo(members[i], PROC_PIDTASKINFO, 0, &task, sizeof task) > 0) {
            bytes += static_cast<qint64>(task.pti_resident_size);
        }
    }
#endif
    return bytes;
}

#endif

} // namespace impulselab::workshop
