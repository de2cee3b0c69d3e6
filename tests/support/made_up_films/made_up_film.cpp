#include "tests/support/made_up_films/made_up_film.h"

#include "tests/support/made_up_films/apparatus.h"
#include "tests/support/made_up_films/backdrop.h"
#include "tests/support/made_up_films/encoder.h"
#include "tests/support/made_up_films/person.h"
#include "tests/support/made_up_films/sensor.h"
#include "tests/support/made_up_films/shadows.h"

#include <algorithm>

namespace impulselab::test {
namespace {

Vec2 uprightPixelOf(const MadeUpFilm& film, made_up::Vec3 point, double time) {
    const Vec2 pixel = made_up::HeldCamera(film).at(time / film.slowMotion).project(point);
    return {pixel.x, film.size.height() - pixel.y};
}

} // namespace

void MadeUpFilm::write(const QString& path) const {
    using namespace made_up;
    Encoder encoder(*this, path);
    const HeldCamera camera(*this);
    const Motion motion(*this);
    const Person holder(*this, motion);
    const Backdrop backdrop(*this, camera.steady());
    const Shadows shadows(*this);
    Sensor sensor(*this);
    QImage picture(size, QImage::Format_RGB32);
    const double shutter = std::min(exposureTime, 1 / (frameRate * slowMotion));
    for (const double played : frameTimes()) {
        const double time = played / slowMotion;
        std::vector<Moment> exposure;
        for (int eighths = -4; eighths <= 4; ++eighths) {
            const double moment = time + shutter * eighths / 8;
            exposure.push_back({camera.at(moment), apparatusAt(*this, motion, moment)});
            if (person) {
                holder.addTo(exposure.back().solids, moment);
            }
        }
        backdrop.paint(picture, camera.at(time));
        shadows.paint(picture, exposure);
        if (floorShine > 0) {
            paintReflections(picture, exposure, floorShine);
        }
        paintSolids(picture, exposure);
        encoder.add(sensor.capture(picture, time), played);
    }
    encoder.finish();
}

std::vector<double> MadeUpFilm::frameTimes() const {
    made_up::Chance chance(seed, made_up::Purpose::Timing);
    const double duration = seconds * slowMotion;
    const double slowFrom = chance.between(0.1, 0.6) * duration;
    std::vector<double> times;
    double frames = 0;
    while (frames < duration * frameRate - 1e-6) {
        const double time = frames / frameRate;
        if (frames == 0 || !chance.happens(droppedFrames)) {
            times.push_back(variableRate ? std::round(time * 1000) / 1000 : time);
        }
        // A phone's rate wavers, and falls for a while when the light is poor.
        const bool slow = time > slowFrom && time < slowFrom + duration / 3;
        const double wavering = (slow ? 1.3 : 1) + chance.within(0.05);
        frames += variableRate ? wavering : 1;
    }
    return times;
}

std::vector<Vec2> MadeUpFilm::positionsAt(double time) const {
    std::vector<Vec2> positions;
    for (const made_up::Vec3 centre : made_up::Motion(*this).centresAt(time / slowMotion)) {
        positions.push_back(uprightPixelOf(*this, centre, time));
    }
    return positions;
}

std::array<Vec2, 2> MadeUpFilm::metreRuleAt(double time) const {
    const made_up::Solid rule = made_up::metreRuleOf(*this);
    return {uprightPixelOf(*this, rule.from, time), uprightPixelOf(*this, rule.to, time)};
}

double MadeUpFilm::metresPerPixel() const {
    const made_up::Pinhole camera = made_up::HeldCamera(*this).steady();
    return camera.position.z / -camera.forward.z / camera.focalLength;
}

std::array<double, 2> MadeUpFilm::velocitiesAfterCollision() const {
    const auto& [left, right] = carts;
    const double impulse =
        (1 + restitution) * (left.velocity - right.velocity) / (1 / left.mass + 1 / right.mass);
    return {left.velocity - impulse / left.mass, right.velocity + impulse / right.mass};
}

} // namespace impulselab::test
