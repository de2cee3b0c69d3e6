#include "video/decoding/video_facts.h"

#include "engine/measurement/other_files.h"
#include "video/decoding/ffmpeg.h"
#include "video/decoding/video.h"

#include <QFile>
#include <QFileInfo>
#include <nlohmann/json.hpp>

#include <cmath>

namespace impulselab {
namespace {

using ProbeResult = nlohmann::json;

constexpr int longestSideOf4K = 4096;
constexpr int longestShortSideOf4K = 3072;

/// ffprobe gives most numbers as text.
QString textAt(const ProbeResult& result, const char* pointer) {
    return QString::fromStdString(result.value(ProbeResult::json_pointer(pointer), ""));
}

std::optional<double> positiveNumberAt(const ProbeResult& result, const char* pointer) {
    const double number = textAt(result, pointer).toDouble();
    return number > 0 && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

/// A phone stores its picture as the sensor saw it, with the turn that makes it upright. The pixels
/// of an old camera may not be square.
QSize uprightSizeOf(const ProbeResult& stream) {
    QSize size(stream.value("width", 0), stream.value("height", 0));
    const QString aspect = textAt(stream, "/sample_aspect_ratio");
    if (const double stretch =
            aspect.section(':', 0, 0).toDouble() / aspect.section(':', 1).toDouble();
        stretch > 0.25 && stretch < 4) {
        size.setWidth(qRound(size.width() * stretch));
    }
    for (const ProbeResult& data : stream.value("side_data_list", ProbeResult::array())) {
        if (std::abs(std::remainder(data.value("rotation", 0.0), 180)) == 90) {
            size.transpose();
        }
    }
    return size;
}

ProbeResult probe(const QString& path, const OnProgress& onProgress) {
    const QString entries = "stream=width,height,sample_aspect_ratio:stream_side_data=rotation:"
                            "format=duration:format_tags=com.android.capture.fps";
    const QStringList questions{"-select_streams", "V:0", "-of", "json", "-show_entries", entries};
    QByteArray answer;
    const bool succeeded = runFfmpegProgram("ffprobe", questions + inputArguments(path),
                                            [&](const QByteArray& output, const QByteArray&) {
                                                answer += output;
                                                onProgress(0);
                                            });
    ProbeResult result = ProbeResult::parse(answer.toStdString(), nullptr, false);
    if (!succeeded || !result.is_object()) {
        refuseAsDamaged();
    }
    return result;
}

} // namespace

bool looksLikeVideo(const QString& path) {
    const QFileInfo info(path);
    QFile file(path);
    return QStringList{"mp4", "m4v", "mov", "avi", "webm", "mkv"}.contains(
               info.suffix().toLower()) ||
           (info.isFile() && file.open(QIODevice::ReadOnly) &&
            startsLikeVideo(file.read(16).toStdString()));
}

VideoFacts examineVideo(const QString& path, const OnProgress& onProgress) {
    if (const QFileInfo info(path); info.exists() && !info.isFile()) {
        throw VideoError(Video::tr("cannot open the film: it is a folder or a device"));
    }
    if (QFile file(path); !file.open(QIODevice::ReadOnly)) {
        throw VideoError(Video::tr("cannot open the film: %1").arg(file.errorString()));
    }
    const ProbeResult result = probe(path, onProgress);
    const ProbeResult streams = result.value("streams", ProbeResult::array());
    if (streams.empty()) {
        throw VideoError(Video::tr("this file has no moving picture in it; choose a film"));
    }
    const QSize size = uprightSizeOf(streams.front());
    if (size.isEmpty()) {
        refuseAsDamaged();
    }
    if (const auto [shorter, longer] = std::minmax({size.width(), size.height()});
        longer > longestSideOf4K || shorter > longestShortSideOf4K) {
        throw VideoError(
            Video::tr("this film is %1 × %2 pixels, and the limit is 4K (4096 × 3072). "
                      "Set the camera to 1080p, which is plenty")
                .arg(size.width())
                .arg(size.height()));
    }
    return {size, positiveNumberAt(result, "/format/duration"),
            positiveNumberAt(result, "/format/tags/com.android.capture.fps")};
}

} // namespace impulselab
