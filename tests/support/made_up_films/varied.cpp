#include "tests/support/made_up_films/made_up_film.h"
#include "tests/support/made_up_films/motion.h"

#include <algorithm>

namespace impulselab::test::made_up {
namespace {

using Subject = MadeUpFilm::Subject;

void chooseFile(MadeUpFilm& film, Chance& chance) {
    using enum MadeUpFilm::Codec;
    struct Format {
        MadeUpFilm::Codec codec;
        const char* suffix;
    };
    const auto format = chance.oneOf<Format>({{H264, "mp4"},
                                              {H264, "mp4"},
                                              {H264, "mp4"},
                                              {H264, "mp4"},
                                              {H264, "mov"},
                                              {H264, "mov"},
                                              {Hevc, "mov"},
                                              {Hevc, "mp4"},
                                              {H264, "avi"},
                                              {Vp8, "webm"},
                                              {Vp9, "webm"}});
    film.codec = format.codec;
    film.suffix = format.suffix;
    film.compression = chance.happens(0.25) ? 29 + chance.below(6) : 19 + chance.below(6);

    int shortSide = chance.oneOf({360, 360, 480, 480, 540, 720, 720, 720, 720, 1080});
    film.frameRate = chance.oneOf({24, 25, 30, 30, 30, 30, 30, 60, 60, 60, 60, 120});
    if (chance.happens(0.06)) {
        film.frameRate = 30;
        film.slowMotion = 8;
    }
    if (film.frameRate * film.slowMotion > 100) {
        shortSide = std::min(shortSide, film.slowMotion > 1 ? 480 : 720);
    }
    film.size = {(shortSide * 16 / 9 + 1) / 2 * 2, shortSide};
    const bool portrait =
        chance.happens(0.6) && film.subject != Subject::Cart && film.subject != Subject::TwoCarts;
    if (portrait) {
        film.size.transpose();
    }
    if (film.suffix.startsWith('m') && chance.happens(portrait ? 0.55 : 0.1)) {
        film.quarterTurns = portrait ? chance.oneOf({1, 1, 1, 3}) : 2;
    }
    if (film.suffix != "avi" && chance.happens(0.25)) {
        film.variableRate = chance.happens(0.75);
        film.droppedFrames = chance.between(0.01, 0.08);
    }
}

void chooseCamera(MadeUpFilm& film, Chance& chance) {
    const bool handHeld = chance.happens(0.75);
    film.shake = handHeld ? chance.between(0.1, 0.7) : 0;
    film.cameraSway = handHeld ? chance.between(0.002, 0.01) : 0;
    film.tilt = chance.happens(0.3) ? chance.between(0, 3) : chance.between(3, 15);
    film.roll = chance.within(2.5);
    film.exposureTime = 1.0 / chance.oneOf({24, 33, 50, 60, 60, 100, 100, 120, 250, 500});
    film.exposureChange = chance.happens(0.6) ? chance.between(0.04, 0.22) : 0;
    film.flicker = chance.happens(0.25) ? chance.between(0.01, 0.05) : 0;
    film.noise = chance.happens(0.25) ? chance.between(3, 6) : chance.between(1, 3);
}

void chooseRoom(MadeUpFilm& film, Chance& chance) {
    using Wall = MadeUpFilm::Wall;
    using Floor = MadeUpFilm::Floor;
    film.wall = chance.oneOf({Wall::Plain, Wall::Plain, Wall::Cluttered, Wall::Cluttered,
                              Wall::Cluttered, Wall::Bricks});
    film.wallColour = chance.oneOf<QRgb>({0xd6d2c6, 0xe2e0da, 0xdcd2b4, 0xc2d0d6, 0xc8d2bc});
    if (film.wall == Wall::Bricks && chance.happens(0.6)) {
        film.wallColour = QColor(160, 92, 68);
    }
    film.wallDistance = chance.between(0.35, 1.5);
    film.floor = chance.oneOf({Floor::Plain, Floor::Tiled, Floor::Wooden});
    film.floorColour = film.floor == Floor::Wooden
                           ? chance.oneOf<QRgb>({0xc49a62, 0xa87442, 0x5e3e28})
                           : chance.oneOf<QRgb>({0x3a3a3e, 0x5c5856, 0x46566a, 0xb8b4aa, 0xd4cebe});
    film.floorShine = chance.happens(0.35) ? chance.between(0.12, 0.35) : 0;
    film.skirtingBoard = chance.happens(0.8);
    film.metreRule = chance.happens(0.45);
    film.lamps = chance.oneOf({1, 2, 2, 3});
    film.shadowDarkness = chance.between(0.06, 0.22);
    film.lampRadius = chance.between(0.05, 0.25);
}

void choosePerson(MadeUpFilm& film, Chance& chance) {
    film.person = chance.happens(0.93);
    film.personOnLeft = chance.happens(0.5);
    film.personBehindBall = chance.happens(0.25);
    film.stripedClothes = chance.happens(0.3);
    film.personWalks = chance.happens(0.3);
    film.heldFor = chance.happens(0.2) ? chance.between(1.5, 2.6) : chance.between(0.1, 1.2);
    if (!film.person || chance.happens(0.1)) {
        film.heldFor = 0;
    }
    if (film.slowMotion > 1) {
        film.heldFor = std::min(film.heldFor, 0.3);
    }
}

void chooseBall(MadeUpFilm& film, Chance& chance) {
    constexpr QRgb white = 0xf0eee8;
    constexpr QRgb orange = 0xf58c28;
    constexpr QRgb yellowGreen = 0xcde146;
    const double kind = chance.between(0, 1);
    if (kind < 0.12) {
        film.ballRadius = 0.12;
        film.ballColour = QColor(205, 100, 45);
        film.markings = MadeUpFilm::Markings::Basketball;
    } else if (kind < 0.3) {
        film.ballColour = yellowGreen;
        film.markings = MadeUpFilm::Markings::Tennis;
    } else if (kind < 0.43) {
        // A white ball near a pale wall, which its two shadows stand out from more than it does.
        film.ballRadius = chance.oneOf({0.02, 0.021, 0.033});
        film.ballColour = white;
        film.wall = MadeUpFilm::Wall::Plain;
        film.wallColour = QColor(222, 219, 210);
        film.wallDistance = chance.between(0.3, 0.45);
        film.personBehindBall = false;
        film.lamps = 2;
        film.lampRadius = chance.between(0.06, 0.14);
        film.shadowDarkness = chance.between(0.2, 0.32);
    } else {
        film.ballRadius = chance.oneOf({0.011, 0.013, 0.016, 0.02, 0.02, 0.028, 0.04, 0.08});
        film.ballColour = chance.oneOf<QRgb>(
            {white, orange, yellowGreen, 0x242426, 0xcc2c28, 0x2c58c4, 0x8c8c90});
    }
}

void chooseDrop(MadeUpFilm& film, Chance& chance) {
    film.restitution = std::round(chance.between(500, 920)) / 1000;
    film.dropHeight = chance.between(0.8, 1.6);
    const double start = film.dropHeight + film.ballRadius;
    film.viewTop =
        start + (chance.happens(0.25) ? chance.between(-0.2, 0.02) : chance.between(0.15, 0.8));
    film.viewBottom = -chance.between(0.12, 0.45);
    if (film.ballRadius < 0.017 && chance.happens(0.7)) {
        // A tiny ball, filmed from across the room.
        film.viewTop = chance.between(2.4, 3);
        film.viewBottom = -chance.between(0.5, 0.9);
    }
    // The ball is at least 4 pixels wide.
    film.ballRadius = std::max(film.ballRadius, 2 * film.metresPerPixel());

    const double halfWidth = film.metresPerPixel() * film.size.width() / 2;
    const double away = film.personOnLeft ? 1 : -1;
    film.startX = away * halfWidth * chance.between(-0.2, 0.35);
    film.sidewaysSpeed = away * halfWidth * chance.between(-0.12, 0.14);
    film.depthSpeed = chance.between(-0.025, 0.05);
    film.bounceScatter = chance.between(0.005, 0.05);
    film.seconds = std::max(chance.between(3, 5), film.heldFor + 2.6);
    if (film.slowMotion > 1) {
        film.seconds = 3;
    } else if (film.frameRate <= 30 && chance.happens(0.12)) {
        film.seconds += 3;
    }
}

void choosePendulum(MadeUpFilm& film, Chance& chance) {
    film.ballRadius = std::min(film.ballRadius, 0.04);
    film.pendulumLength = chance.between(0.45, 1.1);
    film.pendulumAngle = (film.personOnLeft ? -1 : 1) * chance.between(8, 22);
    film.pendulumDamping = chance.between(0.005, 0.06);
    film.viewTop = bobHeight + film.pendulumLength + chance.between(0.15, 0.4);
    film.viewBottom = chance.between(-0.15, 0.4);
    film.startX = chance.within(0.04);
}

void chooseCarts(MadeUpFilm& film, Chance& chance) {
    const double halfHeight = chance.between(0.5, 0.65);
    film.viewTop = cartHeight + halfHeight;
    film.viewBottom = cartHeight - halfHeight;
    for (MadeUpFilm::Cart& cart : film.carts) {
        cart.mass = chance.oneOf({0.25, 0.5, 0.5, 0.75, 1.0});
        cart.colour = chance.oneOf<QRgb>({0xc82823, 0x2350be, 0x2c2c30, 0x2e8c50, 0xa0a2a6});
    }
    if (film.subject == Subject::Cart) {
        const double direction = film.personOnLeft ? 1 : -1;
        const double duration = film.seconds - film.heldFor;
        const double pushed = chance.between(0, 1.4);
        film.startX = -0.7 * direction;
        film.carts[0].velocity = direction * 1.4 * pushed / duration;
        film.cartAcceleration = direction * 2.8 * (1 - pushed) / (duration * duration);
        return;
    }
    film.heldFor = 0;
    film.seconds = chance.between(2.5, 3.2);
    film.startX = chance.within(0.08);
    film.restitution = std::round(chance.between(100, 950)) / 1000;
    film.carts[0].velocity = chance.between(0.25, 0.4);
    film.carts[1].velocity = chance.happens(0.5) ? 0 : chance.between(-0.3, -0.1);
    if (chance.happens(0.4)) {
        film.carts[1].colour = film.carts[0].colour;
    }
}

} // namespace
} // namespace impulselab::test::made_up

namespace impulselab::test {

MadeUpFilm MadeUpFilm::varied(unsigned seed, Subject subject) {
    using namespace made_up;
    MadeUpFilm film;
    film.seed = seed;
    film.subject = subject;
    Chance chance(seed, Purpose::Flaws);
    chooseFile(film, chance);
    chooseCamera(film, chance);
    chooseRoom(film, chance);
    choosePerson(film, chance);
    chooseBall(film, chance);
    chooseDrop(film, chance);
    const bool carts = subject == Subject::Cart || subject == Subject::TwoCarts;
    if (carts) {
        chooseCarts(film, chance);
    } else if (subject == Subject::Pendulum) {
        choosePendulum(film, chance);
    }
    if (carts || film.personBehindBall) {
        film.wallDistance = std::max(film.wallDistance, 0.7);
    }
    return film;
}

} // namespace impulselab::test
