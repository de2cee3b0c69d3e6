#include "video/decoding/ffmpeg.h"

#include "video/decoding/video.h"

#include <QDeadlineTimer>
#include <QFileInfo>
#include <QProcess>
#include <QScopeGuard>
#include <QStandardPaths>

namespace impulselab {

QStringList inputArguments(const QString& path) {
    return {"-protocol_whitelist", "file", "-format_whitelist",
            "mov,avi,matroska",    "-i",   "file:" + QFileInfo(path).absoluteFilePath()};
}

bool runFfmpegProgram(const QString& name, const QStringList& arguments, const OnOutput& onOutput) {
    constexpr int millisecondsBetweenCalls = 50;
    constexpr std::chrono::seconds longestSilence{60};

    const QString program = QStandardPaths::findExecutable(name);
    if (program.isEmpty()) {
        throw VideoError(
            Video::tr("films are read by the free program FFmpeg, and its “%1” was not found. "
                      "Install it, and start Impulse Lab again. On Debian or Ubuntu, run “sudo apt "
                      "install ffmpeg”; on macOS, “brew install ffmpeg”; on Windows, “winget "
                      "install ffmpeg”")
                .arg(name));
    }
    QProcess process;
    const auto end = qScopeGuard([&process] {
        process.kill();
        process.waitForFinished();
    });
    process.setStandardInputFile(QProcess::nullDevice());
    process.start(program, QStringList{"-loglevel", "error"} + arguments);
    if (!process.waitForStarted()) {
        throw VideoError(
            Video::tr("%1 could not be started: %2").arg(program, process.errorString()));
    }
    QDeadlineTimer patience(longestSilence);
    while (process.state() != QProcess::NotRunning) {
        process.waitForFinished(millisecondsBetweenCalls);
        const QByteArray output = process.readAllStandardOutput();
        if (!output.isEmpty()) {
            patience.setRemainingTime(longestSilence);
        } else if (patience.hasExpired()) {
            return false;
        }
        onOutput(output, process.readAllStandardError());
    }
    return process.exitStatus() == QProcess::NormalExit && process.exitCode() == 0;
}

void refuseAsDamaged() {
    throw VideoError(
        Video::tr("this file cannot be read as a film. It may be damaged, or only part "
                  "of it may have been copied. Copy it from the camera again, as an "
                  "MP4, MOV, AVI or WebM file"));
}

} // namespace impulselab
