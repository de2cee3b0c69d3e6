#include "video/vision/patches.h"

#include <algorithm>
#include <functional>
#include <map>

namespace impulselab {
namespace {

constexpr std::size_t fewestPixelsInPatch = 6;
constexpr std::size_t mostPatches = 8;

/// It stops soon after `most` pixels.
ColourPatch patchAround(const ColourPlanes& planes, QPoint seed, float tolerance,
                        std::size_t most) {
    const QRect area = boundsOf(planes);
    const Colour colour = colourOf(planes, seed);
    BytePlane isSeen = BytePlane::Zero(area.height(), area.width());
    isSeen(seed.y(), seed.x()) = 1;
    ColourPatch patch{seed};
    for (std::size_t next = 0; next < patch.size() && patch.size() <= most; ++next) {
        for (const QPoint step : fourSteps) {
            const QPoint pixel = patch[next] + step;
            if (area.contains(pixel) && std::exchange(isSeen(pixel.y(), pixel.x()), 1) == 0 &&
                (colourOf(planes, pixel) - colour).norm() < tolerance) {
                patch.push_back(pixel);
            }
        }
    }
    return patch;
}

/// As the tolerance grows, a patch fills a thing, stays that size for a while, and then leaks into
/// the next thing. These are the last patches before each leak, with the steadiest first.
std::vector<ColourPatch> steadyPatchesAround(const ColourPlanes& planes, QPoint seed) {
    const auto most = static_cast<std::size_t>(planes[0].size() / 15);
    std::multimap<double, ColourPatch> byGrowth;
    std::size_t before = 1;
    ColourPatch patch = patchAround(planes, seed, 6, most);
    for (const float tolerance : {9.0F, 13.0F, 18.0F, 25.0F, 35.0F, 49.0F, 68.0F, 96.0F, 135.0F}) {
        if (patch.size() > most) {
            break;
        }
        ColourPatch larger = patchAround(planes, seed, tolerance, most);
        const double growth = static_cast<double>(patch.size() + 10) / static_cast<double>(before);
        before = patch.size();
        if (patch.size() >= fewestPixelsInPatch &&
            (larger.size() > 2 * patch.size() || larger.size() > most || tolerance > 100)) {
            byGrowth.emplace(growth, std::move(patch));
        }
        patch = std::move(larger);
    }
    std::vector<ColourPatch> patches;
    for (auto& [growth, steady] : byGrowth) {
        patches.push_back(std::move(steady));
    }
    patches.resize(std::min<std::size_t>(patches.size(), 2));
    return patches;
}

bool areOnePatch(const ColourPatch& a, const ColourPatch& b) {
    const auto [fewer, more] = std::minmax({a.size(), b.size()});
    return 3 * fewer > 2 * more &&
           length(centreOf(a) - centreOf(b)) < 0.2 * std::sqrt(static_cast<double>(more));
}

} // namespace

std::vector<ColourPatch> patchesPointedAt(const ColourPlanes& planes, QPoint click) {
    const QRect area = boundsOf(planes);
    std::vector<QPoint> seeds{click};
    for (const int distance : {3, 6}) {
        for (const QPoint step : fourSteps) {
            seeds.push_back(click + distance * step);
        }
    }
    std::vector<ColourPatch> patches;
    for (const QPoint seed : seeds) {
        for (ColourPatch& patch :
             area.contains(seed) ? steadyPatchesAround(planes, seed) : std::vector<ColourPatch>()) {
            if (patches.size() < mostPatches &&
                std::ranges::none_of(patches, std::bind_front(areOnePatch, std::cref(patch)))) {
                patches.push_back(std::move(patch));
            }
        }
    }
    return patches;
}

Vec2 centreOf(const ColourPatch& patch) {
    Vec2 sum;
    for (const QPoint pixel : patch) {
        sum += asVector(pixel);
    }
    return sum / static_cast<double>(patch.size());
}

} // namespace impulselab
