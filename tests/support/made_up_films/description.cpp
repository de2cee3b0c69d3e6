#include "tests/support/made_up_films/made_up_film.h"

#include <QStringList>

#include <algorithm>

namespace impulselab::test {
namespace {

QString roundedForDescription(double value) {
    return QString::number(value, 'g', 3);
}

/// Puts numbers into a phrase, in the places of %1, %2 and so on.
QString withNumbers(QString phrase, std::initializer_list<double> numbers) {
    for (const double number : numbers) {
        phrase = phrase.arg(roundedForDescription(number));
    }
    return phrase;
}

QString describeSubject(const MadeUpFilm& film) {
    const auto& [left, right] = film.carts;
    const QString ball = film.ballColour.name() +
                         withNumbers(" %1 px wide", {2 * film.ballRadius / film.metresPerPixel()});
    switch (film.subject) {
    case MadeUpFilm::Subject::DroppedBall: {
        const std::array kinds{"ball ", "tennis ball ", "basketball "};
        const bool atEdge = film.dropHeight + 2 * film.ballRadius > film.viewTop;
        return kinds.at(static_cast<std::size_t>(film.markings)) + ball +
               withNumbers(", dropped from %1 m", {film.dropHeight}) +
               (atEdge ? " at or above the edge" : "");
    }
    case MadeUpFilm::Subject::Cart:
        return withNumbers("cart at %1 m/s and %2 m/s^2", {left.velocity, film.cartAcceleration});
    case MadeUpFilm::Subject::Pendulum:
        return withNumbers("pendulum of %1 m from %2 degrees, bob ",
                           {film.pendulumLength, film.pendulumAngle}) +
               ball;
    case MadeUpFilm::Subject::TwoCarts: {
        const std::array after = film.velocitiesAfterCollision();
        return withNumbers(
                   "carts of %1 and %2 kg, at %3 and %4 m/s and then %5 and %6 m/s",
                   {left.mass, right.mass, left.velocity, right.velocity, after[0], after[1]}) +
               (left.colour == right.colour ? ", of one colour" : "");
    }
    case MadeUpFilm::Subject::NoBall:
        break;
    }
    return "no ball";
}

} // namespace

QString MadeUpFilm::description() const {
    const std::array codecs{"H.264", "HEVC", "VP8", "VP9"};
    const std::array walls{"plain wall", "cluttered wall", "brick wall"};
    const std::array floors{" plain floor", " tiled floor", " wooden floor"};
    QStringList parts{describeSubject(*this)};
    const auto add = [&](bool present, const QString& phrase,
                         std::initializer_list<double> numbers = {}) {
        if (present) {
            parts << withNumbers(phrase, numbers);
        }
    };
    add(heldFor > 0, "held %1 s", {heldFor});
    parts << QString("%1x%2 %3 %4")
                 .arg(size.width())
                 .arg(size.height())
                 .arg(codecs.at(static_cast<std::size_t>(codec)), suffix);
    add(true, "%1 s at %2 fps, %3 mm/px", {seconds, frameRate, 1000 * metresPerPixel()});
    add(slowMotion != 1, "slow motion from %1 fps", {frameRate * slowMotion});
    add(variableRate, "variable rate");
    add(droppedFrames > 0, "dropped frames");
    add(quarterTurns != 0, "rotation flag %1", {90.0 * quarterTurns});
    add(compression > 28, "heavy compression");
    add(true, "exposure %1 ms, noise %2",
        {1000 * std::min(exposureTime, 1 / (frameRate * slowMotion)), noise});
    add(tilt != 0 || roll != 0, "tilt %1, roll %2", {tilt, roll});
    add(shake > 0, "shake %1", {shake});
    add(exposureChange > 0, "exposure change %1", {exposureChange});
    add(flicker > 0, "flicker");
    parts << walls.at(static_cast<std::size_t>(wall));
    parts << QString(floorColour.lightness() < 128 ? "dark" : "light") +
                 floors.at(static_cast<std::size_t>(floor));
    add(floorShine > 0, "reflections");
    add(lamps > 0, "shadows %1 x %2", {1.0 * lamps, shadowDarkness});
    add(metreRule, "metre rule");
    add(!person, "no person");
    add(person && personBehindBall, "person behind");
    add(person && stripedClothes, "stripes");
    add(person && personWalks, "person walks");
    return parts.join(", ");
}

} // namespace impulselab::test
