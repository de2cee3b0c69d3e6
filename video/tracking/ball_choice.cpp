#include "video/tracking/ball_choice.h"

#include "engine/measurement/scatter.h"
#include "video/tracking/free_falls.h"
#include "video/tracking/tracker.h"

#include <algorithm>
#include <unordered_set>

namespace impulselab {
namespace {

constexpr std::size_t mostChainsTried = 60;
constexpr double leastEvidence = 12;

/// Indoors, other light always leaves a shadow brighter than this share of its background.
constexpr double darkestShadow = 0.5;

using BlobSet = std::unordered_set<const Blob*>;

bool isMostlyIn(const BlobSet& blobs, const std::vector<Sighting>& sightings, double share) {
    const auto shared = std::ranges::count_if(
        sightings, [&](const Sighting& sighting) { return blobs.contains(sighting.blob); });
    return static_cast<double>(shared) > share * static_cast<double>(sightings.size());
}

void addTo(BlobSet& blobs, const std::vector<Sighting>& sightings) {
    for (const Sighting& sighting : sightings) {
        blobs.insert(sighting.blob);
    }
}

/// How dark it is at its darkest, where it moves slowly and is not blurred. Anything that is
/// brighter than its background, or has a colour of its own, gets 0, since it is surely no shadow.
double shadeOf(const BounceChain& chain) {
    const std::vector<Sighting> sightings = chain.sightings();
    std::vector<double> shades;
    for (const Sighting& sighting : sightings) {
        if (sighting.blob->couldBeShadow()) {
            shades.push_back(sighting.blob->shade());
        }
    }
    return static_cast<double>(shades.size()) < 0.7 * static_cast<double>(sightings.size())
               ? 0
               : quantileOf(std::move(shades), 0.1);
}

bool bounceTogether(const BounceChain& a, const BounceChain& b) {
    const double tolerance = 0.1 * (a.flights[1].end() - a.bounces[0]);
    const auto shared = std::ranges::count_if(b.bounces, [&](double time) {
        return std::ranges::any_of(a.bounces,
                                   [&](double own) { return std::abs(own - time) < tolerance; });
    });
    const auto meanwhile = std::ranges::count_if(
        b.bounces, [&](double time) { return a.start() < time && time < a.end(); });
    return shared > 0 && 2 * shared > meanwhile;
}

double distanceTo(const BounceChain& chain, Vec2 place, double time) {
    // Players disagree about a frame's time by a frame or two.
    double nearest = std::numeric_limits<double>::infinity();
    for (int step = -35; step <= 35; ++step) {
        nearest = std::min(nearest, length(chain.placeAt(time + 0.002 * step) - place) +
                                        0.1 * std::abs(step));
    }
    return nearest;
}

} // namespace

std::vector<BounceChain> bounceChainsIn(const BlobFrames& frames,
                                        const std::function<void()>& carryOn) {
    std::vector<BounceChain> tried;
    BlobSet followed;
    for (const SeenFlight& flight : freeFallsIn(frames, carryOn)) {
        carryOn();
        if (tried.size() < mostChainsTried && !isMostlyIn(followed, flight.sightings, 0.8)) {
            tried.push_back(BounceChain::around(flight, frames));
            addTo(followed,
                  tried.back().bounces.empty() ? flight.sightings : tried.back().sightings());
        }
    }
    std::erase_if(tried, [](const BounceChain& chain) {
        return chain.bounces.empty() || chain.evidence() < leastEvidence;
    });
    std::ranges::stable_sort(tried, std::greater(), &BounceChain::evidence);
    std::vector<BounceChain> chains;
    BlobSet taken;
    for (BounceChain& chain : tried) {
        if (!isMostlyIn(taken, chain.sightings(), 0.5)) {
            addTo(taken, chain.sightings());
            chains.push_back(std::move(chain));
        }
    }
    return chains;
}

ChosenBall chooseBall(std::span<const BounceChain> chains) {
    if (chains.empty()) {
        return {};
    }
    const BounceChain& clearest = chains.front();
    const BounceChain* ball = &clearest;
    bool hasRival = false;
    for (const BounceChain& other : chains.subspan(1)) {
        if (bounceTogether(clearest, other)) {
            const bool isClearEnough = other.evidence() > 0.25 * clearest.evidence();
            ball = isClearEnough && shadeOf(other) < 0.8 * shadeOf(*ball) ? &other : ball;
        } else {
            hasRival =
                hasRival || (other.evidence() > 0.5 * clearest.evidence() &&
                             other.start() < clearest.end() && clearest.start() < other.end());
        }
    }
    if (hasRival) {
        return {ball, Tracker::tr("More than one thing bounces in this film.")};
    }
    if (shadeOf(*ball) > darkestShadow) {
        return {ball, Tracker::tr("What was followed may be the ball's shadow.")};
    }
    return {ball};
}

const BounceChain* chainAt(std::span<const BounceChain> chains, Vec2 place, double time) {
    const BounceChain* nearest = nullptr;
    double least = 1;
    for (const BounceChain& chain : chains) {
        // A hand may carry the ball about before the drop, and it rolls away at the end.
        const double unseen = std::max({chain.start() - time, time - chain.end(), 0.0});
        const double reach = 12 + chain.flights.front().width() + 150 * std::min(unseen, 1.0);
        const double share = distanceTo(chain, place, time) / reach;
        if (share < least) {
            nearest = &chain;
            least = 0.5 * share; // A less convincing one must be clearly nearer.
        }
    }
    return nearest;
}

} // namespace impulselab
