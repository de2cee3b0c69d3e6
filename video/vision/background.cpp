#include "video/vision/background.h"

#include "engine/measurement/scatter.h"

namespace impulselab {
namespace {

/// What makes the frame as bright as the reference, at most places.
float exposureGain(const BytePlane& reference, const BytePlane& frame, const Similarity& source) {
    constexpr Eigen::Index step = 24;
    constexpr Eigen::Index side = 4;
    std::vector<double> ratios;
    for (Eigen::Index y = 0; y + side < reference.rows(); y += step) {
        for (Eigen::Index x = 0; x + side < reference.cols(); x += step) {
            const Vec2 from = source({static_cast<double>(x), static_cast<double>(y)});
            const Eigen::Index left = std::lround(from.x);
            const Eigen::Index top = std::lround(from.y);
            if (left >= 0 && top >= 0 && left + side < frame.cols() && top + side < frame.rows()) {
                ratios.push_back((reference.block<side, side>(y, x).cast<double>().mean() + 1) /
                                 (frame.block<side, side>(top, left).cast<double>().mean() + 1));
            }
        }
    }
    return ratios.empty() ? 1 : static_cast<float>(medianOf(std::move(ratios)));
}

/// Sorts the values of each pixel by odd-even transposition, which treats whole planes at once.
void sortEachPixel(std::vector<BytePlane>& planes) {
    BytePlane lower;
    for (std::size_t round = 0; round < planes.size(); ++round) {
        for (std::size_t i = round % 2; i + 1 < planes.size(); i += 2) {
            lower = planes[i].min(planes[i + 1]);
            planes[i + 1] = planes[i + 1].max(planes[i]);
            planes[i].swap(lower);
        }
    }
}

} // namespace

ColourPlanes alignedWith(const SteadiedFrame& reference, const SteadiedFrame& frame) {
    const Similarity source = frame.toFirst.inverse().after(reference.toFirst);
    const ColourPlanes& fallback = reference.planes;
    return {warped(frame.planes[0], source, exposureGain(fallback[0], frame.planes[0], source),
                   fallback[0]),
            warped(frame.planes[1], inHalved(source), 1, fallback[1]),
            warped(frame.planes[2], inHalved(source), 1, fallback[2])};
}

Background Background::of(std::span<const SteadiedFrame* const> samples,
                          const SteadiedFrame& viewpoint) {
    std::array<std::vector<BytePlane>, 3> channels;
    for (const SteadiedFrame* sample : samples) {
        ColourPlanes aligned = alignedWith(viewpoint, *sample);
        for (std::size_t i = 0; i < channels.size(); ++i) {
            channels[i].push_back(std::move(aligned[i]));
        }
    }
    std::ranges::for_each(channels, sortEachPixel);
    const std::size_t middle = samples.size() / 2;
    const std::size_t reach = samples.size() > 2 ? 1 : 0;
    return {{{channels[0][middle], channels[1][middle], channels[2][middle]}, viewpoint.toFirst},
            (channels[0][middle + reach] - channels[0][middle - reach]).cast<float>()};
}

} // namespace impulselab
