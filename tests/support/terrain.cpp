#include "tests/support/terrain.h"

#include <numbers>

namespace impulselab::test {
namespace {

constexpr double degrees = 180 / std::numbers::pi;

/// Lays each piece where the last one ended, with the solid on the right of its heading.
struct TrackLayer {
    Vec2 end;
    double heading;
    std::vector<BodySpec> pieces{};

    Vec2 forward() const { return Mat22::rotation(heading).column1; }
    Vec2 up() const { return perpendicular(forward()); }

    /// Below 1 it is a box, below 2 an outline, and otherwise a triangle with two sharp ends.
    void addStraight(double span, double thickness, double kind) {
        const double x = span / 2;
        const double y = thickness / 2;
        ShapeSpec shape = box(span, thickness);
        if (kind >= 2) {
            shape = {.kind = ShapeKind::Polygon, .vertices = {{-x, y}, {-x / 2, -y}, {x, y}}};
        } else if (kind >= 1) {
            shape = outline(
                {{-x, y}, {-x, -y}, {-x / 2, 0}, {0, -3 * y}, {x / 3, y / 2}, {x, -y}, {x, y}});
        }
        pieces.push_back(fixed(shape, end + x * forward() - y * up()));
        pieces.back().angleDegrees = heading * degrees;
        end += span * forward();
    }

    void addBend(double radius, double thickness, double newHeading) {
        const double sense = newHeading > heading ? 1 : -1;
        const Vec2 centre = end + sense * radius * up();
        const auto [low, high] = std::minmax(heading, newHeading);
        pieces.push_back(fixed(arc(sense > 0 ? radius : radius - thickness, thickness,
                                   low * degrees - 90 * sense, high * degrees - 90 * sense),
                               centre));
        heading = newHeading;
        end = centre - sense * radius * up();
    }
};

ShapeSpec randomOutline(Dice& dice) {
    const double kind = dice.between(0, 4);
    const double wall = dice.between(0.06, 0.12);
    if (kind < 1) {
        const int tips = static_cast<int>(dice.between(3, 8));
        return star(tips, dice.between(0.08, 0.15), 0.3);
    }
    if (kind < 2) {
        return outline({{-0.2, -0.2},
                        {0.2, -0.2},
                        {0.2, wall - 0.2},
                        {wall - 0.2, wall - 0.2},
                        {wall - 0.2, 0.2},
                        {-0.2, 0.2}});
    }
    if (kind < 3) {
        return outline({{-0.2, -0.2},
                        {0.2, -0.2},
                        {0.2, 0.2},
                        {0.2 - wall, 0.2},
                        {0.2 - wall, wall - 0.2},
                        {wall - 0.2, wall - 0.2},
                        {wall - 0.2, 0.2},
                        {-0.2, 0.2}});
    }
    ShapeSpec blob = star(5, 0.3, 0.3);
    for (Vec2& corner : blob.vertices) {
        corner = dice.between(0.3, 1) * corner;
    }
    return blob;
}

} // namespace

ShapeSpec outline(std::vector<Vec2> corners) {
    return {.kind = ShapeKind::Outline, .vertices = std::move(corners)};
}

ShapeSpec arc(double radius, double thickness, double fromDegrees, double toDegrees) {
    return {.kind = ShapeKind::Arc,
            .radius = radius,
            .thickness = thickness,
            .fromDegrees = fromDegrees,
            .toDegrees = toDegrees};
}

ShapeSpec star(int tips, double inner, double outer) {
    ShapeSpec shape = regular(2 * tips, 1);
    for (std::size_t i = 0; i < shape.vertices.size(); ++i) {
        shape.vertices[i] = (i % 2 == 0 ? inner : outer) * shape.vertices[i];
    }
    return outline(shape.vertices);
}

Scene randomTrack(unsigned seed, const ShapeSpec& rider) {
    Dice dice(seed);
    TrackLayer track{dice.within(3), -dice.between(0.5, 0.9)};
    const double height = rider.kind == ShapeKind::Box ? rider.height / 2 : rider.make().radius();
    BodySpec body = moving(rider, track.end + 0.3 * track.forward() + height * track.up());
    body.angleDegrees = track.heading * degrees;

    const auto thickness = [&] { return dice.between(0.03, 0.5); };
    const auto addStraight = [&](double span) {
        const double kind = dice.between(0, 3);
        track.addStraight(span, thickness(), kind);
    };
    // Over a hill the radius is long enough for the rider to stay on the track.
    const auto addBend = [&](double heading) {
        const double radius = heading > track.heading ? dice.between(1, 3) : dice.between(6, 9);
        track.addBend(radius, thickness(), heading);
    };
    addStraight(dice.between(1.3, 1.7));
    for (const double sense : {1, -1, 0}) {
        addBend(sense * dice.between(0.05, 0.2));
        for (int count = static_cast<int>(dice.between(0, 3)); count > 0; --count) {
            addStraight(dice.between(0.1, 0.6));
        }
    }
    addBend(0.9);
    addStraight(4);
    track.pieces.push_back(body);
    return sceneOf(track.pieces);
}

Scene heapOfOutlines(unsigned seed, int count, int columns) {
    Dice dice(seed);
    const double width = 0.7 * columns + 0.8;
    std::vector<BodySpec> bodies{ground(0.3), fixed(box(1, 100), {-0.5, 50}, 0.3),
                                 fixed(box(1, 100), {width + 0.5, 50}, 0.3)};
    for (int i = 0; i < count; ++i) {
        const auto [row, column] = std::div(i, columns);
        const Vec2 place{0.75 + 0.7 * column + dice.between(-0.04, 0.04), 0.4 + 0.65 * row};
        bodies.push_back(moving(randomOutline(dice), place, {}, 0, 0.3));
        bodies.back().angleDegrees = dice.between(0, 360);
    }
    return sceneOf(bodies);
}

Scene mirrored(Scene scene) {
    for (BodySpec& body : scene.bodies) {
        body.position.x *= -1;
        body.velocity.x *= -1;
        body.angleDegrees *= -1;
        body.angularVelocity *= -1;
        for (Vec2& corner : body.shape.vertices) {
            corner.x *= -1;
        }
        body.shape.fromDegrees =
            180 - std::exchange(body.shape.toDegrees, 180 - body.shape.fromDegrees);
    }
    return scene;
}

} // namespace impulselab::test
