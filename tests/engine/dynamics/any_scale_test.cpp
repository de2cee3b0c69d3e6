#include "tests/support/checks.h"
#include "tests/support/scenes.h"

#include <numbers>

using namespace impulselab;
using namespace impulselab::test;

namespace {

/// Runs a scene that is written in units of the bodies' size, at another size, step and tilt.
/// With gravity unchanged, times and speeds grow as the square root of the size.
class Scaled {
public:
    explicit Scaled(const Scene& scene) {
        QFETCH_GLOBAL(double, size);
        QFETCH_GLOBAL(double, dt);
        QFETCH_GLOBAL(double, tiltDegrees);
        size_ = size;
        turn_ = Mat22::rotation(tiltDegrees * std::numbers::pi / 180);
        Scene made = scene;
        made.world.dt = dt;
        made.world.gravity = turn_ * scene.world.gravity;
        for (BodySpec& body : made.bodies) {
            body.shape = {body.shape.kind, size * body.shape.radius, size * body.shape.width,
                          size * body.shape.height};
            body.position = size * (turn_ * body.position);
            body.velocity = std::sqrt(size) * (turn_ * body.velocity);
            body.angleDegrees += tiltDegrees;
            body.mass *= size * size;
        }
        world_ = makeWorld(made);
    }

    const WorldState& state() const { return world_.state(); }
    double time() const { return state().time / std::sqrt(size_); }
    Vec2 position(BodyId id) const {
        return turn_.transposed() * world_.body(id).pose.position / size_;
    }
    Vec2 velocity(BodyId id) const { return speedOf(world_.body(id).velocity); }
    Vec2 speedOf(const Velocity& velocity) const {
        return turn_.transposed() * velocity.linear / std::sqrt(size_);
    }
    double spin(BodyId id) const { return world_.body(id).velocity.angular * std::sqrt(size_); }

    /// Returns the impacts on the way.
    std::vector<Impact> runUntil(double end) {
        std::vector<Impact> impacts;
        while (time() < end) {
            world_.step();
            impacts.insert(impacts.end(), state().impacts.begin(), state().impacts.end());
        }
        return impacts;
    }

private:
    double size_ = 1;
    Mat22 turn_;
    World world_;
};

Scene onSlope(const ShapeSpec& shape, double height, double friction, double degrees) {
    const Vec2 gravity = Mat22::rotation(degrees * std::numbers::pi / 180) * Vec2{0, -g};
    return sceneOf({ground(friction), moving(shape, {0, height}, {}, 0, friction)}, gravity);
}

} // namespace

