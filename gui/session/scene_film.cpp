#include "gui/session/scene_film.h"

#include <QCryptographicHash>
#include <QFile>
#include <QFileInfo>

#include <algorithm>
#include <queue>

namespace impulselab {
namespace {

Similarity steadyingBetween(const SteadyingAt& before, const SteadyingAt& after, double time) {
    const double share = (time - before.time) / (after.time - before.time);
    return {before.steadying.xAxis + share * (after.steadying.xAxis - before.steadying.xAxis),
            before.steadying.shift + share * (after.steadying.shift - before.steadying.shift)};
}

/// The frames between two that are kept, and the one that suffers most from being left out.
struct FramesLeftOut {
    double miss = 0;
    std::size_t worst = 0;
    std::size_t first = 0;
    std::size_t last = 0;

    bool operator<(const FramesLeftOut& other) const { return miss < other.miss; }
};

} // namespace

Similarity SceneFilm::placementAt(double time) const {
    if (steadyings.empty()) {
        return placement;
    }
    const auto next = std::ranges::upper_bound(steadyings, time, {}, &SteadyingAt::time);
    if (next == steadyings.begin() || next == steadyings.end()) {
        return placement.after((next == steadyings.end() ? next[-1] : *next).steadying);
    }
    return placement.after(steadyingBetween(next[-1], *next, time));
}

std::shared_ptr<const Video> SceneFilm::read(const OnProgress& onProgress) const {
    const QFileInfo file(path);
    if (!file.exists()) {
        throw VideoError(Video::tr("“%1” was not found. Put it in the same folder as the scene, "
                                   "and open the scene again")
                             .arg(file.fileName()));
    }
    if (fingerprintOf(path) != fingerprint) {
        throw VideoError(Video::tr("“%1” cannot be read, or is not the film that was measured")
                             .arg(file.fileName()));
    }
    return Video::read(path, part, onProgress);
}

QString fingerprintOf(const QString& path) {
    constexpr qint64 bytesUsed = qint64{1024} * 1024;
    QFile file(path);
    return QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly)
               ? QCryptographicHash::hash(file.read(bytesUsed), QCryptographicHash::Sha256).toHex()
               : QString();
}

/// This is the Ramer–Douglas–Peucker algorithm, with the worst miss taken first.
std::vector<SteadyingAt> thinnedSteadying(const Video& video, std::span<const Similarity> steadying,
                                          VideoPart part) {
    std::vector<SteadyingAt> all;
    for (std::size_t frame = 0; frame < steadying.size(); ++frame) {
        if (part.has(video.times()[frame])) {
            all.push_back({video.times()[frame], steadying[frame]});
        }
    }
    if (all.size() < 2) {
        return all;
    }
    const Vec2 corner{1.0 * video.facts().size.width(), 1.0 * video.facts().size.height()};
    const auto leftOutBetween = [&](std::size_t first, std::size_t last) {
        FramesLeftOut found{0, first, first, last};
        for (std::size_t i = first + 1; i < last; ++i) {
            const Similarity guess = steadyingBetween(all[first], all[last], all[i].time);
            for (const Vec2 point : {Vec2{}, corner}) {
                found = std::max(found,
                                 {length(guess(point) - all[i].steadying(point)), i, first, last});
            }
        }
        return found;
    };
    const double closeEnough = length(corner) / 4000;
    std::vector<SteadyingAt> kept{all.front(), all.back()};
    std::priority_queue<FramesLeftOut> gaps;
    gaps.push(leftOutBetween(0, all.size() - 1));
    while (gaps.top().miss > closeEnough && kept.size() < SceneFilm::mostSteadyings) {
        const FramesLeftOut gap = gaps.top();
        gaps.pop();
        kept.push_back(all[gap.worst]);
        gaps.push(leftOutBetween(gap.first, gap.worst));
        gaps.push(leftOutBetween(gap.worst, gap.last));
    }
    std::ranges::sort(kept, {}, &SteadyingAt::time);
    return kept;
}

} // namespace impulselab
