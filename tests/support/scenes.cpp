#include "tests/support/scenes.h"

#include <numbers>

namespace impulselab::test {

ShapeSpec Dice::shape(double radius) {
    const double kind = between(0, 3);
    if (kind < 1) {
        return circle(between(0.4, 1) * radius);
    }
    const double width = between(0.4, 1.4) * radius;
    return kind < 2 ? box(width, between(0.4, 1.4) * radius)
                    : regular(static_cast<int>(between(3, 9)), radius);
}

ShapeSpec point() {
    return {ShapeKind::Point};
}
ShapeSpec circle(double radius) {
    return {ShapeKind::Circle, radius};
}
ShapeSpec box(double width, double height) {
    return {.kind = ShapeKind::Box, .width = width, .height = height};
}

ShapeSpec regular(int sides, double radius) {
    ShapeSpec shape{ShapeKind::Polygon};
    for (int i = 0; i < sides; ++i) {
        shape.vertices.push_back(radius *
                                 Mat22::rotation(2 * std::numbers::pi * i / sides).column1);
    }
    return shape;
}

BodySpec moving(const ShapeSpec& shape, Vec2 position, Vec2 velocity, double restitution,
                double friction, double mass) {
    return {.shape = shape,
            .position = position,
            .velocity = velocity,
            .mass = mass,
            .restitution = restitution,
            .friction = friction};
}

BodySpec fixed(const ShapeSpec& shape, Vec2 position, double friction) {
    return {.shape = shape, .position = position, .type = BodyType::Static, .friction = friction};
}

BodySpec ground(double friction, double scale) {
    return fixed(box(200 * scale, scale), {0, -scale / 2}, friction);
}

Scene sceneOf(std::vector<BodySpec> bodies, Vec2 gravity) {
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        bodies[i].name = std::string("b").append(std::to_string(i));
    }
    return {.world = {gravity}, .bodies = std::move(bodies)};
}

Scene crowd(unsigned seed, int side, double restitution, double friction, Vec2 gravity) {
    Dice dice(seed);
    std::vector<BodySpec> bodies;
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            BodySpec& body = bodies.emplace_back(
                moving(dice.shape(0.4), {column + 1.0, row + 1.0}, {}, restitution, friction));
            body.velocity = dice.within(3);
            body.mass = dice.between(0.5, 3);
            body.angleDegrees = dice.between(0, 360);
        }
    }
    Scene scene = sceneOf(bodies, gravity);
    scene.world.walls = Walls{{{0, 0}, {side + 1.0, side + 1.0}}, 0, friction};
    return scene;
}

Scene everything() {
    Scene scene =
        sceneOf({moving(box(1, 1), {1, 0.5}, {}, 0, 0.5), moving(box(1, 1), {2, 1.5}, {}, 0, 0.5),
                 moving(regular(5, 0.5), {4, 0.3}, {1, 0}, 0.5, 0.5),
                 moving(point(), {6, 0.5}, {1, 0}, 0.5), moving(circle(0.3), {7, 4}),
                 moving(circle(0.3), {5, 4}, {3, 1}), moving(box(1, 0.2), {2.5, 5}),
                 moving(circle(0.3), {7, 1}, {-2, 0}, 0.8, 0.4),
                 moving(circle(0.2), {5.5, 1}, {}, 0.8, 0.4)});
    scene.world.walls = Walls{{{0, 0}, {8, 8}}, 0, 0.5, 0.8};
    scene.world.quadtreeCapacity = 2;
    scene.bodies[4].drag = 0.5;
    scene.joints = {{JointKind::Spring, "b4", "", {}, Vec2{7, 6}, 20, 0.5},
                    {JointKind::Rod, "b5", "", {}, Vec2{4, 5}},
                    {JointKind::Hinge, "b6", "", Vec2{2, 5}}};
    scene.explosions = {{{3, 2}, 3, 2, 0.2}};
    return scene;
}

void runFor(World& world, double seconds) {
    for (auto steps = std::llround(seconds / world.state().settings.dt); steps > 0; --steps) {
        world.step();
    }
}

World after(double seconds, const Scene& scene) {
    World world = makeWorld(scene);
    runFor(world, seconds);
    return world;
}

double booksOf(const WorldState& world) {
    return world.energy() + world.ledger.lost() - world.ledger.workIn - world.ledger.numerical();
}

bool identical(const WorldState& a, const WorldState& b) {
    const auto same = [](const Body& one, const Body& other) {
        return one.pose == other.pose && one.velocity == other.velocity;
    };
    return std::ranges::equal(a.bodies, b.bodies, same) && a.ledger == b.ledger && a.time == b.time;
}

} // namespace impulselab::test
