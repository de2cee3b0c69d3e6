#include "engine/measurement/bounces.h"

#include "engine/measurement/corners.h"
#include "engine/measurement/perspective.h"
#include "engine/measurement/scatter.h"

#include <algorithm>
#include <numeric>

namespace impulselab {
namespace {

using Chain = std::vector<Flight>;

constexpr std::size_t mostFlights = 100;
constexpr double leastDropInNoises = 30;

/// A ball comes back no higher than it fell, stays above the floor, and is on one flight or the
/// other right down to the corner between them. A smooth swing has no corner.
bool followsOn(const Flight& before, const Flight& after, std::span<const Vec2> readings,
               double noise) {
    const std::optional<Vec2> bounce = bounceBetween(before, after);
    if (!bounce) {
        return false;
    }
    const double fall = before.top().y - bounce->y;
    const double rise = after.top().y - bounce->y;
    const auto agrees = [&](double share, double least) {
        const std::span<const Vec2> all =
            readingsBetween(readings, std::lerp(bounce->x, before.top().x, share),
                            std::lerp(bounce->x, after.top().x, share));
        const auto closeBy = std::ranges::count_if(all, [&](Vec2 point) {
            return std::abs(point.y - (point.x < bounce->x ? before : after).path(point.x)) <
                   std::max(4 * noise, 0.04 * fall);
        });
        return static_cast<double>(closeBy) >= least * static_cast<double>(all.size());
    };
    const auto staysAbove = [&](const Flight& flight) {
        return std::min(flight.points.front().y, flight.points.back().y) >
               bounce->y - 0.15 * fall - 4 * noise;
    };
    return rise < 1.1 * fall && staysAbove(before) && staysAbove(after) &&
           before.travel() > 0.3 * fall && after.travel() > 0.3 * rise && agrees(1, 0.65) &&
           agrees(0.12, 0.34);
}

/// Follows the ball from one flight, both ways in time.
Chain chainAround(const Flight& flight, std::span<const Vec2> readings, double noise) {
    const std::vector<Vec2> reversed = reversedInTime(readings);
    Chain chain{flight};
    while (const std::optional<Flight> found =
               flightAfter(reversedInTime(chain.front()), reversed, noise)) {
        const Flight earlier = reversedInTime(*found);
        if (chain.size() == mostFlights || !followsOn(earlier, chain.front(), readings, noise)) {
            break;
        }
        chain.insert(chain.begin(), earlier);
    }
    while (const std::optional<Flight> later = flightAfter(chain.back(), readings, noise)) {
        if (chain.size() == mostFlights || !followsOn(chain.back(), *later, readings, noise)) {
            break;
        }
        chain.push_back(*later);
    }
    return chain;
}

double worthOf(const Chain& chain, double noise) {
    double sum = 0;
    for (const Flight& flight : chain) {
        sum += chain.size() > 1 ? flight.worth(noise) : 0;
    }
    return sum;
}

Chain bestChainIn(std::span<const Vec2> readings, double noise) {
    Chain best;
    for (const Flight& flight : likelyFlightsIn(readings, noise)) {
        if (std::ranges::any_of(best, std::bind_front(areTheSame, std::cref(flight)))) {
            continue;
        }
        if (Chain chain = chainAround(flight, readings, noise);
            worthOf(chain, noise) > worthOf(best, noise)) {
            best = std::move(chain);
        }
    }
    return best;
}

/// The weights are those of least squares: a flight's g is sure as its points times its duration⁴.
double sharedGravityOf(const Chain& chain) {
    double sum = 0;
    double weights = 0;
    const double whole = chain.back().points.back().x - chain.front().points.front().x;
    for (const Flight& flight : chain) {
        const double weight =
            static_cast<double>(flight.points.size()) *
            std::pow((flight.points.back().x - flight.points.front().x) / whole, 4);
        sum += weight * -2 * fitPolynomial(flight.points, 2).value_or(flight.path).terms[2];
        weights += weight;
    }
    return sum / weights;
}

std::vector<Vec2> bouncesOf(const Chain& chain) {
    std::vector<Vec2> bounces;
    for (std::size_t i = 1; i < chain.size(); ++i) {
        if (const std::optional<Vec2> bounce = bounceBetween(chain[i - 1], chain[i])) {
            bounces.push_back(*bounce);
        } else {
            break;
        }
    }
    return bounces;
}

/// Gives each flight only the points between its own bounces, and all of them one g. Before the top
/// of the first, the ball may be in a hand. It keeps what it has if that would leave too little.
void refine(Chain& chain) {
    const std::vector<Vec2> bounces = bouncesOf(chain);
    Chain trimmed(chain.begin(), chain.begin() + std::ssize(bounces) + 1);
    for (std::size_t i = 0; i < trimmed.size(); ++i) {
        Flight& flight = trimmed[i];
        const Vec2 top = flight.top();
        const bool wasThrown = top.y - flight.points.front().y > 0.2 * flight.travel();
        const double firstStart = wasThrown ? flight.points.front().x : top.x;
        const std::span<const Vec2> own =
            readingsBetween(flight.points, i > 0 ? bounces[i - 1].x : firstStart,
                            i < bounces.size() ? bounces[i].x : flight.points.back().x);
        if (own.size() >= 4) {
            flight.points = std::vector(own.begin(), own.end());
        }
    }
    const double gravity = sharedGravityOf(trimmed);
    for (Flight& flight : trimmed) {
        flight = flightThrough(flight.points, gravity).value_or(flight);
    }
    if (gravity > 0 && !bouncesOf(trimmed).empty()) {
        chain = std::move(trimmed);
    }
}

/// The standard error of a flight's path at a time.
double errorAt(const Flight& flight, double time, double noise) {
    const auto count = static_cast<double>(flight.points.size());
    const double mean =
        std::accumulate(flight.points.begin(), flight.points.end(), Vec2{}).x / count;
    double squares = 0;
    for (const Vec2 point : flight.points) {
        squares += std::pow(point.x - mean, 2);
    }
    const std::vector<double> misses = flight.misses();
    const double scatter =
        rootMeanSquare(misses) * std::sqrt(count / (count - 2)) * inflationOf(misses);
    return std::max(noise, scatter) * std::sqrt(1 / count + std::pow(time - mean, 2) / squares);
}

/// A tilted camera makes the floor seem to drift, so each peak stands on the line through the
/// bounces next to it.
std::vector<MeasuredPeak> peaksOf(const Chain& chain, const std::vector<Vec2>& bounces,
                                  double noise) {
    const double drift = fitPolynomial(bounces, 1).value_or(Polynomial{}).terms[1];
    std::vector<MeasuredPeak> peaks;
    for (std::size_t i = 0; i <= bounces.size(); ++i) {
        const Vec2 from = bounces[std::max<std::size_t>(i, 1) - 1];
        const Vec2 to = bounces[std::min(i, bounces.size() - 1)];
        const double slope = from == to ? drift : (to.y - from.y) / (to.x - from.x);
        const double time = chain[i].top().x - slope / chain[i].gravity();
        const double height = chain[i].path(time) - from.y - slope * (time - from.x);
        if (!(height > 0)) {
            break;
        }
        peaks.push_back(
            {height, std::hypot(errorAt(chain[i], time, noise), errorAt(chain[i], from.x, noise)),
             Vec2{time, chain[i].path(time)}});
    }
    // A flight that the recording breaks off in tells where the last bounce is, but its top is a
    // guess.
    if (peaks.size() > 2 &&
        chain[peaks.size() - 1].top().x > chain[peaks.size() - 1].points.back().x) {
        peaks.pop_back();
    }
    return peaks;
}

/// What the flights show once that perspective is undone. The tops and the bounces stay among the
/// readings.
Bounces bouncesSeenWith(const Perspective& perspective, Chain chain, double noise) {
    for (Flight& flight : chain) {
        flight.points = perspective.undoneIn(flight.points);
    }
    refine(chain);
    std::vector<Vec2> contacts = bouncesOf(chain);
    std::vector<MeasuredPeak> peaks = peaksOf(chain, contacts, noise);
    for (MeasuredPeak& peak : peaks) {
        if (peak.top) {
            peak.top->y = perspective.seenHeight(peak.top->y);
        }
    }
    for (Vec2& contact : contacts) {
        contact.y = perspective.seenHeight(contact.y);
    }
    return {.peaks = peaks,
            .gravity = chain.front().gravity(),
            .level = contacts.front().y,
            .start = chain.front().top().x,
            .contacts = contacts};
}

/// A peak's uncertainty includes what that of the perspective does to it.
Bounces bouncesOfUpright(const Chain& chain, double floor, double noise) {
    Perspective perspective = Perspective::of(chain, floor, noise);
    Bounces found = bouncesSeenWith(perspective, chain, noise);
    perspective.strength += perspective.uncertainty;
    const Bounces other = bouncesSeenWith(perspective, chain, noise);
    for (std::size_t i = 0; i < std::min(found.peaks.size(), other.peaks.size()); ++i) {
        MeasuredPeak& peak = found.peaks[i];
        peak.uncertainty = std::hypot(peak.uncertainty, other.peaks[i].height - peak.height);
    }
    return found;
}

void turnUpsideDown(Bounces& bounces) {
    bounces.isUpsideDown = true;
    bounces.level = -bounces.level;
    for (Vec2& contact : bounces.contacts) {
        contact.y = -contact.y;
    }
    for (MeasuredPeak& peak : bounces.peaks) {
        if (peak.top) {
            peak.top->y = -peak.top->y;
        }
    }
}

/// In a jumble, some two scraps will always happen to fit. A real drop is far above the noise, and
/// is much of what the recording shows.
bool standsOut(const Chain& chain, std::span<const Vec2> readings, double noise) {
    const std::vector<double> heights = valuesOf(readings);
    const double travel = std::max(chain[0].travel(), chain[1].travel());
    return travel > leastDropInNoises * noise &&
           travel > 0.5 * (quantileOf(heights, 0.85) - quantileOf(heights, 0.15));
}

/// A swing keeps its period as it dies away, and a ball does not. That tells them apart even if
/// uneven frames hide the corners.
bool getsQuicker(const Chain& chain, const std::vector<Vec2>& bounces) {
    const auto fall = [&](std::size_t i) { return bounces[i].x - chain[i].top().x; };
    const auto rise = [&](std::size_t i) { return chain[i + 1].top().x - bounces[i].x; };
    if (bounces.size() < 2) {
        return false;
    }
    const auto [least, most] = std::minmax({fall(1) / fall(0), rise(1) / rise(0)});
    return most < 0.9 && most - least < 0.06;
}

} // namespace

std::optional<Bounces> findBounces(std::span<const Vec2> readings) {
    if (readings.empty()) {
        return std::nullopt;
    }
    const double noise = std::max(noiseOf(readings), 1e-4 * spreadOf(readings));
    if (const auto [lowest, highest] = std::ranges::minmax(readings, {}, &Vec2::y);
        highest.y - lowest.y <= leastDropInNoises * noise) {
        return std::nullopt;
    }
    std::vector<Vec2> flipped(readings.begin(), readings.end());
    for (Vec2& point : flipped) {
        point.y = -point.y;
    }
    const Chain upright = bestChainIn(readings, noise);
    const Chain upsideDown = bestChainIn(flipped, noise);
    const bool isUpsideDown = worthOf(upsideDown, noise) > worthOf(upright, noise);
    Chain chain = isUpsideDown ? upsideDown : upright;
    for (int round = 0; round < 3 && !chain.empty(); ++round) {
        refine(chain);
    }
    const std::vector<Vec2> bounces = bouncesOf(chain);
    if (bounces.empty()) {
        return std::nullopt;
    }
    Bounces found = bouncesOfUpright(chain, bounces.front().y, noise);
    const std::span<const Vec2> heights = isUpsideDown ? flipped : readings;
    if (found.peaks.size() < 2 || !standsOut(chain, readings, noise) ||
        !(getsQuicker(chain, bounces) || turnsInCorners(chain, heights, noise))) {
        return std::nullopt;
    }
    const double clear = std::max(leastDropInNoises * noise / 2, 0.1 * found.peaks.front().height);
    found.peaksLeftOut =
        countPeaks(readingsBetween(heights, heights.front().x, found.start), clear) +
        countPeaks(
            readingsBetween(heights, found.peaks.back().top.value_or(Vec2{}).x, heights.back().x),
            clear);
    if (isUpsideDown) {
        turnUpsideDown(found);
    }
    return found;
}

} // namespace impulselab
