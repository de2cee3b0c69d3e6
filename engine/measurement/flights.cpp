#include "engine/measurement/flights.h"

#include "engine/measurement/scatter.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace impulselab {
namespace {

constexpr std::size_t fewestPoints = 4;
constexpr std::size_t mostHumps = 30;
constexpr std::size_t mostLikelyFlights = 8;

/// A top of the recording with the low points on either side, as indices.
struct Hump {
    std::size_t start = 0;
    std::size_t top = 0;
    std::size_t end = 0;
};

/// The median of each three, which takes out a single stray reading.
std::vector<double> withoutSpikes(std::span<const Vec2> readings) {
    std::vector<double> heights;
    heights.reserve(readings.size());
    for (std::size_t i = 0; i < readings.size(); ++i) {
        const bool isEnd = i == 0 || i + 1 == readings.size();
        heights.push_back(isEnd ? readings[i].y
                                : std::clamp(readings[i].y,
                                             std::min(readings[i - 1].y, readings[i + 1].y),
                                             std::max(readings[i - 1].y, readings[i + 1].y)));
    }
    return heights;
}

/// A turn counts once the height has come back from it by `least`.
std::vector<Hump> humpsOf(const std::vector<double>& heights, double least) {
    std::vector<Hump> humps{Hump{}};
    bool isFalling = false;
    for (std::size_t i = 1; i < heights.size(); ++i) {
        Hump& hump = humps.back();
        if (!isFalling && heights[i] >= heights[hump.top]) {
            hump.top = hump.end = i;
        } else if (heights[i] < heights[hump.end]) {
            hump.end = i;
            isFalling = heights[hump.top] - heights[i] > least;
        } else if (isFalling && heights[i] - heights[hump.end] > least) {
            humps.push_back({hump.end, i, i});
            isFalling = false;
        }
    }
    std::ranges::sort(humps, std::greater(), [&](const Hump& hump) {
        return heights[hump.top] - std::min(heights[hump.start], heights[hump.end]);
    });
    humps.resize(std::min(humps.size(), mostHumps));
    return humps;
}

/// The readings on both flanks of a hump, and on each alone. A ball may be held at the top and lie
/// still at the bottom, so those are left out where they can be.
std::array<std::vector<Vec2>, 3> seedsOf(const Hump& hump, std::span<const Vec2> readings,
                                         const std::vector<double>& heights) {
    std::array<std::vector<Vec2>, 3> seeds;
    for (std::size_t i = hump.start; i <= hump.end; ++i) {
        const double foot = heights[i < hump.top ? hump.start : hump.end];
        const double share = (heights[i] - foot) / (heights[hump.top] - foot);
        if (share > 0.02 || i == hump.top) {
            seeds[0].push_back(readings[i]);
        }
        if (share > 0.1 && share < 0.93) {
            seeds[i < hump.top ? 1 : 2].push_back(readings[i]);
        }
    }
    return seeds;
}

/// Those near the path, going both ways from `middle` until too many in a row are not.
std::vector<Vec2> pointsAlong(const Polynomial& path, std::span<const Vec2> readings, double middle,
                              double tolerance) {
    const auto start = std::ranges::lower_bound(readings, middle, {}, &Vec2::x);
    std::vector<Vec2> points;
    const auto walk = [&](auto next, const auto& end) {
        std::size_t misses = 0;
        for (; next != end; ++next) {
            const Vec2 point = *next;
            if (std::abs(point.y - path(point.x)) <= tolerance) {
                points.push_back(point);
                misses = 0;
            } else if (++misses > 4 + points.size() / 8) {
                break;
            }
        }
    };
    walk(std::reverse_iterator(start), readings.rend());
    std::ranges::reverse(points);
    walk(start, readings.end());
    return points;
}

/// A ball that lies still, with its noise, would fit the top of any parabola.
bool isSeen(const Flight& flight, double noise) {
    return flight.points.size() >= fewestPoints && flight.gravity() > 0 &&
           spreadOf(flight.points) > 2 * std::max(noise, rootMeanSquare(flight.misses()));
}

/// Fits, takes in the readings that agree, and fits again.
std::optional<Flight> grownFrom(std::vector<Vec2> seed, std::span<const Vec2> readings,
                                double noise) {
    Flight flight{{}, std::move(seed)};
    for (int round = 0; round < 8; ++round) {
        const std::optional<Polynomial> path = fitPolynomial(flight.points, 2);
        if (!path) {
            return std::nullopt;
        }
        flight.path = *path;
        std::vector<double> misses = flight.misses();
        std::ranges::transform(misses, misses.begin(), [](double miss) { return std::abs(miss); });
        // A film's frames come unevenly and its lens bends, so errors grow with the flight. In the
        // first rounds, stray readings may still be pulling the path aside.
        const double least = std::max(3.5 * noise, 0.02 * flight.travel());
        const double usual = medianOf(std::move(misses));
        const double tolerance =
            round < 3 ? std::max(least, 2.5 * usual)
                      : std::clamp(5 * usual, least, std::max(least, 0.06 * flight.travel()));
        const std::size_t before = flight.points.size();
        flight.points = pointsAlong(flight.path, readings,
                                    flight.points[flight.points.size() / 2].x, tolerance);
        if (round >= 3 && flight.points.size() == before) {
            break;
        }
    }
    return isSeen(flight, noise) ? std::optional(flight) : std::nullopt;
}

/// A flight that may follow a bounce, and how the readings vote on it.
struct Candidate {
    Flight flight;
    Vec2 bounce;
    double votes = 0;

