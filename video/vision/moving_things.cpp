#include "video/vision/moving_things.h"

#include "video/vision/blob_finder.h"
#include "video/vision/parallel.h"

namespace impulselab {
namespace {

constexpr int samplesInBackground = 9;

/// Frames that share a background. The one in their middle is a sample for the backgrounds nearby.
int framesInStretch(const Video& video) {
    // A long film may be in slow motion, in which a ball takes longer to get out of its own way.
    const double seconds =
        std::clamp((video.times().back() - video.times().front()) / 30, 0.25, 0.8);
    const double frames = std::min(seconds / std::max(video.interval(), 1e-3),
                                   static_cast<double>(video.frameCount()) / samplesInBackground);
    return std::max(1, static_cast<int>(frames));
}

} // namespace

BlobsByFrame findMovingThings(const Video& video, std::span<const Similarity> cameraMotion,
                              const OnProgress& onProgress) {
    constexpr int stretchesAtOnce = 4;
    const int length = framesInStretch(video);
    const int stretches = (video.frameCount() + length - 1) / length;
    const int used = std::min(samplesInBackground, stretches);
    const auto frameAt = [&](int frame) {
        return SteadiedFrame{planesOf(video.picture(frame)), cameraMotion[frame]};
    };
    const auto firstSampleFor = [&](int stretch) {
        return std::clamp(stretch - used / 2, 0, stretches - used);
    };
    std::map<int, SteadiedFrame> samples;
    const auto blobsOfStretch = [&](int stretch) {
        std::vector<const SteadiedFrame*> nearby;
        nearby.reserve(used);
        for (int i = 0; i < used; ++i) {
            nearby.push_back(&samples.at(firstSampleFor(stretch) + i));
        }
        const BlobFinder finder(Background::of(nearby, samples.at(stretch)));
        BlobsByFrame blobs;
        for (int frame = stretch * length;
             frame < std::min((stretch + 1) * length, video.frameCount()); ++frame) {
            blobs.push_back(finder.blobsIn(frameAt(frame)));
        }
        return blobs;
    };
    BlobsByFrame all;
    for (int first = 0, sampled = 0; first < stretches; first += stretchesAtOnce) {
        onProgress(static_cast<double>(first) / stretches);
        const int end = std::min(first + stretchesAtOnce, stretches);
        samples.erase(samples.begin(), samples.lower_bound(firstSampleFor(first)));
        for (SteadiedFrame& sample :
             mapInParallel(sampled, firstSampleFor(end - 1) + used, [&](int stretch) {
                 return frameAt(std::min(stretch * length + length / 2, video.frameCount() - 1));
             })) {
            samples.emplace(sampled++, std::move(sample));
        }
        for (BlobsByFrame& blobs : mapInParallel(first, end, blobsOfStretch)) {
            std::ranges::move(blobs, std::back_inserter(all));
        }
    }
    return all;
}

} // namespace impulselab
