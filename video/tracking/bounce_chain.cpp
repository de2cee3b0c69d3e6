#include "video/tracking/bounce_chain.h"

#include <algorithm>
#include <limits>
#include <numeric>

namespace impulselab {
namespace {

constexpr std::size_t mostFlightsInChain = 40;
constexpr int framesForPairs = 12;
constexpr double leastRestitution = 0.2;
constexpr double mostRestitution = 1.08; ///< Above 1, to allow for a rough first fit.

/// A flight on the other side of a bounce.
struct Rebound {
    SeenFlight flight;
    double bounce = 0; ///< Its time.
    double score = 0;
};

/// What the bounce at the known flight's other end leads one to expect.
struct KnownBounce {
    double floor;
    double restitution;
};

/// Looks for the flight next to a known one. With time running backwards a bounce is still a
/// bounce, so the same search serves both ways.
class ReboundSearch {
public:
    ReboundSearch(const SeenFlight& known, int direction, std::optional<KnownBounce> other,
                  const BlobFrames& frames)
        : known_(known), direction_(direction), other_(other), frames_(frames),
          lastSeen_(direction > 0 ? known.end() : known.start()),
          fall_(direction * (lastSeen_ - known.path.timeOfTop())), width_(known.width()),
          gravity_{known.path.acceleration(), 0.03 * known.path.acceleration().y} {
        if (other) {
            const double top = known.path.placeAt(known.path.timeOfTop()).y;
            fall_ = std::max(fall_,
                             std::sqrt(std::max(0.0, 2 * (other->floor - top) / gravity_.value.y)));
        }
    }

    /// With g known, any two blobs make a flight. This tries many pairs.
    std::optional<Rebound> best() const {
        std::optional<Rebound> best;
        for (const double reach : {0.6, 1.8}) {
            const std::vector<Sighting> seeds = seedsWithin(reach * fall_ + 2 * frames_.interval);
            for (auto a = seeds.begin(); a != seeds.end(); ++a) {
                for (auto b = a + 1; b != seeds.end(); ++b) {
                    std::optional<Rebound> rebound =
                        a->frame < b->frame ? along(Parabola(std::array{*a, *b}, gravity_))
                                            : std::nullopt;
                    if (rebound && (!best || rebound->score > best->score)) {
                        best = std::move(rebound);
                    }
                }
            }
        }
        for (int round = 0; best && round < 3; ++round) {
            best = along(best->flight.path);
        }
        return best;
    }

private:
    /// The blobs, in a few frames, that lie above the ball's landing place and look like it.
    std::vector<Sighting> seedsWithin(double seconds) const {
        constexpr std::size_t mostInFrame = 4;
        const double landing = known_.path.timeOfTop() + direction_ * fall_;
        const double speed = gravity_.value.y * fall_;
        const auto [from, to] = std::minmax({landing, landing + direction_ * seconds});
        const int first = std::max(frames_.frameFrom(from + 1e-6), frames_.first);
        const int end = std::min(frames_.frameFrom(to), frames_.end);
        std::vector<Sighting> seeds;
        for (int frame = first; frame < end; frame += 1 + (end - first - 1) / framesForPairs) {
            const double time = frames_.times[frame];
            const double x = known_.path.placeAt(landing).x +
                             known_.path.velocityAt(landing).x * (time - landing);
            const double reach = 5 + width_ + 0.5 * speed * std::abs(time - landing);
            const std::size_t before = seeds.size();
            for (const Blob& blob : frames_.blobs[frame]) {
                if (std::abs(blob.place.x - x) < reach && seeds.size() < before + mostInFrame &&
                    likeness(known_.blobNearest(blob.place), blob) > 0.45) {
                    seeds.push_back({frame, time, &blob});
                }
            }
        }
        return seeds;
    }

    /// Where the two paths cross, if a ball could go from the one to the other there.
    std::optional<double> bounceInto(const Parabola& path) const {
        double time = lastSeen_;
        for (int round = 0; round < 4; ++round) {
            time -= (known_.path.placeAt(time).y - path.placeAt(time).y) /
                    (known_.path.velocityAt(time).y - path.velocityAt(time).y);
        }
        const Vec2 place = known_.path.placeAt(time);
        const Vec2 before = (direction_ > 0 ? known_.path : path).velocityAt(time);
        const Vec2 after = (direction_ > 0 ? path : known_.path).velocityAt(time);
        const double drop = gravity_.value.y * fall_ * fall_ / 2;
        const double sinceTop = direction_ * (time - known_.path.timeOfTop());
        const bool isBounce =
            -after.y > leastRestitution * before.y && -after.y < mostRestitution * before.y &&
            std::abs(after.x - before.x) < 0.6 * before.y &&
            std::abs(path.placeAt(time).x - place.x) < 3 + 0.7 * width_ + 0.03 * drop;
        const bool isInTime = sinceTop > 0.7 * fall_ - frames_.interval &&
                              sinceTop < 1.5 * fall_ + 2 * frames_.interval;
        const bool isLikeOther =
            !other_ || (std::abs(place.y - other_->floor) < 4 + 0.3 * width_ + 0.2 * drop &&
                        std::abs(after.y / before.y + other_->restitution) < 0.2);
        return isBounce && isInTime && isLikeOther ? std::optional(time) : std::nullopt;
    }

