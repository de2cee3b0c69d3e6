#include "tests/support/checks.h"
#include "tests/support/terrain.h"

using namespace impulselab;
using namespace impulselab::test;

Q_DECLARE_METATYPE(ShapeSpec)

namespace {

/// Eight tiles of 1 m, whose tops are y = 0. Each is `step` higher and `crack` further on.
std::vector<BodySpec> tiles(double step = 0, double crack = 0) {
    std::vector<BodySpec> bodies;
    bodies.reserve(8);
    for (int i = 0; i < 8; ++i) {
        bodies.push_back(fixed(box(1, 1), {i * (1 + crack) + 0.5, i * step - 0.5}));
    }
    return bodies;
}

Scene with(std::vector<BodySpec> bodies, const BodySpec& last, Method method = Method::Exact) {
    bodies.push_back(last);
    Scene scene = sceneOf(bodies);
    scene.world.method = method;
    return scene;
}

const Body& riderOf(const World& world) {
    return world.state().bodies.back();
}

double heightOf(const ShapeSpec& shape) {
    return shape.kind == ShapeKind::Box ? shape.height / 2 : shape.make().radius();
}

void addRiders() {
    QTest::addColumn<ShapeSpec>("rider");
    QTest::newRow("point") << point();
    QTest::newRow("disc") << circle(0.1);
    QTest::newRow("box") << box(0.2, 0.1);
}

} // namespace

/// Static bodies that touch are one surface.
class SeamsTest : public QObject {
    Q_OBJECT

private slots:
    void aRandomTrackKeepsTheEnergy_data() { addRiders(); }
    void aRandomTrackKeepsTheEnergy() {
        QFETCH(ShapeSpec, rider);
        // A box really does lose a little: where the curvature changes, a corner lifts and lands.
        const double share = rider.kind == ShapeKind::Box ? 0.02 : 0.002;
        for (unsigned seed = 0; seed < 20; ++seed) {
            for (const Scene& scene :
                 {randomTrack(seed, rider), mirrored(randomTrack(seed, rider))}) {
                World world = makeWorld(scene);
                const double start = world.state().energy();
                double mostKinetic = 0;
                double error = 0;
                Interval speeds;
                for (int step = 0; step < 330; ++step) {
                    world.step();
                    mostKinetic = std::max(mostKinetic, world.state().kineticEnergy());
                    error = std::max(error, std::abs(world.state().energy() - start));
                    const double speed = riderOf(world).velocity.linear.x;
                    speeds = {std::min(speeds.min, speed), std::max(speeds.max, speed)};
                }
                VERIFY_NEAR(error, 0.0, share * mostKinetic);
                QVERIFY(speeds.min < -2 && speeds.max > 2); // It went there and back.
                QCOMPARE(world.state().cappedSteps, 0);
            }
        }
    }

    void aMirroredTrackGivesTheMirroredMotion_data() { addRiders(); }
    void aMirroredTrackGivesTheMirroredMotion() {
        QFETCH(ShapeSpec, rider);
        // The landings of a rocking box magnify the solver's tolerance.
        const double tolerance = rider.kind == ShapeKind::Box ? 2e-3 : 1e-9;
        for (unsigned seed = 20; seed < 30; ++seed) {
            const Scene scene = randomTrack(seed, rider);
            const Vec2 end = riderOf(after(2, scene)).pose.position;
            VERIFY_NEAR(riderOf(after(2, mirrored(scene))).pose.position, (Vec2{-end.x, end.y}),
                        tolerance);
        }
    }

    void passingFromACurveOntoAFloorIsNotAnImpact() {
        for (const ShapeSpec& rider : {point(), circle(0.15)}) {
            for (const double radius : {0.8, 1.0, 1.2, 1.5, 1.8, 2.0}) {
                const BodySpec curve = fixed(arc(radius, 0.05, 170, 270), {0, radius});
                const BodySpec start = moving(rider, {heightOf(rider) - radius, radius}, {}, 0.8);
                const World world = after(1.5, sceneOf({ground(), curve, start}));
                QVERIFY(riderOf(world).pose.position.x > 1);
                QCOMPARE(world.state().impactCount, 0);
            }
        }
    }

