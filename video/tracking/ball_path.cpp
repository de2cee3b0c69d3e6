#include "video/tracking/ball_path.h"

#include "engine/measurement/scatter.h"

#include <Eigen/LU>

#include <algorithm>
#include <numeric>

namespace impulselab {
namespace {

Eigen::Vector3d powersOf(double time) {
    return {1, time, time * time / 2};
}

} // namespace

int BlobFrames::frameFrom(double time) const {
    return static_cast<int>(std::ranges::lower_bound(times, time) - times.begin());
}

Parabola::Parabola(std::span<const Sighting> sightings, const ExpectedAcceleration& expected)
    : middle_(std::midpoint(sightings.front().time, sightings.back().time)) {
    const double priorWeight = 1 / (expected.uncertainty * expected.uncertainty);
    Eigen::Matrix3d normal = Eigen::Vector3d(0, 0, priorWeight).asDiagonal();
    Eigen::Matrix<double, 3, 2> sums = Eigen::Matrix<double, 3, 2>::Zero();
    sums.row(2) << priorWeight * expected.value.x, priorWeight * expected.value.y;
    for (const Sighting& sighting : sightings) {
        const Eigen::Vector3d powers = powersOf(sighting.time - middle_);
        const Vec2 place = sighting.blob->place;
        normal += sighting.quality * powers * powers.transpose();
        sums += sighting.quality * powers * Eigen::RowVector2d(place.x, place.y);
    }
    covariance_ = normal.inverse();
    const Eigen::Matrix<double, 3, 2> terms = covariance_ * sums;
    place_ = {terms(0, 0), terms(0, 1)};
    velocity_ = {terms(1, 0), terms(1, 1)};
    acceleration_ = {terms(2, 0), terms(2, 1)};
}

Vec2 Parabola::placeAt(double time) const {
    return place_ + (time - middle_) * velocityAt(std::midpoint(time, middle_));
}

double Parabola::errorAt(double time) const {
    const Eigen::Vector3d powers = powersOf(time - middle_);
    return std::sqrt(powers.dot(covariance_ * powers));
}

double SeenFlight::travel() const {
    const auto [highest, lowest] = std::ranges::minmax(
        sightings, {}, [](const Sighting& sighting) { return sighting.blob->place.y; });
    return lowest.blob->place.y - highest.blob->place.y;
}

double SeenFlight::width() const {
    std::vector<double> widths;
    std::ranges::transform(sightings, std::back_inserter(widths),
                           [](const Sighting& sighting) { return sighting.blob->width; });
    return medianOf(std::move(widths));
}

const Blob& SeenFlight::blobNearest(Vec2 place) const {
    return *std::ranges::min(sightings, {}, [place](const Sighting& sighting) {
                return lengthSquared(sighting.blob->place - place) / sighting.quality;
            }).blob;
}

/// Chance easily lines up blobs that hardly move, that are faint, or that come in crowds. A hop
/// that is no higher than the blobs are wide proves little.
double SeenFlight::evidence() const {
    double sum = 0;
    for (std::size_t i = 1; i < sightings.size(); ++i) {
        const Sighting& sighting = sightings[i];
        const Blob& blob = *sighting.blob;
        const double frames = sighting.frame - sightings[i - 1].frame;
        const double step = length(blob.place - sightings[i - 1].blob->place) / frames;
        const double distinctness = (1 - 2 / blob.strength) / (1 + 2 * blob.lookalikes);
        sum += sighting.quality * distinctness * std::log1p(step) / frames;
    }
    return sum * travel() / (travel() + 20 + width());
}

std::optional<Sighting> Gate::bestIn(const BlobFrames& frames, int frame) const {
    constexpr double leastQuality = 0.15;
    const double time = frames.times[frame];
    const Vec2 expected = path.placeAt(time);
    const Vec2 velocity = path.velocityAt(time);
    const Vec2 along = normalized(velocity);
    const double across = (1.5 + 0.25 * look.width) * std::hypot(1, path.errorAt(time)) + slack;
    const double lengthways = across + length(velocity) * frames.timingError;
    std::optional<Sighting> best;
    for (const Blob& blob : frames.blobs[frame]) {
        const Vec2 miss = blob.place - expected;
        const double squared =
            std::pow(dot(miss, along) / lengthways, 2) + std::pow(cross(miss, along) / across, 2);
        const double quality = squared < 1 ? (1 - 0.7 * squared) * likeness(look, blob) : 0;
        if (quality > (best ? best->quality : leastQuality)) {
            best = Sighting{frame, time, &blob, quality};
        }
    }
    return best;
}

} // namespace impulselab
