#pragma once

#include "video/decoding/video_facts.h"

#include <QStringList>

namespace impulselab {

/// The arguments that name a film as the input. They allow no network protocol, and no format that
/// can name other files, such as a playlist.
QStringList inputArguments(const QString& path);

/// Receives what the program has written since the last call. It is called about 20 times a second,
/// even with nothing new, and may throw to stop the program.
using OnOutput = std::function<void(const QByteArray& output, const QByteArray& errors)>;

/// Runs `ffmpeg` or `ffprobe` with no shell, and returns whether it succeeded. The program has
/// always ended when this returns or throws. Throws VideoError if it is not installed.
bool runFfmpegProgram(const QString& name, const QStringList& arguments, const OnOutput& onOutput);

[[noreturn]] void refuseAsDamaged();

} // namespace impulselab