    double rise() const { return flight.top().y - bounce.y; }

    /// A reading near the path is for it, and any other against. The way down may show something
    /// else, such as a hand, and then is not asked.
    void count(std::span<const Vec2> readings, double noise, std::size_t most) {
        const double top = flight.top().x;
        const double tolerance = std::max(3.5 * noise, 0.04 * rise());
        flight.points.clear();
        votes = 0;
        for (const bool isRising : {true, false}) {
            const std::span<const Vec2> half =
                isRising ? readingsBetween(readings, bounce.x, top)
                         : readingsBetween(readings, top, 2 * top - bounce.x);
            const std::vector<Vec2> asked = someOf(half, most);
            std::vector<Vec2> closeBy;
            double ayes = 0;
            for (const Vec2 point : asked) {
                if (const double miss = (point.y - flight.path(point.x)) / tolerance;
                    std::abs(miss) < 1) {
                    closeBy.push_back(point);
                    ayes += 1 - miss * miss / 2;
                }
            }
            const double lead = (ayes - static_cast<double>(asked.size() - closeBy.size())) *
                                static_cast<double>(half.size()) /
                                static_cast<double>(std::max<std::size_t>(asked.size(), 1));
            if (lead <= 0) {
                return;
            }
            votes += lead;
            flight.points.insert(flight.points.end(), closeBy.begin(), closeBy.end());
        }
    }
};

/// With g known, any two readings make a flight. This tries many pairs.
std::optional<Candidate> bestPairAfter(const Flight& before, std::span<const Vec2> readings,
                                       double noise) {
    const double end = before.points.back().x;
    const double fall = end - before.top().x;
    std::optional<Candidate> best;
    for (const double reach : {0.4 * fall, 1.3 * fall, 4 * fall}) {
        const std::vector<Vec2> some = someOf(readingsBetween(readings, end, end + reach), 16);
        for (std::size_t i = 0; i < some.size(); ++i) {
            for (std::size_t j = i + 1; j < some.size(); ++j) {
                const std::optional<Flight> flight =
                    flightThrough({some[i], some[j]}, before.gravity());
                const std::optional<Vec2> bounce =
                    flight ? bounceBetween(before, *flight) : std::nullopt;
                if (flight && bounce && std::abs(bounce->x - end) < 0.7 * fall) {
                    Candidate candidate{*flight, *bounce};
                    candidate.count(readings, noise, 40);
                    best = !best || candidate.votes > best->votes ? candidate : best;
                }
            }
        }
    }
    return best;
}

} // namespace

bool areTheSame(const Flight& a, const Flight& b) {
    return std::abs(std::log(a.gravity() / b.gravity())) < 0.05 &&
           std::abs(a.top().x - b.top().x) < 0.1 * (a.points.back().x - a.points.front().x);
}

Vec2 Flight::top() const {
    const double time = path.centre + path.terms[1] / gravity();
    return {time, path(time)};
}

