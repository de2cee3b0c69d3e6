#pragma once

#include "engine/math/vec2.h"

#include <QColor>
#include <QSize>
#include <QString>

#include <array>
#include <cstdint>
#include <vector>

namespace impulselab::test {

/// A phone's film of an experiment in a classroom, in which the true motion is known. The defaults
/// give a small film of a dropped ball with mild flaws. Members are in metres, real seconds and
/// degrees. The things move in a plane that faces the camera: x is measured to the right from the
/// middle of the picture, and heights from the floor.
struct MadeUpFilm {
    enum class Subject : std::uint8_t { DroppedBall, Cart, Pendulum, TwoCarts, NoBall };
    enum class Wall : std::uint8_t { Plain, Cluttered, Bricks };
    enum class Floor : std::uint8_t { Plain, Tiled, Wooden };
    enum class Markings : std::uint8_t { None, Tennis, Basketball };
    enum class Codec : std::uint8_t { H264, Hevc, Vp8, Vp9 };

    struct Cart {
        double mass = 0.5;
        double velocity = 0;
        QColor colour;
    };

    static constexpr double gravity = 9.81;

    Subject subject = Subject::DroppedBall;
    unsigned seed = 1; ///< Chooses the details: the clutter, the clothes, the shake and the noise.
    double seconds = 3;
    double heldFor = 0.3;     ///< Two carts are never held.
    double restitution = 0.8; ///< Between the ball and the floor, or between the two carts.
    double startX = 0;        ///< Of the ball, the single cart, the pivot or the collision.

    // The ball, which is also the pendulum's bob.
    double ballRadius = 0.033;
    QColor ballColour{240, 125, 30};
    Markings markings = Markings::None;
    double dropHeight = 1.2;     ///< Of the ball's lowest point.
    double sidewaysSpeed = 0.04; ///< At the release.
    double depthSpeed = 0;       ///< Towards the camera.
    double bounceScatter = 0.01; ///< The most that a bounce changes the sideways speed.

    double pendulumLength = 0.8;
    double pendulumAngle = 15;     ///< At the release. A positive angle is to the right.
    double pendulumDamping = 0.02; ///< The amplitude falls as exp(-damping t).

    /// The left cart, then the right one. They collide halfway through the film, so the left one
    /// must have the greater velocity. A single cart is the first.
    std::array<Cart, 2> carts{{{0.5, 0.25, {200, 40, 35}}, {0.5, 0, {35, 80, 190}}}};
    double cartAcceleration = 0; ///< Of a single cart.

    // The room.
    Wall wall = Wall::Plain;
    QColor wallColour{214, 210, 198};
    double wallDistance = 0.8; ///< Behind the plane of the motion.
    Floor floor = Floor::Tiled;
    QColor floorColour{92, 88, 86};
    double floorShine = 0; ///< The share of the light that the floor reflects, up to about 0.3.
    bool skirtingBoard = true;
    bool metreRule = false;
    int lamps = 2;               ///< Each casts a shadow.
    double shadowDarkness = 0.1; ///< The share of the brightness that one shadow takes away.
    double lampRadius = 0.12;    ///< A larger lamp casts a softer shadow.

    // The person.
    bool person = true;
    bool personOnLeft = true;
    bool personBehindBall = false; ///< This needs a wallDistance of 0.7 m or more.
    bool stripedClothes = false;
    bool personWalks = false;

    // The camera.
    QSize size{360, 640};     ///< Of the upright picture. Both sides must be even.
    double viewTop = 1.65;    ///< The height of the picture's top edge, in the plane of the motion.
    double viewBottom = -0.2; ///< The same for its bottom edge.
    double tilt = 0;          ///< Downwards.
    double roll = 0;
    double shake = 0.1;        ///< The typical turn of the camera. Tremor is a small part of it.
    double cameraSway = 0.002; ///< The typical shift of the camera, which causes parallax.
    double exposureTime = 1.0 / 120; ///< It is cut to the time between frames.
    double exposureChange = 0.03;    ///< As a share of the brightness.
    double flicker = 0;              ///< Of the lamps, at 100 Hz, as a share of the brightness.
    double noise = 1.5;              ///< The standard deviation, in levels out of 255.

    // The file.
    double frameRate = 30;     ///< As the file plays.
    double slowMotion = 1;     ///< The file plays this many times more slowly than real life.
    bool variableRate = false; ///< An AVI cannot hold a variable rate or dropped frames.
    double droppedFrames = 0;  ///< As a share of all the frames.
    int quarterTurns = 0;      ///< The clockwise turns that the rotation flag asks for.
    Codec codec = Codec::H264; ///< H.264 in an AVI has B-frames.
    int compression = 23;      ///< x264's constant rate factor: 20 is a phone's, and 34 is heavy.
    int bitRate = 0;           ///< In bits a second. If it is given, it replaces `compression`.
    QString suffix = "mp4";    ///< A container that suits the codec, for naming the file.

    /// A dropped ball, or another subject, with flaws that the seed chooses.
    static MadeUpFilm varied(unsigned seed, Subject subject = Subject::DroppedBall);

    /// The subject and the flaws, on one line.
    QString description() const;

    /// Runs `ffmpeg`, and throws std::runtime_error if that fails. The path's suffix chooses the
    /// container.
    void write(const QString& path) const;

    /// The time of each frame as the file plays, from 0. It is the middle of the frame's exposure.
    std::vector<double> frameTimes() const;

    /// The centre of each moving thing at a time as the file plays, with the shake. It is in pixels
    /// from the bottom left corner of the upright picture, with y up, and may be outside it.
    std::vector<Vec2> positionsAt(double time) const;

    /// The two ends of the metre rule, in the same pixels.
    std::array<Vec2, 2> metreRuleAt(double time) const;

    /// In the plane of the motion, at the middle of the picture. Tilt makes it differ elsewhere.
    double metresPerPixel() const;

    /// The velocities of the two carts after they collide.
    std::array<double, 2> velocitiesAfterCollision() const;
};

} // namespace impulselab::test
