// The last stage. Its margins leave room for an engine with fixed steps and a centimetre of slop.

#include "workshop/stages/film.h"

namespace impulselab::workshop {
namespace {

using FilmPointer = std::shared_ptr<const FilmCase>;

constexpr double earthsGravity = 9.81;
constexpr double restingMargin = 0.02;
constexpr double oneDegree = std::numbers::pi / 180;

// In every scene but the pucks', these are the floor and the body to watch.
constexpr BodyId ground = 0;
constexpr BodyId subject = 1;

constexpr Slips staticFalls = 1;
constexpr Slips movesFirst = 2;
constexpr Slips neverTurns = 4;
constexpr Slips spinInDegrees = 8;
constexpr Slips neverBounces = 16;
constexpr Slips noFriction = 32;
constexpr Slips noCorrection = 64;
constexpr Slips neverMoves = 128;

/// All bodies get the same restitution and friction, so the larger, the smaller or any mean of a
/// pair's will do.
Scene onGround(std::vector<BodySpec> bodies, double restitution, double friction,
               double slopeDegrees = 0) {
    const Transform slope = Transform::of({{}, slopeDegrees * oneDegree});
    bodies.insert(bodies.begin(), boxAt({0, -0.5}, 14, 1));
    bodies.front().type = BodyType::Static;
    bodies.front().name = "floor";
    for (BodySpec& body : bodies) {
        body.position = rounded(slope.toWorld(body.position), 6);
        body.angleDegrees += slopeDegrees;
        body.restitution = restitution;
        body.friction = friction;
    }
    Scene scene = stillScene(bodies);
    scene.world = {};
    return scene;
}

Vec2 travelOf(const Film& film, BodyId body) {
    return film.last(body).pose.position - film.first(body).pose.position;
}

bool isStill(const Film& film, BodyId body) {
    return isNear(travelOf(film, body), {}) && isNear(film.last(body).velocity.linear, {});
}

QString faultUnlessResting(const Film& film, BodyId body, double height,
                           double margin = restingMargin) {
    if (const double y = film.last(body).pose.position.y; std::abs(y - height) > margin) {
        return Text::tr("It should end at rest with its centre %1 up, but yours ends at %2.")
            .arg(spoken(height, "m"), spoken(y, "m"));
    }
    const double wobble = 2 * length(film.range(body, film.steps() * 7 / 8).extent());
    return wobble <= margin / 4 ? QString()
                                : Text::tr("It should come to rest, but at the end yours is still "
                                           "moving about by %1.")
                                      .arg(spoken(wobble, "m"));
}

FilmPointer freeFlight(Dice& dice) {
    BodySpec box = boxAt({-2, 2}, 1, 0.5);
    box.velocity = {dice.between(3, 4), dice.between(4.5, 5.5)};
    box.angularVelocity = dice.eitherSign(1.5, 2.5);
    const Scene scene = onGround({box}, 0, 0.5);

    // After 1 s. Semi-implicit Euler ends `lag` lower, and explicit Euler that much higher.
    const Vec2 exact = box.velocity + scene.world.gravity / 2;
    const Vec2 lag = scene.world.dt / 2 * scene.world.gravity;
    const double turn = box.angularVelocity;
    const auto fliesAndTurnsBy = [=](double angle) {
        return [=](const Film& film) {
            return isBetween(travelOf(film, subject), exact, exact + lag) &&
                   isNear(std::remainder(film.last(subject).pose.angle - angle, 360 * oneDegree),
                          0);
        };
    };
    const auto fault = [=](const Film& film) {
        if (!isStill(film, ground)) {
            return Text::tr("The floor is static, but yours moves by %1, and ends at %2.")
                .arg(spoken(travelOf(film, ground), "m"),
                     spoken(film.last(ground).velocity.linear, "m/s"));
        }
        if (!isBetween(travelOf(film, subject), exact, exact + lag)) {
            return yoursAndOurs(Text::tr("The box's flight"), spoken(travelOf(film, subject), "m"),
                                spoken(exact, "m"));
        }
        return fliesAndTurnsBy(turn)(film)
                   ? QString()
                   : yoursAndOurs(Text::tr("The box's turn"),
                                  spoken(film.last(subject).pose.angle, "rad"),
                                  spoken(turn, "rad"));
    };
    return std::make_shared<FilmCase>(
        Text::tr("A spinning box flies freely"), scene,
        FilmCase::Behaviour{
            1,
            "solver#now-write-it",
            fault,
            {{staticFalls,
              [=](const Film& film) {
                  return isNear(film.last(ground).velocity.linear, scene.world.gravity);
              }},
             {neverMoves, [](const Film& film) { return isNear(travelOf(film, subject), {}); }},
             {movesFirst,
              [=](const Film& film) { return isNear(travelOf(film, subject), exact - lag); }},
             {neverTurns, fliesAndTurnsBy(0)},
             {spinInDegrees, fliesAndTurnsBy(turn * oneDegree)}}});
}

FilmPointer restingBox(Dice& dice) {
    const BodySpec box = boxAt({dice.between(-1, 1), 0.3}, dice.between(0.8, 1.4), 0.6);
    BodySpec post = boxAt({box.position.x + 1, 0.2}, 0.2, 1.2);
    post.type = BodyType::Static;
    return std::make_shared<FilmCase>(
        Text::tr("A box rests beside a post that is set in the floor"),
        onGround({box, post}, 0, 0.5),
        FilmCase::Behaviour{2, "stacks#clamp-the-total", [](const Film& film) {
                                return faultUnlessResting(film, subject, 0.3);
                            }});
}

FilmPointer bouncingBall(Dice& dice) {
    constexpr double radius = 0.3;
    const double drop = dice.between(2, 3);
    const double e = dice.between(0.6, 0.8);
    Scene scene = onGround({circleAt({0, drop + radius}, radius)}, e, 0);
    scene.world.dt = 1.0 / 120;
    const double fall = std::sqrt(2 * drop / earthsGravity);
    const auto peakOf = [step = static_cast<int>(fall / scene.world.dt) + 2](const Film& film) {
        return film.range(subject, step).max.y - radius;
    };
    const double margin = 2 * earthsGravity * fall * scene.world.dt; // Two steps' travel.
    const auto fault = [=](const Film& film) {
        return std::abs(peakOf(film) - e * e * drop) <= margin
                   ? QString()
                   : Text::tr(
                         "Dropped %1 with e = %2, it should rise to e²h = %3. Yours rises to %4.")
                         .arg(spoken(drop, "m"), spoken(e), spoken(e * e * drop, "m"),
                              spoken(peakOf(film), "m"));
    };
    return std::make_shared<FilmCase>(
        Text::tr("A ball bounces to e²h"), scene,
        FilmCase::Behaviour{
            2, "solver#resting", fault, {{neverBounces, [=](const Film& film) {
                                              return std::abs(film.last(subject).pose.position.y -
                                                              radius) < margin &&
                                                     peakOf(film) < restingMargin;
                                          }}}});
}

FilmPointer twoPucks(Dice& dice) {
    BodySpec a = circleAt({-2, 0}, 0.5);
    BodySpec b = circleAt({0, 0}, 0.6);
    a.velocity.x = dice.between(3, 4);
    b.mass = dice.between(2, 4);
    const double e = a.restitution = b.restitution = dice.between(0.5, 0.9);
    Scene scene = impactScene({a, b});
    const double j = laws::bounceImpulse(a.velocity.x, e, a.mass * b.mass / (a.mass + b.mass));
    const std::array expected{Vec2{a.velocity.x - j / a.mass, 0}, Vec2{j / b.mass, 0}};
    const auto fault = [=](const Film& film) {
        for (const BodyId puck : {0, 1}) {
            if (const Vec2 velocity = film.last(puck).velocity.linear;
                length(velocity - expected.at(puck)) > 0.02 * a.velocity.x) {
                return yoursAndOurs(Text::tr("The final velocity of %1").arg(puck == 0 ? "a" : "b"),
                                    spoken(velocity, "m/s"), spoken(expected.at(puck), "m/s"));
            }
        }
        return QString();
    };
    return std::make_shared<FilmCase>(Text::tr("Two pucks collide"), scene,
                                      FilmCase::Behaviour{1, "impulse#how-big-a-push", fault});
}

FilmPointer settlingBall(Dice& dice) {
    return std::make_shared<FilmCase>(
        Text::tr("A bouncing ball comes to rest"),
        onGround({circleAt({0, dice.between(1, 1.5)}, 0.3)}, 0.6, 0.5),
        FilmCase::Behaviour{4, "solver#resting", [](const Film& film) {
                                return faultUnlessResting(film, subject, 0.3);
                            }});
}

FilmPointer flatDrop(Dice& dice) {
    const auto fault = [](const Film& film) {
        double most = 0;
        for (int step = 0; step <= film.steps(); ++step) {
            most = std::max(
                most, std::abs(std::remainder(film.at(step, subject).pose.angle / oneDegree, 360)));
        }
        return most <= 3 ? faultUnlessResting(film, subject, 0.3)
                         : Text::tr("Both corners land together, so it should not turn. Yours "
                                    "turns by %1.")
                               .arg(spoken(most, "°"));
    };
    return std::make_shared<FilmCase>(
        Text::tr("A box that is dropped flat stays flat"),
        onGround({boxAt({0, dice.between(1.2, 1.6)}, 1, 0.6)}, 0.4, 0.5),
        FilmCase::Behaviour{2.5, "solver#two-points", fault});
}

FilmPointer tiltedDrop(Dice& dice) {
    const BodySpec box = boxAt({0, 1.2}, 0.8, 0.8, std::round(dice.eitherSign(15, 30)));
    return std::make_shared<FilmCase>(
        Text::tr("A tilted box falls onto a side"), onGround({box}, 0, 0.5),
        FilmCase::Behaviour{3, "solver#two-points", [](const Film& film) {
                                return faultUnlessResting(film, subject, 0.4);
                            }});
}

/// `grip` is the friction, as a share of what it takes to hold the box.
FilmPointer boxOnSlope(const QString& title, double degrees, double grip, double seconds) {
    const double angle = degrees * oneDegree;
    const double friction = rounded(grip * std::tan(angle));
    const Scene scene = onGround({boxAt({grip < 1 ? 3.0 : 0, 0.25}, 1, 0.5)}, 0, friction, degrees);
    const auto slideWith = [=](double mu, double time) {
        return std::max(0.0, std::sin(angle) - mu * std::cos(angle)) * earthsGravity * time * time /
               2;
    };
    const auto slideAt = [=](const Film& film, int step) {
        return -dot(film.at(step, subject).pose.position - film.first(subject).pose.position,
                    Mat22::rotation(angle).column1);
    };
    const auto agrees = [=](const Film& film, double mu, int step) {
        const double expected = slideWith(mu, film.timeAt(step));
        return std::abs(slideAt(film, step) - expected) <= restingMargin + 0.06 * expected;
    };
    const auto fault = [=](const Film& film) {
        return agrees(film, friction, film.steps())
                   ? QString()
                   : Text::tr("On %1 with μ = %2, it should slide %3 in %4. Yours slides %5.")
                         .arg(spoken(degrees, "°"), spoken(friction),
                              spoken(slideWith(friction, seconds), "m"), spoken(seconds, "s"),
                              spoken(slideAt(film, film.steps()), "m"));
    };
    return std::make_shared<FilmCase>(
        title, scene,
        FilmCase::Behaviour{seconds,
                            "solver#accumulated-friction",
                            fault,
                            {{noFriction, [=](const Film& film) {
                                  const Vec2 travel = film.at(60, subject).pose.position -
                                                      film.first(subject).pose.position;
                                  return isStill(film, ground) && agrees(film, 0, 60) &&
                                         std::abs(cross(Mat22::rotation(angle).column1, travel)) <
                                             restingMargin;
                              }}}});
}

FilmPointer skidToRoll(Dice& dice) {
    BodySpec ball = circleAt({-3, 0.4}, 0.4);
    const double speed = ball.velocity.x = dice.between(3, 4.5);
    const auto fault = [speed](const Film& film) {
        const double rolling = film.last(subject).velocity.linear.x;
        return std::abs(rolling / speed - 2.0 / 3) <= 0.02
                   ? QString()
                   : Text::tr("A disc that skids at %1 should roll on at two thirds of that, %2. "
                              "Yours ends at %3.")
                         .arg(spoken(speed, "m/s"), spoken(2 * speed / 3, "m/s"),
                              spoken(rolling, "m/s"));
    };
    return std::make_shared<FilmCase>(
        Text::tr("A disc skids, and then rolls"), onGround({ball}, 0, 0.3),
        FilmCase::Behaviour{1.5, "friction#from-skid-to-roll", fault});
}

FilmPointer sunkBox(Dice& dice) {
    const double depth = dice.between(0.07, 0.1);
    const auto fault = [depth](const Film& film) {
        const double jump = film.range(subject).max.y - 0.3;
        return jump <= depth ? faultUnlessResting(film, subject, 0.3)
                             : Text::tr("It should be lifted out gently, but yours is thrown %1 "
                                        "into the air.")
                                   .arg(spoken(jump, "m"));
    };
    return std::make_shared<FilmCase>(
        Text::tr("A sunk box is lifted out"), onGround({boxAt({0, 0.3 - depth}, 1, 0.6)}, 0, 0.5),
        FilmCase::Behaviour{
            2, "solver#slop", fault, {{noCorrection, [](const Film& film) {
                                           return isNear(2 * film.range(subject).extent(), {});
                                       }}}});
}

FilmPointer standingStack(Dice& dice) {
    constexpr int count = 5;
    std::vector<BodySpec> boxes(count);
    for (int i = 0; i < count; ++i) {
        boxes[i] = boxAt({dice.between(-0.08, 0.08), 0.3 + 0.6 * i}, 1, 0.6);
    }
    const auto fault = [](const Film& film) {
        const double drift = std::abs(travelOf(film, count).x);
        return drift <= 0.05
                   ? faultUnlessResting(film, count, film.first(count).pose.position.y, 0.08)
                   : Text::tr("The stack should stand, but your top box moves %1 sideways.")
                         .arg(spoken(drift, "m"));
    };
    return std::make_shared<FilmCase>(Text::tr("A stack of five stands"), onGround(boxes, 0, 0.5),
                                      FilmCase::Behaviour{5, "solver#matching-contacts", fault});
}

Cases stepCases(Dice& dice) {
    return {freeFlight(dice),
            restingBox(dice),
            sunkBox(dice),
            bouncingBall(dice),
            twoPucks(dice),
            settlingBall(dice),
            flatDrop(dice),
            tiltedDrop(dice),
            boxOnSlope(Text::tr("A box holds on a slope"), 18 + dice.below(8), 1.3, 4),
            boxOnSlope(Text::tr("A box slides down a steep slope"), 30 + dice.below(8), 0.5, 1.5),
            skidToRoll(dice),
            standingStack(dice)};
}

} // namespace

Stage stepStage() {
    return {
        "step",
        Text::lasting("A whole step"),
        Text::lasting("Put it all together. Your engine runs whole scenes, and is judged by how "
                      "they behave."),
        "solver#now-write-it",
        Phase::Bounds,
        stepCases,
        {{staticFalls, "static-falls",
          Text::lasting("Gravity is added to static bodies too, but they must keep still."),
          "impulse#static-bodies"},
         {neverMoves, "never-moves",
          Text::lasting("Nothing moves: the box stays where it starts. If you do move it, are you "
                        "moving a copy?"),
          "solver#now-write-it"},
         {movesFirst, "moves-first",
          Text::lasting("Bodies move before gravity is added, which gains energy in every step."),
          "gravity#swap-the-two-lines"},
         {neverTurns, "never-turns",
          Text::lasting(
              "Bodies never turn: add spin × dt to the angle, as you add velocity × dt to "
              "the position."),
          "solver#now-write-it"},
         {spinInDegrees, "spin-in-degrees",
          Text::lasting("The spin, in radians a second, is added to an angle in degrees."),
          "spin#two-motions-in-one"},
         {neverBounces, "never-bounces",
          Text::lasting("Nothing bounces: the ball is stopped dead, as if e were 0."),
          "solver#resting"},
         {noFriction, "no-friction",
          Text::lasting("Friction does nothing: the box slides as it would on ice."),
          "solver#accumulated-friction"},
         {noCorrection, "no-correction",
          Text::lasting("Overlap is never pushed out: the sunk box stays just where it is."),
          "solver#slop"}}};
}

} // namespace impulselab::workshop
