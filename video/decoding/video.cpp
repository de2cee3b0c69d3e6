#include "video/decoding/video.h"

#include "engine/measurement/scatter.h"
#include "video/decoding/ffmpeg.h"

#include <QBuffer>
#include <QImageReader>
#include <QThreadPool>

#include <algorithm>
#include <numeric>

namespace impulselab {
namespace {

constexpr int ticksPerSecond = 90'000;

/// A file's stated length is often a little more than that of its frames.
constexpr double secondsOfLeeway = 0.5;

/// Colour is stored for blocks of two by two pixels, so both sides are even.
QSize sizeToKeep(QSize upright) {
    const QSize most(Video::longestSideOfPicture, Video::longestSideOfPicture);
    const QSize size = upright.scaled(upright.boundedTo(most), Qt::KeepAspectRatio);
    return {std::max(2, size.width() / 2 * 2), std::max(2, size.height() / 2 * 2)};
}

QString secondsAsArgument(double seconds) {
    return QString::number(seconds, 'f', 4);
}

/// A file may round its times to milliseconds, and may lack some frames.
double intervalOf(const std::vector<double>& times) {
    std::vector<double> gaps;
    std::adjacent_difference(times.begin(), times.end(), std::back_inserter(gaps));
    gaps.erase(gaps.begin());
    const double usual = medianOf(gaps);
    std::erase_if(gaps, [usual](double gap) { return std::abs(gap - usual) > 0.4 * usual; });
    return gaps.empty() ? usual
                        : std::reduce(gaps.begin(), gaps.end()) / static_cast<double>(gaps.size());
}

/// The system takes a tenth of a second to free a long film's file, and the window must not wait.
void deleteAside(const Video* video) {
    if (QThreadPool* pool = QThreadPool::globalInstance()) {
        pool->start([video] { delete video; });
    } else {
        delete video;
    }
}

[[noreturn]] void refuseAsTooLong() {
    throw VideoError(Video::tr("this film is too long to track whole: the limit is 2 minutes, and "
                               "30,000 frames. Choose the part that shows the experiment; on the "
                               "command line, use --from and --to"));
}

} // namespace

Video::Video(QString path, const VideoFacts& facts, VideoPart part)
    : path_(std::move(path)), facts_(facts), part_(part), pictureSize_(sizeToKeep(facts.size)) {}

std::shared_ptr<const Video> Video::read(const QString& path, VideoPart part,
                                         const OnProgress& onProgress) {
    const std::shared_ptr<Video> video(new Video(path, examineVideo(path, onProgress), part),
                                       deleteAside);
    const std::optional<double> duration = video->facts_.duration;
    if (duration && part.from >= *duration) {
        throw VideoError(tr("this film ends at %1 s, before the part that was chosen")
                             .arg(*duration, 0, 'f', 1));
    }
    const double longest = mostSeconds + secondsOfLeeway;
    if (duration && std::min(part.to, *duration) - part.from > longest) {
        refuseAsTooLong();
    }
    QStringList range{"-t", secondsAsArgument(std::min(part.to - part.from, longest + 1))};
    if (part.from > 0) {
        range << "-ss" << secondsAsArgument(part.from);
    }
    video->decode(range, "null", onProgress);
    if (video->frameCount() < 2) {
        throw VideoError(tr("only one frame could be read, so nothing in this film moves"));
    }
    if (video->times_.back() - part.from > longest) {
        refuseAsTooLong();
    }
    return video;
}

std::shared_ptr<const Video> Video::readOverview(const QString& path,
                                                 const OnProgress& onProgress) {
    constexpr double framesWanted = 300;
    const std::shared_ptr<Video> video(new Video(path, examineVideo(path, onProgress), {}),
                                       deleteAside);
    const double spacing = std::max(1.0, video->facts_.duration.value_or(0) / framesWanted);
    video->decode({"-skip_frame", "nokey"},
                  QString("select='not(lt(t-prev_selected_t,%1))'").arg(spacing), onProgress);
    return video;
}

/// ffmpeg writes the pictures to its standard output, and a line for each among its errors.
void Video::decode(const QStringList& before, const QString& filter, const OnProgress& onProgress) {
    const QString filters = QString("%1,scale=%2:%3:flags=area,format=yuvj420p")
                                .arg(filter)
                                .arg(pictureSize_.width())
                                .arg(pictureSize_.height());
    const QStringList output =
        QString("-map 0:V:0 -fps_mode vfr -enc_time_base 1/%1 -c:v mjpeg -q:v 2 -huffman default "
                "-f tee [f=mjpeg]pipe:1|[f=framecrc:flush_packets=1]pipe:2")
            .arg(ticksPerSecond)
            .split(' ');
    const double seconds = std::min(part_.to, facts_.duration.value_or(mostSeconds)) - part_.from;
    QByteArray lines;
    bool hasErrors = false;
    const bool succeeded = runFfmpegProgram(
        "ffmpeg", before + inputArguments(path_) + QStringList{"-vf", filters} + output,
        [&](const QByteArray& bytes, const QByteArray& errors) {
            if (!(pictures_.isOpen() || pictures_.open()) || pictures_.write(bytes) < 0 ||
                !pictures_.flush()) {
                throw VideoError(tr("the film's frames cannot be kept in the temporary folder: %1")
                                     .arg(pictures_.errorString()));
            }
            QList<QByteArray> whole = (lines + errors).split('\n');
            lines = whole.takeLast();
            for (const QByteArray& line : whole) {
                const bool isFrame = addFrameListedIn(line);
                hasErrors = hasErrors || (!isFrame && !line.startsWith('#'));
            }
            onProgress(times_.empty() ? 0 : std::clamp(times_.back() / seconds, 0.0, 1.0));
        });
    while (offsets_.back() > pictures_.size()) {
        offsets_.pop_back();
        times_.pop_back();
    }
    if (times_.empty()) {
        refuseAsDamaged();
    }
    const double offset = part_.from > 0 ? part_.from : -times_.front();
    std::ranges::transform(times_, times_.begin(), [offset](double time) { return time + offset; });
    interval_ = intervalOf(times_);
    if (!succeeded || hasErrors) {
        warning_ = tr("This film is damaged or cut off. Frames could be read up to %1 s, and some "
                      "of them may be wrong.")
                       .arg(times_.back(), 0, 'f', 1);
    }
}

/// A picture's line gives its stream, two times, its duration, its bytes and a checksum.
bool Video::addFrameListedIn(const QByteArray& line) {
    const QList<QByteArray> cells = line.split(',');
    if (cells.size() < 6 || cells[0] != "0") {
        return false;
    }
    times_.push_back(cells[2].toDouble() / ticksPerSecond);
    offsets_.push_back(offsets_.back() + cells[4].toLongLong());
    if (frameCount() > mostFrames) {
        refuseAsTooLong();
    }
    return true;
}

int Video::frameNearest(double time) const {
    const auto next = std::lower_bound(times_.begin(), times_.end() - 1, time);
    const bool isEarlierNearer = next != times_.begin() && time - next[-1] < *next - time;
    return static_cast<int>(next - times_.begin()) - (isEarlierNearer ? 1 : 0);
}

QImage Video::picture(int frame, QSize size) const {
    QByteArray bytes;
    {
        const std::scoped_lock lock(mutex_);
        pictures_.seek(offsets_.at(frame));
        bytes = pictures_.read(offsets_.at(frame + 1) - offsets_.at(frame));
    }
    QBuffer buffer(&bytes);
    QImageReader reader(&buffer, "jpeg");
    reader.setScaledSize(size);
    QImage picture = reader.read();
    if (picture.isNull()) {
        picture = QImage(size, QImage::Format_RGB32);
        picture.fill(Qt::black);
    }
    return picture;
}

} // namespace impulselab
