#include "video/tracking/free_falls.h"

#include <algorithm>
#include <map>
#include <unordered_set>

namespace impulselab {
namespace {

/// In pixels a second squared. It is g in a picture that shows 2 m.
constexpr ExpectedAcceleration anyAcceleration{{}, 5000};

constexpr double secondsBetweenSeeds = 1.0 / 35;
constexpr double fastestSpeed = 6000; ///< In pixels a second.
constexpr std::size_t fewestSightings = 5;

/// A ball does not fall for this many frames, even in slow motion.
constexpr std::size_t mostSightings = 400;

/// Adds sightings at one end, until too many frames in a row have none.
void extend(std::vector<Sighting>& sightings, int direction, const BlobFrames& frames) {
    Parabola path(sightings, anyAcceleration);
    std::size_t misses = 0;
    const auto last = [&] { return direction > 0 ? sightings.back() : sightings.front(); };
    for (int frame = last().frame + direction;
         frames.has(frame) && misses <= sightings.size() / 3 && sightings.size() < mostSightings;
         frame += direction) {
        const double slack =
            0.008 * length(sightings.back().blob->place - sightings.front().blob->place);
        if (const auto next = Gate{path, *last().blob, slack}.bestIn(frames, frame)) {
            sightings.insert(direction > 0 ? sightings.end() : sightings.begin(), *next);
            path = Parabola(sightings, anyAcceleration);
            misses = 0;
        } else {
            ++misses;
        }
    }
}

/// Its curve is clear of the noise, and points down in a picture that is roughly upright.
bool isFreeFall(const SeenFlight& flight) {
    const Vec2 acceleration = flight.path.acceleration();
    const double sag = acceleration.y * std::pow(flight.end() - flight.start(), 2) / 8;
    return sag > 2 + 0.15 * flight.width() && std::abs(acceleration.x) < 0.5 * acceleration.y &&
           flight.travel() > 20 + flight.width();
}

bool couldFollow(const Blob& earlier, const Blob& later, double seconds) {
    const Vec2 step = later.place - earlier.place;
    return std::abs(step.y) > 1 + 0.03 * earlier.width && std::abs(step.x) < 2 * std::abs(step.y) &&
           std::abs(step.y) < fastestSpeed * seconds && likeness(earlier, later) > 0.55;
}

class FreeFallSearch {
public:
    explicit FreeFallSearch(const BlobFrames& frames) : frames_(frames) {}

    /// Any two similar blobs in these frames may be the start of one.
    void tryPairsIn(int first, int second) {
        const double seconds = frames_.times[second] - frames_.times[first];
        for (const Blob& a : frames_.blobs[first]) {
            for (const Blob& b : frames_.blobs[second]) {
                if (couldFollow(a, b, seconds) && !(used_.contains(&a) && used_.contains(&b))) {
                    grow({{first, frames_.times[first], &a}, {second, frames_.times[second], &b}});
                }
            }
        }
    }

    std::vector<SeenFlight> flights;

private:
    void grow(std::vector<Sighting> sightings) {
        for (const int direction : {1, -1, 1}) {
            extend(sightings, direction, frames_);
        }
        if (sightings.size() < fewestSightings) {
            return;
        }
        SeenFlight flight{sightings, Parabola(sightings, anyAcceleration)};
        const bool falls = isFreeFall(flight);
        if (falls || sightings.size() > 4 * fewestSightings) {
            for (const Sighting& sighting : sightings) {
                used_.insert(sighting.blob);
            }
        }
        if (falls) {
            flights.push_back(std::move(flight));
        }
    }

    const BlobFrames& frames_;
    std::unordered_set<const Blob*> used_;
};

} // namespace

std::vector<SeenFlight> freeFallsIn(const BlobFrames& frames,
                                    const std::function<void()>& carryOn) {
    const int stride =
        std::max(1, static_cast<int>(std::lround(secondsBetweenSeeds / frames.interval)));
    FreeFallSearch search(frames);
    for (int frame = frames.first; frames.has(frame + stride); frame += stride) {
        carryOn();
        search.tryPairsIn(frame, frame + stride);
    }
    std::multimap<double, SeenFlight, std::greater<>> byEvidence;
    for (SeenFlight& flight : search.flights) {
        byEvidence.emplace(flight.evidence(), std::move(flight));
    }
    std::vector<SeenFlight> flights;
    flights.reserve(byEvidence.size());
    for (auto& [evidence, flight] : byEvidence) {
        flights.push_back(std::move(flight));
    }
    return flights;
}

} // namespace impulselab
