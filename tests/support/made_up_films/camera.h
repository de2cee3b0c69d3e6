#pragma once

#include "tests/support/made_up_films/chance.h"
#include "tests/support/made_up_films/made_up_film.h"

namespace impulselab::test::made_up {

/// A pinhole camera at one moment. Its pixels are counted from the top left corner, with y down.
struct Pinhole {
    Vec3 position;
    Vec3 right;
    Vec3 up;
    Vec3 forward;
    double focalLength = 1;
    Vec2 centre;

    /// The angles are in radians: to the right, downwards, and about the line of sight.
    void aim(double pan, double tilt, double roll);

    double depthOf(Vec3 point) const { return dot(point - position, forward); }
    double pixelsPerMetreAt(Vec3 point) const { return focalLength / depthOf(point); }

    Vec2 project(Vec3 point) const {
        const Vec3 ray = point - position;
        return centre + pixelsPerMetreAt(point) * Vec2{dot(ray, right), -dot(ray, up)};
    }

    Vec3 rayThrough(Vec2 pixel) const {
        return focalLength * forward + (pixel.x - centre.x) * right + (centre.y - pixel.y) * up;
    }

    /// The point of the wall or of the floor that is seen at a pixel.
    Vec3 surfaceAt(Vec2 pixel, double wallDistance) const {
        const Vec3 ray = rayThrough(pixel);
        const Vec3 onWall = position + (-(position.z + wallDistance) / ray.z) * ray;
        return onWall.y >= 0 ? onWall : position + (-position.y / ray.y) * ray;
    }
};

/// A phone that is held by hand.
class HeldCamera {
public:
    explicit HeldCamera(const MadeUpFilm& film);

    /// The camera without its shake.
    const Pinhole& steady() const { return steady_; }
    Pinhole at(double time) const;

private:
    const MadeUpFilm& film_;
    Pinhole steady_;
    std::vector<Wobble> drifts_;
    std::vector<Wobble> tremors_;
    std::vector<Wobble> sways_;
};

} // namespace impulselab::test::made_up
