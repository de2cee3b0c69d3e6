#pragma once

#include "video/decoding/video_facts.h"

#include <QCoreApplication>
#include <QImage>
#include <QTemporaryFile>

#include <limits>
#include <memory>
#include <mutex>
#include <vector>

namespace impulselab {

/// A stretch of a film, in seconds as it plays.
struct VideoPart {
    double from = 0;
    double to = std::numeric_limits<double>::infinity();

    bool has(double time) const { return from <= time && time <= to; }
    friend bool operator==(const VideoPart&, const VideoPart&) = default;
};

/// The frames of a film, decoded once, so that any of them can be shown in a few milliseconds. They
/// are kept as small JPEG pictures in a temporary file. Any thread may use it.
class Video {
    Q_DECLARE_TR_FUNCTIONS(Video)

public:
    static constexpr double mostSeconds = 120;
    static constexpr int mostFrames = 30'000;
    static constexpr int longestSideOfPicture = 960;

    /// Throws VideoError, also if the part is longer than `mostSeconds`.
    static std::shared_ptr<const Video> read(const QString& path, VideoPart part,
                                             const OnProgress& onProgress);

    /// A few hundred frames at most, from a film of any length, to choose a part by.
    static std::shared_ptr<const Video> readOverview(const QString& path,
                                                     const OnProgress& onProgress);

    const QString& path() const { return path_; }
    const VideoFacts& facts() const { return facts_; }
    VideoPart part() const { return part_; }

    /// Each frame's own time, in seconds from the film's first frame. There are at least two.
    const std::vector<double>& times() const { return times_; }
    int frameCount() const { return static_cast<int>(times_.size()); }
    int frameNearest(double time) const;

    /// The usual time from one frame to the next.
    double interval() const { return interval_; }

    /// The upright picture. It is smaller than `facts().size` if that is large.
    QImage picture(int frame) const { return picture(frame, pictureSize_); }
    QImage picture(int frame, QSize size) const;
    QSize pictureSize() const { return pictureSize_; }

    /// Says so if some of the film was damaged or missing, and is otherwise empty.
    const QString& warning() const { return warning_; }

private:
    Video(QString path, const VideoFacts& facts, VideoPart part);
    void decode(const QStringList& before, const QString& filter, const OnProgress& onProgress);
    bool addFrameListedIn(const QByteArray& line);

    QString path_;
    VideoFacts facts_;
    VideoPart part_;
    QSize pictureSize_;
    std::vector<double> times_;
    double interval_ = 0;
    std::vector<qint64> offsets_{0}; ///< Where each picture starts in the file, and the last ends.
    QString warning_;
    mutable QTemporaryFile pictures_;
    mutable std::mutex mutex_; ///< Guards the position in that file.
};

} // namespace impulselab
