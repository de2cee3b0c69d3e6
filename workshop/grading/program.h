#pragma once

#include "workshop/cases/answer.h"
#include "workshop/grading/process_group.h"

#include <QDeadlineTimer>
#include <chrono>
#include <functional>
#include <memory>

namespace impulselab::workshop {

struct Command {
    QString program;
    QStringList arguments{};
    QString folder{}; ///< Empty for the current one.

    /// On Windows, these follow the arguments with no quoting, since cmd.exe has rules of its own.
    QString nativeArguments{};

    /// A line as it is typed at a prompt. The system's shell runs it.
    static Command typed(const QString& line, const QString& folder);
};

using Patience = std::chrono::milliseconds;

/// Asked every few hundredths of a second, while a program is waited for.
using IsCancelled = std::function<bool()>;

/// Thrown when it says so.
class Cancelled : public std::runtime_error {
public:
    Cancelled() : std::runtime_error("the run was cancelled") {}
};

struct Reply {
    std::shared_ptr<const Json> answer{}; ///< An object or null; absent if there was trouble.
    QString line{};                       ///< The start of the answer, as it was written.
    QString printed{};                    ///< Whatever else came, cut short if it is long.
    QString trouble{};
    bool ranOutOfTime = false;
    bool isHopeless = false; ///< Every request would meet the same trouble.
};

/// A student's program while it runs. It and all that it has started end with this object.
class Program {
public:
    static constexpr qsizetype mostBytes = qsizetype{8} * 1024 * 1024; ///< For each request.
    static constexpr qint64 mostMegabytesToRun = 512;
    static constexpr qint64 mostMegabytesToBuild = 4096;

    Program(const Command& command, IsCancelled isCancelled);
    ~Program();
    Q_DISABLE_COPY_MOVE(Program)

    /// After trouble, the program is of no further use.
    Reply ask(const std::string& request, Patience patience);

    /// For one that takes no requests, such as a compiler. It must end with status 0.
    Reply finish(Patience patience);

private:
    enum class Wait : std::uint8_t { Answered, Ended, Flooded, TooLarge, TimedOut };

    static constexpr Patience memoryCheckInterval{50};

    Wait wait(Patience patience, bool forAnswer);
    bool holdsMoreThan(qint64 megabytes);
    bool takeAnswer();
    void keep(const QByteArray& printed);
    QString howItEnded() const;
    QString whyItIsSilent(Patience patience);
    Reply handOver(const QString& trouble = {});

    QProcess process_;
    ProcessGroup group_{process_};
    bool hasStarted_ = false;
    QDeadlineTimer nextMemoryCheck_{memoryCheckInterval};
    bool wasAsked_ = false;
    IsCancelled isCancelled_;
    QByteArray unread_;
    qsizetype bytes_ = 0;
    QByteArray printed_;
    QByteArray nearAnswer_; ///< The last line that may have been meant for an answer.
    Reply reply_;
};

} // namespace impulselab::workshop
