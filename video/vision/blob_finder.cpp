#include "video/vision/blob_finder.h"

#include "video/vision/specks.h"

#include <algorithm>

namespace impulselab {
namespace {

constexpr int mostHalvings = 5;
constexpr Eigen::Index smallestSide = 10;
constexpr std::size_t mostBlobsInFrame = 48;

/// One thing is often found at two sizes. A highlight on a large ball is a blob of its own.
bool areOneBlob(const Blob& a, const Blob& b) {
    const auto [narrower, wider] = std::minmax(a.width, b.width);
    return length(a.place - b.place) < 0.5 * wider && wider < 2.5 * narrower &&
           a.contrast().dot(b.contrast()) > 0;
}

/// A moving person makes many strong blobs, which must not crowd out a faint ball elsewhere.
std::vector<Blob> bestOf(std::vector<Blob> blobs) {
    constexpr double neighbourhood = 40;
    std::ranges::stable_sort(blobs, std::greater(), &Blob::strength);
    std::vector<std::pair<float, Blob>> ranked;
    for (const Blob& blob : blobs) {
        float neighbours = 0;
        bool isNew = true;
        for (const auto& [rank, stronger] : ranked) {
            isNew = isNew && !areOneBlob(blob, stronger);
            neighbours += length(blob.place - stronger.place) < neighbourhood ? 1.0F : 0.0F;
        }
        if (isNew) {
            ranked.emplace_back(blob.strength / (1 + 0.5F * neighbours), blob);
        }
    }
    std::ranges::stable_sort(ranked, std::greater(), &std::pair<float, Blob>::first);
    std::vector<Blob> best;
    best.reserve(std::min(ranked.size(), mostBlobsInFrame));
    for (std::size_t i = 0; i < ranked.size() && i < mostBlobsInFrame; ++i) {
        Blob& blob = best.emplace_back(ranked[i].second);
        for (std::size_t j = 0; j < ranked.size(); ++j) {
            const Blob& other = ranked[j].second;
            if (j != i && length(other.place - blob.place) < neighbourhood + blob.width) {
                blob.lookalikes +=
                    likeness(blob, other) * std::min(1.0F, other.strength / blob.strength);
            }
        }
    }
    return best;
}

} // namespace

BlobFinder::BlobFinder(Background background)
    : median_(std::move(background.median)),
      background_(levelsOf({median_.planes[0].cast<float>(),
                            weightOfHue * (median_.planes[1].cast<float>() - 128),
                            weightOfHue * (median_.planes[2].cast<float>() - 128)})),
      restlessness_{smoothed(background.restlessness)} {
    while (restlessness_.size() < background_.size()) {
        restlessness_.push_back(halved(restlessness_.back()));
    }
}

std::vector<BlobFinder::Channels> BlobFinder::levelsOf(std::array<Plane, 3> planes) {
    std::vector<Channels> levels(1);
    levels[0].push_back(smoothed(planes[0]));
    planes[0] = halved(planes[0]);
    while (levels.size() <= mostHalvings &&
           std::min(planes[0].rows(), planes[0].cols()) >= smallestSide) {
        Channels& level = levels.emplace_back();
        for (Plane& plane : planes) {
            level.push_back(smoothed(plane));
            plane = halved(plane);
        }
    }
    return levels;
}

Colour BlobFinder::colourAt(const std::vector<Channels>& levels, int level, QPoint pixel) {
    const Channels& coloured = levels[std::max(level, 1)];
    const QPoint at = level == 0 ? QPoint(pixel.x() / 2, pixel.y() / 2) : pixel;
    return {levels[level][0](pixel.y(), pixel.x()), coloured[1](at.y(), at.x()),
            coloured[2](at.y(), at.x())};
}

std::vector<Blob> BlobFinder::blobsIn(const SteadiedFrame& frame) const {
    if (background_.size() < 2) {
        return {};
    }
    const ColourPlanes aligned = alignedWith(median_, frame);
    const auto change = [&](int i) {
        return aligned[i].cast<float>() - median_.planes[i].cast<float>();
    };
    const std::vector<Channels> changes =
        levelsOf({change(0), weightOfHue * change(1), weightOfHue * change(2)});
    std::vector<Blob> blobs;
    for (int level = 0; level < std::ssize(changes); ++level) {
        for (const Speck& speck : specksIn(changes[level], restlessness_[level])) {
            const Colour background = colourAt(background_, level, speck.peak);
            blobs.push_back({median_.toFirst(fromHalved(level)(speck.centre)),
                             speck.width * static_cast<float>(1 << level), speck.strength,
                             background + colourAt(changes, level, speck.peak), background});
        }
    }
    return bestOf(std::move(blobs));
}

} // namespace impulselab