/// The textbook's answers must not depend on how big things are, on dt, or on which way is down.
class AnyScaleTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase_data() {
        QTest::addColumn<double>("size");
        QTest::addColumn<double>("dt");
        QTest::addColumn<double>("tiltDegrees");
        QTest::newRow("1 m") << 1.0 << 1.0 / 60 << 0.0;
        QTest::newRow("5 mm") << 0.005 << 1.0 / 60 << 0.0;
        QTest::newRow("50 m") << 50.0 << 1.0 / 60 << 0.0;
        QTest::newRow("short steps") << 1.0 << 0.002 << 0.0;
        QTest::newRow("long steps") << 1.0 << 0.1 << 0.0;
        QTest::newRow("tilted") << 1.0 << 1.0 / 60 << 37.0;
        QTest::newRow("5 mm, nearly upside down") << 0.005 << 0.01 << 200.0;
    }

    void bounceHeightsAreESquaredToTheN() {
        for (const ShapeSpec& shape : {circle(0.5), box(2, 1)}) {
            Scaled run(sceneOf({ground(), moving(shape, {0, 10.5}, {}, 0.8)}));
            const std::vector<Impact> impacts = run.runUntil(15);
            QVERIFY(impacts.size() > 5);
            for (int n = 1; n <= 5; ++n) {
                const double speed = run.speedOf(impacts[n - 1].afterB).y;
                VERIFY_NEAR(speed * speed / (2 * g), 10 * std::pow(0.8, 2 * n), 1e-6);
            }
            VERIFY_NEAR(run.position(1), (Vec2{0, 0.5}), 1e-2);
            VERIFY_NEAR(run.velocity(1), Vec2{}, 1e-6);
            VERIFY_NEAR(run.spin(1), 0.0, 1e-6);
        }
    }

    void anElasticBallNeverLosesHeight() {
        Scaled run(sceneOf({ground(), moving(circle(0.5), {0, 3.5}, {}, 1)}));
        QVERIFY(run.runUntil(60).size() >= 38);
        VERIFY_NEAR(run.position(1).y + lengthSquared(run.velocity(1)) / (2 * g), 3.5, 1e-9);
    }

    void slowCartsStillBounce() {
        Scaled run(sceneOf({ground(), moving(box(1, 0.5), {0, 0.25}, {0.05, 0}, 0.5),
                            moving(box(1, 0.5), {1.1, 0.25})}));
        run.runUntil(4);
        VERIFY_NEAR(run.velocity(1), (Vec2{0.0125, 0}), 1e-7);
        VERIFY_NEAR(run.velocity(2), (Vec2{0.0375, 0}), 1e-7);
    }

    void newtonsCradlePassesOnAsManyAsStrike() {
        for (const int striking : {1, 2, 3}) {
            std::vector<BodySpec> balls;
            balls.reserve(5);
            for (int i = 0; i < 5; ++i) {
                balls.push_back(moving(circle(0.5), {i - (i < striking ? 1.0 : 0), 0},
                                       {i < striking ? 2.0 : 0, 0}, 1));
            }
            Scaled run(sceneOf(balls, {}));
            run.runUntil(1);
            for (int i = 0; i < 5; ++i) {
                VERIFY_NEAR(run.velocity(i), (Vec2{i >= 5 - striking ? 2.0 : 0, 0}), 1e-8);
            }
        }
    }

    void aSymmetricBreakStaysSymmetric() {
        Scaled run(
            sceneOf({moving(circle(0.5), {-2, 0}, {5, 0}, 1), moving(circle(0.5), {0, 0.5}, {}, 1),
                     moving(circle(0.5), {0, -0.5}, {}, 1)},
                    {}));
        run.runUntil(1);
        VERIFY_NEAR(run.velocity(0), (Vec2{-1, 0}), 1e-3);
        VERIFY_NEAR(run.velocity(1).y, -run.velocity(2).y, 1e-8);
    }

    void nothingTunnels() {
        for (const ShapeSpec& shape : {point(), circle(0.5), box(1, 1)}) {
            Scaled wall(
                sceneOf({fixed(box(0.2, 50), {}), moving(shape, {-70, 0}, {3000, 0}, 0.5)}, {}));
            wall.runUntil(0.1);
            VERIFY_NEAR(wall.velocity(1), (Vec2{-1500, 0}), 1e-6);

            Scaled headOn(sceneOf(
                {moving(circle(0.5), {53, 0}, {-900, 0}, 1), moving(shape, {-50, 0}, {900, 0}, 1)},
                {}));
            headOn.runUntil(0.1);
            VERIFY_NEAR(headOn.velocity(0), (Vec2{900, 0}), 1e-4);
        }
    }

    void aBoxSlidesOrHoldsOnASlope() {
        Scaled steep(onSlope(box(1, 0.4), 0.2, 0.3, 30));
        steep.runUntil(2);
        VERIFY_NEAR(steep.position(1).x,
                    g * (0.5 - 0.3 * std::sqrt(0.75)) * steep.time() * steep.time() / 2, 1e-6);

        Scaled rough(onSlope(box(1, 0.4), 0.2, 0.6, 30));
        rough.runUntil(20);
        VERIFY_NEAR(rough.position(1), (Vec2{0, 0.2}), 1e-6);
    }

    void aDiscRollsDownAtTwoThirdsOfTheRate() {
        Scaled run(onSlope(circle(0.5), 0.5, 0.9, 30));
        run.runUntil(2);
        VERIFY_NEAR(run.position(1).x, 2.0 / 3 * g * 0.5 * run.time() * run.time() / 2, 1e-6);
        VERIFY_NEAR(run.spin(1) * 0.5, -run.velocity(1).x, 1e-6);
    }

    void aTowerStands() {
        Dice dice(1);
        std::vector<BodySpec> bodies{ground(0.6)};
        for (int level = 0; level < 10; ++level) {
            bodies.push_back(
                moving(box(1, 1), {dice.between(-0.02, 0.02), level + 0.5}, {}, 0, 0.6));
        }
        Scaled run(sceneOf(bodies));
        // The solver settles step by step, and 20 units of time are few steps for a tiny tower.
        while (run.time() < 20 || run.state().steps < 200) {
            run.runUntil(run.time() + 1);
        }
        VERIFY_NEAR(run.position(10), bodies[10].position, 0.02);
        VERIFY_NEAR(run.velocity(10), Vec2{}, 1e-4);
    }

    void heavyRestsOnLight() {
        Scaled run(sceneOf({ground(0.6), moving(box(1, 1), {0, 0.5}, {}, 0, 0.6),
                            moving(box(1, 1), {0, 1.5}, {}, 0, 0.6, 100)}));
        run.runUntil(10);
        VERIFY_NEAR(run.position(2), (Vec2{0, 1.5}), 0.01);
        VERIFY_NEAR(run.state().contacts.at(1).normalForce() / run.state().bodies[1].mass, 981.0,
                    1e-3);
        VERIFY_NEAR(run.state().contacts.at(0).normalForce() / run.state().bodies[1].mass, 990.81,
                    1e-3);
    }
};

REGISTER_TEST(AnyScaleTest)
#include "any_scale_test.moc"
