#include "video/tracking/ball_choice.h"

#include "engine/measurement/scatter.h"
#include "video/tracking/free_falls.h"
#include "video/tracking/tracker.h"

#include <algorithm>
#include <unordered_set>

namespace impulselab {
namespace {

constexpr std::size_t mostChainsTried = 60;

constexpr double leastEvidence = 4;

/// Indoors, other light always leaves a shadow brighter than this share of its background.
constexpr double darkestShadow = 0.45;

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

bool fallTogether(const BounceChain& a, const BounceChain& b) {
    const double ratio = a.gravity() / b.gravity();
    return a.start() < b.end() && b.start() < a.end() && ratio > 0.4 && ratio < 2.5;
}

/// A thing that is both darker and brighter than its background makes two chains.
bool areOneThing(const BounceChain& a, const BounceChain& b) {
    std::vector<double> distances;
    for (const Sighting& sighting : b.sightings()) {
        distances.push_back(length(sighting.blob->place - a.placeAt(sighting.time)));
    }
    return medianOf(std::move(distances)) < a.flights.front().width() / 2;
}

/// The most convincing, unless that looks like a shadow: a ball may be much fainter than its
/// shadows.
const BounceChain& likeliestBallAmong(std::span<const BounceChain> chains) {
    const BounceChain& clearest = chains.front();
    const BounceChain* ball = &clearest;
    for (const BounceChain& other : chains) {
        if (fallTogether(clearest, other) && other.evidence() > 0.2 * clearest.evidence() &&
            shadeOf(*ball) > darkestShadow && shadeOf(other) < 0.8 * shadeOf(*ball) &&
            !areOneThing(clearest, other)) {
            ball = &other;
        }
    }
    return *ball;
}

/// From the edge of its blobs. It is infinite if the chain cannot be what was pointed at.
double distanceTo(const BounceChain& chain, Vec2 place, double time) {
    // Players disagree about a frame's time by a frame or two.
    double nearest = std::numeric_limits<double>::infinity();
    for (int step = -35; step <= 35; ++step) {
        nearest = std::min(nearest, length(chain.placeAt(time + 0.002 * step) - place) +
                                        0.1 * std::abs(step));
    }
    // A hand may carry the ball about before the drop, and it rolls away at the end.
    const double unseen = std::clamp(std::max(chain.start() - time, time - chain.end()), 0.0, 1.0);
    const double width = chain.flights.front().width();
    return nearest < 12 + width + 150 * unseen ? std::max(0.0, nearest - width / 2)
                                               : std::numeric_limits<double>::infinity();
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
    const BounceChain* ball = &likeliestBallAmong(chains);
    const bool hasRival = std::ranges::any_of(chains, [&](const BounceChain& other) {
        return fallTogether(*ball, other) && other.evidence() > 0.6 * ball->evidence() &&
               shadeOf(other) <= darkestShadow && !bounceTogether(*ball, other) &&
               !areOneThing(*ball, other);
    });
    ChosenBall chosen{ball};
    if (hasRival) {
        chosen.doubt = Tracker::tr("More than one thing bounces in this film.");
    } else if (shadeOf(*ball) > darkestShadow) {
        chosen.doubt = Tracker::tr("What was followed may be the ball's shadow.");
    }
    return chosen;
}

std::optional<BounceChain> chainAt(std::vector<BounceChain> chains, Vec2 place, double time) {
    // A chain with far less evidence than another near the place is a scrap of it, or noise.
    double mostEvidence = 0;
    double nearest = std::numeric_limits<double>::infinity();
    std::erase_if(chains, [&](const BounceChain& chain) {
        const double distance = distanceTo(chain, place, time);
        if (std::isinf(distance) || chain.evidence() < 0.2 * mostEvidence) {
            return true;
        }
        mostEvidence = std::max(mostEvidence, chain.evidence());
        nearest = std::min(nearest, distance);
        return false;
    });
    std::erase_if(chains, [&](const BounceChain& chain) {
        return distanceTo(chain, place, time) > 2 * nearest + 4;
    });
    return chains.empty() ? std::nullopt : std::optional(likeliestBallAmong(chains));
}

} // namespace impulselab
