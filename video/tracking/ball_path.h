#pragma once

#include "video/vision/blob.h"

#include <optional>
#include <span>

/// A ball's path through the blobs of a film. Places are those of the blobs, with y down.
namespace impulselab {

/// The blobs and the time of each frame.
struct BlobFrames {
    std::span<const std::vector<Blob>> blobs;
    std::span<const double> times;
    double interval = 0;
    double timingError = 0; ///< The seconds by which a frame's time may be out.
    int first = 0;          ///< Only the frames from `first` up to `end` are looked at.
    int end = 0;

    bool has(int frame) const { return first <= frame && frame < end; }

    /// The first that is not before that time.
    int frameFrom(double time) const;
};

struct Sighting {
    int frame = 0;
    double time = 0;
    const Blob* blob = nullptr;
    double quality = 1; ///< From 0 to 1: how well its place and its look agree with the rest.
};

/// What is expected of an acceleration before any sighting is used.
struct ExpectedAcceleration {
    Vec2 value{};
    double uncertainty = 0;
};

/// A motion with constant acceleration, fitted by least squares.
class Parabola {
public:
    /// It needs two sightings at least.
    Parabola(std::span<const Sighting> sightings, const ExpectedAcceleration& expected);

    Vec2 placeAt(double time) const;
    Vec2 velocityAt(double time) const { return velocity_ + (time - middle_) * acceleration_; }
    Vec2 acceleration() const { return acceleration_; }
    double timeOfTop() const { return middle_ - velocity_.y / acceleration_.y; }

    /// The standard error of the place at a time, if that of each sighting is 1 pixel.
    double errorAt(double time) const;

private:
    double middle_;
    Vec2 place_;
    Vec2 velocity_;
    Vec2 acceleration_;
    Eigen::Matrix3d covariance_;
};

/// The ball between two bounces.
struct SeenFlight {
    std::vector<Sighting> sightings; ///< In order of time.
    Parabola path;

    double start() const { return sightings.front().time; }
    double end() const { return sightings.back().time; }

    /// From its highest sighting to its lowest.
    double travel() const;
    double width() const;

    /// The blob that was nearest to that place, and so had the most similar background.
    const Blob& blobNearest(Vec2 place) const;

    /// How unlikely it is that chance lined these blobs up.
    double evidence() const;
};

/// Where a blob must be, and what it must look like, to continue a path in one frame.
struct Gate {
    const Parabola& path;
    const Blob& look;
    double slack; ///< In pixels, for what a parabola does not describe, such as perspective.

    std::optional<Sighting> bestIn(const BlobFrames& frames, int frame) const;
};

} // namespace impulselab