    /// The sightings near a path between two times, and by how much they outweigh the frames with
    /// none.
    std::pair<std::vector<Sighting>, double> sightingsOf(const Parabola& path, double from,
                                                         double to, double slack) const {
        std::vector<Sighting> sightings;
        double score = 0;
        const int end = std::min(frames_.frameFrom(std::max(from, to)), frames_.end);
        for (int frame = std::max(frames_.frameFrom(std::min(from, to)), frames_.first);
             frame < end; ++frame) {
            const Vec2 place = path.placeAt(frames_.times[frame]);
            if (const auto sighting =
                    Gate{path, known_.blobNearest(place), slack}.bestIn(frames_, frame)) {
                sightings.push_back(*sighting);
                score += sighting->quality;
            } else if (place.y > 0) {
                score -= 0.25;
            }
        }
        return {sightings, score};
    }

    std::optional<Rebound> along(const Parabola& path) const {
        const std::optional<double> bounce = bounceInto(path);
        if (!bounce) {
            return std::nullopt;
        }
        const double top = path.timeOfTop();
        const double slack = 0.012 * (path.placeAt(*bounce).y - path.placeAt(top).y);
        auto [sightings, score] = sightingsOf(path, *bounce, top, slack);
        // Before the top of its first flight the ball is in a hand, which may move much like it.
        const double leastGain = direction_ > 0 ? 0 : 0.5 * score;
        if (const auto [more, gain] = sightingsOf(path, top, 2 * top - *bounce, slack);
            gain > leastGain) {
            sightings.insert(direction_ > 0 ? sightings.end() : sightings.begin(), more.begin(),
                             more.end());
            score += gain;
        }
        if (sightings.size() < 4 || score < 2) {
            return std::nullopt;
        }
        const Parabola fitted(sightings, gravity_);
        const double change = fitted.acceleration().y / gravity_.value.y;
        return change > 0.6 && change < 1.6
                   ? std::optional(Rebound{{std::move(sightings), fitted}, *bounce, score})
                   : std::nullopt;
    }

    const SeenFlight& known_;
    int direction_;
    std::optional<KnownBounce> other_;
    const BlobFrames& frames_;
    double lastSeen_;
    double fall_; ///< The time from the known flight's top to its landing, roughly.
    double width_;
    ExpectedAcceleration gravity_;
};

/// Returns false if there is no further flight that way.
bool addFlight(BounceChain& chain, int direction, const BlobFrames& frames) {
    const bool isLater = direction > 0;
    SeenFlight& known = isLater ? chain.flights.back() : chain.flights.front();
    std::optional<KnownBounce> other;
    if (!chain.bounces.empty()) {
        const std::size_t i = isLater ? chain.bounces.size() - 1 : 0;
        const auto speedIn = [&](std::size_t flight) {
            return std::abs(chain.flights[flight].path.velocityAt(chain.bounces[i]).y);
        };
        other = {known.path.placeAt(chain.bounces[i]).y, speedIn(i + 1) / speedIn(i)};
    }
    std::optional<Rebound> rebound = ReboundSearch(known, direction, other, frames).best();
    const auto isPastBounce = [&](const Sighting& sighting) {
        return rebound && direction * (sighting.time - rebound->bounce) > 0;
    };
    if (!rebound ||
        std::ssize(known.sightings) - std::ranges::count_if(known.sightings, isPastBounce) < 3) {
        return false;
    }
    std::erase_if(known.sightings, isPastBounce);
    chain.bounces.insert(isLater ? chain.bounces.end() : chain.bounces.begin(), rebound->bounce);
    chain.flights.insert(isLater ? chain.flights.end() : chain.flights.begin(),
                         std::move(rebound->flight));
    return true;
}

} // namespace

BounceChain BounceChain::around(const SeenFlight& flight, const BlobFrames& frames) {
    BounceChain chain{{flight}, {}};
    for (const int direction : {1, -1}) {
        while (chain.flights.size() < mostFlightsInChain && addFlight(chain, direction, frames)) {
        }
    }
    return chain;
}

std::vector<Sighting> BounceChain::sightings() const {
    std::vector<Sighting> all;
    for (const SeenFlight& flight : flights) {
        all.insert(all.end(), flight.sightings.begin(), flight.sightings.end());
    }
    return all;
}

double BounceChain::evidence() const {
    return std::transform_reduce(flights.begin(), flights.end(), 0.0, std::plus(),
                                 std::mem_fn(&SeenFlight::evidence));
}

double BounceChain::gravity() const {
    return std::ranges::max_element(flights, {}, &SeenFlight::travel)->path.acceleration().y;
}

Vec2 BounceChain::placeAt(double time) const {
    const Parabola& path = flights[std::ranges::lower_bound(bounces, time) - bounces.begin()].path;
    return path.placeAt(
        std::clamp(time, std::min(start(), flights.front().path.timeOfTop()), end()));
}

} // namespace impulselab
