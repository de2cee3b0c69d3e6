#pragma once

#include <QSize>
#include <QString>

#include <functional>
#include <optional>
#include <stdexcept>

namespace impulselab {

/// A film cannot be used. The message says what is wrong and how to fix it.
class VideoError : public std::runtime_error {
public:
    explicit VideoError(const QString& cause) : std::runtime_error(cause.toStdString()) {}
};

/// Long work calls this often, on the caller's thread, with the share that is done. It may throw to
/// stop the work.
using OnProgress = std::function<void(double share)>;

/// What a film's file says about it.
struct VideoFacts {
    QSize size{};                     ///< Of the upright picture, in pixels.
    std::optional<double> duration{}; ///< In seconds. A browser's recording may not give it.

    /// The frames a second at which a slow-motion film was taken. Only some phones record it.
    std::optional<double> captureRate{};
};

/// Whether the file starts like an MP4, MOV, AVI, WebM or Matroska file, or has such a name.
bool looksLikeVideo(const QString& path);

/// This is quick. Throws VideoError, also if the picture is larger than 4K.
VideoFacts examineVideo(const QString& path, const OnProgress& onProgress);

} // namespace impulselab