    void tilesAreOneFloorInBothMethods_data() { addRiders(); }
    void tilesAreOneFloorInBothMethods() {
        QFETCH(ShapeSpec, rider);
        for (const Method method : {Method::Exact, Method::Game}) {
            for (const auto& [step, crack] :
                 {std::pair(0.0, 0.0), std::pair(4e-4, 0.0), std::pair(0.0, 5e-4)}) {
                const World world =
                    after(2, with(tiles(step, crack), moving(rider, {0.3, heightOf(rider)}, {3, 0}),
                                  method));
                VERIFY_NEAR(riderOf(world).pose.position.x, 6.3, 1e-3);
            }
        }
    }

    void whatIsDroppedOnASeamStaysOnIt_data() { addRiders(); }
    void whatIsDroppedOnASeamStaysOnIt() {
        QFETCH(ShapeSpec, rider);
        for (const Method method : {Method::Exact, Method::Game}) {
            const World world = after(2, with(tiles(), moving(rider, {3, 2}), method));
            VERIFY_NEAR(riderOf(world).pose.position, (Vec2{3, heightOf(rider)}), 6e-3);
        }
    }

    void aRealStepStillStopsIt_data() { addRiders(); }
    void aRealStepStillStopsIt() {
        QFETCH(ShapeSpec, rider);
        for (const Method method : {Method::Exact, Method::Game}) {
            const World world =
                after(2, with(tiles(0.3), moving(rider, {0.3, heightOf(rider)}, {3, 0}), method));
            VERIFY_NEAR(riderOf(world).pose.position.x, rider.kind == ShapeKind::Point ? 1 : 0.9,
                        6e-3);
        }
    }

    void aPointRestsInTheCornerOfATiledRoom() {
        const std::vector room{fixed(box(1, 1), {0.5, -0.5}), fixed(box(1, 1), {-0.5, -0.5}),
                               fixed(box(1, 1), {-0.5, 0.5})};
        for (const Method method : {Method::Exact, Method::Game}) {
            Scene scene = with(room, moving(point(), {0.5, 0.5}), method);
            scene.world.gravity = {-7, -7};
            VERIFY_NEAR(riderOf(after(3, scene)).pose.position, Vec2{}, 1e-3);
        }
    }

    void aPointLeavesADomeWhereItsWeightNoLongerHoldsIt() {
        const std::vector track{fixed(box(10, 1), {-5, -0.5}),
                                fixed(arc(1.95, 0.05, 0, 90), {0, -2})};
        const double cosine = 2.0 / 3 + 1 / (3 * g * 2);
        const World world = after(3, with(track, moving(point(), {-0.3, 0}, {1, 0})));
        VERIFY_NEAR(riderOf(world).velocity.linear.x, cosine * std::sqrt(g * 2 * cosine), 1e-3);
    }

    void takingATileAwayExposesTheSideOfTheNext() {
        World world = makeWorld(with(tiles(), moving(circle(0.1), {2.5, 0.1})));
        world.step();
        world.removeBody(2);
        Body ball = riderOf(world);
        ball.pose.position = {2.5, -0.2};
        ball.velocity.linear = {5, 0};
        world.replaceBody(7, ball);
        runFor(world, 0.2);
        VERIFY_NEAR(riderOf(world).pose.position.x, 2.9, 1e-3);
    }

    void aBodyThatAJointLetsThroughHidesNothing() {
        // The block slides along the rail, and so through it. The floor must still carry it.
        Scene scene = with({ground(), fixed(box(4, 3), {0, 1.5})}, moving(box(0.2, 0.2), {0, 0.5}));
        scene.joints.push_back({.kind = JointKind::Slider, .a = "b2", .b = "b1", .axis = {0, 1}});
        VERIFY_NEAR(riderOf(after(1, scene)).pose.position.y, 0.1, 1e-3);
    }

    void theTraceShowsAContactThatWasHidden() {
        World world = makeWorld(with(tiles(), moving(circle(0.1), {0.997, 0.1})));
        EventLog log;
        world.step({&log});
        const std::vector hidden = log.all<event::ContactHidden>();
        QCOMPARE(hidden.size(), 1U);
        QCOMPARE(hidden[0].owner, 1);
        QVERIFY(!hidden[0].isReplaced);
        VERIFY_NEAR(hidden[0].normal, normalized(Vec2{-0.003, 0.1}), 1e-9);
        QCOMPARE(world.state().contacts.size(), 1U);
    }
};

REGISTER_TEST(SeamsTest)

#include "seams_test.moc"
