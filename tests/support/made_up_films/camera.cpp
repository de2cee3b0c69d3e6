#include "tests/support/made_up_films/camera.h"

#include <algorithm>

namespace impulselab::test::made_up {

void Pinhole::aim(double pan, double tilt, double roll) {
    const Vec3 level{std::sin(pan), 0, -std::cos(pan)};
    const Vec3 across{std::cos(pan), 0, std::sin(pan)};
    const Vec3 upright = std::sin(tilt) * level + Vec3{0, std::cos(tilt), 0};
    forward = std::cos(tilt) * level - Vec3{0, std::sin(tilt), 0};
    right = std::cos(roll) * across + std::sin(roll) * upright;
    up = std::cos(roll) * upright - std::sin(roll) * across;
}

HeldCamera::HeldCamera(const MadeUpFilm& film) : film_(film) {
    // A phone sees about 62 degrees along the picture's longer side.
    steady_.focalLength = std::max(film.size.width(), film.size.height()) / 1.2;
    steady_.centre = {film.size.width() / 2.0, film.size.height() / 2.0};

    // The camera stands where the picture's edges meet the plane of motion at the given heights.
    const double halfView = std::atan(steady_.centre.y / steady_.focalLength);
    const double topSlope = std::tan(halfView - film.tilt * degree);
    const double bottomSlope = std::tan(-halfView - film.tilt * degree);
    const double distance = (film.viewTop - film.viewBottom) / (topSlope - bottomSlope);
    steady_.position = {0, film.viewTop - distance * topSlope, distance};
    steady_.aim(0, film.tilt * degree, film.roll * degree);

    Chance chance(film.seed, Purpose::Camera);
    for (int axis = 0; axis < 3; ++axis) {
        drifts_.emplace_back(chance, 0.05, 0.9);
        tremors_.emplace_back(chance, 2, 10);
        sways_.emplace_back(chance, 0.1, 0.7);
    }
}

Pinhole HeldCamera::at(double time) const {
    const auto turn = [&](int axis) {
        return film_.shake * degree * (drifts_[axis].at(time) + 0.08 * tremors_[axis].at(time));
    };
    const Vec3 sway{sways_[0].at(time), 0.6 * sways_[1].at(time), sways_[2].at(time)};
    Pinhole camera = steady_;
    camera.position = camera.position + film_.cameraSway * sway;
    camera.aim(turn(0), film_.tilt * degree + turn(1), film_.roll * degree + 0.7 * turn(2));
    return camera;
}

} // namespace impulselab::test::made_up
