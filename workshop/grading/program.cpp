#include "workshop/grading/program.h"

#include <nlohmann/json.hpp>

#ifdef Q_OS_UNIX
#include <csignal>
#include <cstring>
#endif

namespace impulselab::workshop {
namespace {

/// Of each end of what is printed: a compiler's first error matters, and a traceback's last line.
constexpr qsizetype keptAtEachEnd = 3000;
constexpr qsizetype keptOfLine = 2000;

QString secondsOf(Patience patience) {
    return spoken(std::chrono::duration<double>(patience).count(), "s");
}

QString tooMuch() {
    return Text::tr("Your program wrote more than %1 MB at once, and was stopped. Is there a "
                    "print in an endless loop?")
        .arg(Program::mostBytes / 1024 / 1024);
}

QString tooLarge(qint64 megabytes) {
    return Text::tr("Your program took more than %1 MB of memory, and was stopped. Does a list "
                    "grow in an endless loop?")
        .arg(megabytes);
}

} // namespace

Command Command::typed(const QString& line, const QString& folder) {
#ifdef Q_OS_WIN
    return {"cmd.exe", {}, folder, "/d /s /c \"" + line + '"'};
#else
    return {"/bin/sh", {"-c", line}, folder};
#endif
}

Program::Program(const Command& command, IsCancelled isCancelled)
    : isCancelled_(std::move(isCancelled)) {
#ifdef Q_OS_WIN
    process_.setNativeArguments(command.nativeArguments);
#endif
    process_.setWorkingDirectory(command.folder);
    process_.start(command.program, command.arguments);
    hasStarted_ = process_.waitForStarted();
    if (hasStarted_) {
        group_.adoptStarted();
    }
}

Program::~Program() {
    process_.closeWriteChannel();
    process_.waitForFinished(50);
}

Reply Program::ask(const std::string& request, Patience patience) {
    if (std::exchange(wasAsked_, true) && wait({}, true) == Wait::Answered) {
        reply_.isHopeless = true;
        return handOver(
            Text::tr("Your program gave an answer that nobody had asked for. Write "
                     "one for each request; any other line must not be a JSON object."));
    }
    if (process_.state() == QProcess::Running) {
        process_.write(QByteArray::fromStdString(request + '\n'));
    }
    switch (wait(patience, true)) {
    case Wait::Answered:
        return handOver();
    case Wait::Flooded:
        return handOver(tooMuch());
    case Wait::TooLarge:
        reply_.isHopeless = true;
        return handOver(tooLarge(mostMegabytesToRun));
    case Wait::TimedOut:
        reply_.ranOutOfTime = true;
        return handOver(whyItIsSilent(patience));
    case Wait::Ended:
        break;
    }
    reply_.isHopeless = !hasStarted_;
    return handOver(howItEnded());
}

Reply Program::finish(Patience patience) {
    process_.closeWriteChannel();
    const Wait end = wait(patience, false);
    if (end == Wait::TimedOut) {
        return handOver(
            Text::tr("The build took more than %1, and was stopped.").arg(secondsOf(patience)));
    }
    if (end == Wait::Flooded) {
        return handOver(tooMuch());
    }
    if (end == Wait::TooLarge) {
        return handOver(Text::tr("The build took more than %1 MB of memory, and was stopped.")
                            .arg(mostMegabytesToBuild));
    }
    const bool isBuilt =
        hasStarted_ && process_.exitStatus() == QProcess::NormalExit && process_.exitCode() == 0;
    return handOver(isBuilt ? QString() : Text::tr("The build failed."));
}

Program::Wait Program::wait(Patience patience, bool forAnswer) {
    const QDeadlineTimer deadline(patience);
    for (int pause = 0;; pause = 20) {
        if (isCancelled_()) {
            throw Cancelled();
        }
        process_.waitForReadyRead(pause);
        const QByteArray errors = process_.readAllStandardError();
        const QByteArray output = process_.readAllStandardOutput();
        bytes_ += errors.size() + output.size();
        keep(errors);
        if (bytes_ > mostBytes) {
            return Wait::Flooded;
        }
        if (holdsMoreThan(forAnswer ? mostMegabytesToRun : mostMegabytesToBuild)) {
            return Wait::TooLarge;
        }
        const bool hasEnded = process_.state() == QProcess::NotRunning;
        if (forAnswer) {
            unread_ += hasEnded ? output + '\n' : output;
            if (takeAnswer()) {
                return Wait::Answered;
            }
        } else {
            keep(output);
        }
        if (hasEnded || deadline.hasExpired()) {
            return hasEnded ? Wait::Ended : Wait::TimedOut;
        }
    }
}

/// It looks only now and then, because a program may answer hundreds of requests in a second.
bool Program::holdsMoreThan(qint64 megabytes) {
    if (!hasStarted_ || !nextMemoryCheck_.hasExpired()) {
        return false;
    }
    nextMemoryCheck_.setRemainingTime(memoryCheckInterval);
    return group_.memory() > megabytes * 1024 * 1024;
}

/// A number or a list is JSON too, but is far more likely to be a student's printing.
bool Program::takeAnswer() {
    qsizetype start = 0;
    for (qsizetype end = 0; !reply_.answer && (end = unread_.indexOf('\n', start)) >= 0;
         start = end + 1) {
        const QByteArray line = unread_.mid(start, end - start).trimmed();
        const bool mayAnswer = line.contains('{') || line.endsWith("null");
        if (Json value = mayAnswer ? Json::parse(line.toStdString(), nullptr, false) : Json(0);
            value.is_object() || value.is_null()) {
            reply_.answer = std::make_shared<Json>(std::move(value));
            reply_.line = QString::fromUtf8(line.left(keptOfLine));
        } else if (!line.isEmpty()) {
            keep(unread_.mid(start, end + 1 - start));
            nearAnswer_ = mayAnswer || !nearAnswer_.contains('{') ? line.left(80) : nearAnswer_;
        }
    }
    unread_.remove(0, start);
    return reply_.answer != nullptr;
}

void Program::keep(const QByteArray& printed) {
    printed_ += printed;
    if (printed_.size() > 3 * keptAtEachEnd) {
        printed_ = printed_.left(keptAtEachEnd) + "\n…\n" + printed_.right(keptAtEachEnd);
    }
}

QString Program::howItEnded() const {
    if (!hasStarted_) {
        return Text::tr("“%1” could not be started. Is it spelt right, and is it a program that "
                        "may be run?")
            .arg(process_.program());
    }
    const int status = process_.exitCode();
#ifdef Q_OS_UNIX
    // A shell adds 128 to the signal that ended its command.
    const int cause = process_.exitStatus() == QProcess::CrashExit ? status : status - 128;
    if (cause > 0 && cause < NSIG) {
        return Text::tr("Your program crashed: %1.").arg(QString::fromLocal8Bit(strsignal(cause)));
    }
#endif
    if (status != 0) {
        return Text::tr("Your program stopped with an error (exit status %1).").arg(status);
    }
    return Text::tr("Your program ended without answering. It must read requests, and answer "
                    "each, until its input ends.");
}

/// With its input closed, a program that was only waiting comes to an end, and flushes.
QString Program::whyItIsSilent(Patience patience) {
    const bool lacksLineEnd = Json::accept(unread_.toStdString());
    process_.closeWriteChannel();
    const Wait end = wait(std::min(patience, Patience(1000)), true);
    if (end == Wait::Answered) {
        reply_.isHopeless = true;
        return lacksLineEnd
                   ? Text::tr("Your answer has no line end after it. End each with a new line.")
                   : Text::tr("Your answer came only after %1, when the input was closed. Flush "
                              "the output after each answer, and answer each request before you "
                              "read the next.")
                         .arg(secondsOf(patience));
    }
    if (end != Wait::Ended) {
        return Text::tr("Your program gave no answer within %1, and was stopped. Is there an "
                        "endless loop?")
            .arg(secondsOf(patience));
    }
    return nearAnswer_.isEmpty()
               ? Text::tr("Your program read the request, but wrote no answer within %1.")
                     .arg(secondsOf(patience))
               : Text::tr("Your program wrote “%1”, which is no answer. An answer is a JSON object "
                          "on one line, with double quotation marks and no NaN; or null.")
                     .arg(QString::fromUtf8(nearAnswer_));
}

Reply Program::handOver(const QString& trouble) {
    if (!trouble.isEmpty()) {
        keep(std::exchange(unread_, {}).trimmed());
        reply_.answer.reset();
        reply_.line.clear();
    }
    reply_.trouble = trouble;
    reply_.printed = QString::fromUtf8(std::exchange(printed_, {}));
    bytes_ = 0;
    nearAnswer_.clear();
    return std::exchange(reply_, {});
}

} // namespace impulselab::workshop