std::vector<double> Flight::misses() const {
    std::vector<double> all;
    std::ranges::transform(points, std::back_inserter(all),
                           [this](Vec2 point) { return point.y - path(point.x); });
    return all;
}

double Flight::travel() const {
    const auto [lowest, highest] =
        std::ranges::minmax(points, {}, [this](Vec2 point) { return path(point.x); });
    return path(highest.x) - path(lowest.x);
}

double Flight::worth(double noise) const {
    const double tolerance = std::max(3 * noise, 0.015 * travel());
    std::vector<double> gaps;
    for (std::size_t i = 1; i < points.size(); ++i) {
        gaps.push_back(points[i].x - points[i - 1].x);
    }
    const double interval = medianOf(std::move(gaps));
    double sum = 0;
    for (const Vec2 point : points) {
        sum += interval * std::abs(path.slopeAt(point.x)) /
               (1 + std::pow((point.y - path(point.x)) / tolerance, 2));
    }
    return sum;
}

std::optional<Flight> flightThrough(std::vector<Vec2> points, double gravity) {
    if (points.empty()) {
        return std::nullopt;
    }
    // With the fall added back, what is left is a straight line.
    const double centre = std::midpoint(points.front().x, points.back().x);
    std::vector<Vec2> straight = points;
    for (Vec2& point : straight) {
        point.y += gravity * (point.x - centre) * (point.x - centre) / 2;
    }
    const std::optional<Polynomial> line = fitPolynomial(straight, 1);
    return line ? std::optional(Flight{{centre, {line->terms[0], line->terms[1], -gravity / 2}},
                                       std::move(points)})
                : std::nullopt;
}

std::vector<Flight> likelyFlightsIn(std::span<const Vec2> readings, double noise) {
    const std::vector<double> heights = withoutSpikes(readings);
    std::multimap<double, Flight, std::greater<>> byWorth;
    for (const Hump& hump : humpsOf(heights, 4 * noise)) {
        for (const std::vector<Vec2>& seed : seedsOf(hump, readings, heights)) {
            if (const std::optional<Flight> flight =
                    grownFrom(someOf(seed, 1000), readings, noise)) {
                byWorth.emplace(flight->worth(noise), *flight);
            }
        }
    }
    std::vector<Flight> flights;
    for (const auto& [worth, flight] : byWorth) {
        if (flights.size() < mostLikelyFlights &&
            std::ranges::none_of(flights, std::bind_front(areTheSame, std::cref(flight)))) {
            flights.push_back(flight);
        }
    }
    return flights;
}

std::optional<Flight> flightAfter(const Flight& before, std::span<const Vec2> readings,
                                  double noise) {
    std::optional<Candidate> best = bestPairAfter(before, readings, noise);
    for (int round = 0; best && round < 3; ++round) {
        best->count(readings, noise, readings.size() + 1);
        const std::optional<Flight> flight = flightThrough(best->flight.points, before.gravity());
        const std::optional<Vec2> bounce = flight ? bounceBetween(before, *flight) : std::nullopt;
        best = flight && bounce ? std::optional(Candidate{*flight, *bounce}) : std::nullopt;
    }
    return best && isSeen(best->flight, noise) ? std::optional(best->flight) : std::nullopt;
}

std::optional<Vec2> bounceBetween(const Flight& before, const Flight& after) {
    double early = before.top().x;
    double late = after.top().x;
    const auto isBefore = [&](double time) { return before.path(time) > after.path(time); };
    if (!(early < late) || !isBefore(early) || isBefore(late)) {
        return std::nullopt;
    }
    for (int halving = 0; halving < 40; ++halving) {
        const double middle = std::midpoint(early, late);
        (isBefore(middle) ? early : late) = middle;
    }
    return Vec2{early, before.path(early)};
}

std::vector<Vec2> reversedInTime(std::span<const Vec2> readings) {
    std::vector<Vec2> reversed(readings.rbegin(), readings.rend());
    for (Vec2& point : reversed) {
        point.x = -point.x;
    }
    return reversed;
}

Flight reversedInTime(const Flight& flight) {
    const auto [a, b, c] = flight.path.terms;
    return {{-flight.path.centre, {a, -b, c}}, reversedInTime(flight.points)};
}

} // namespace impulselab
