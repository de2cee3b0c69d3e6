#include "tests/support/checks.h"
#include "tests/support/scenes.h"

using namespace impulselab;
using namespace impulselab::test;

namespace {

/// Mixed shapes of mixed masses that all fly towards the middle, with nothing outside them.
Scene implosion(unsigned seed, int side) {
    Dice dice(seed);
    const double restitution = dice.between(0, 0.8);
    const double friction = dice.between(0, 0.8);
    std::vector<BodySpec> bodies;
    for (int i = 0; i < side * side; ++i) {
        const std::div_t cell = std::div(i, side);
        const Vec2 at{cell.rem - (side - 1) / 2.0, cell.quot - (side - 1) / 2.0};
        const Vec2 swirl = 0.2 * perpendicular(at) + Vec2{1, 0.5};
        BodySpec& body =
            bodies.emplace_back(moving(dice.shape(0.45), at, swirl - at + dice.within(1),
                                       restitution, friction, dice.between(0.5, 3)));
        body.angularVelocity = dice.between(-3, 3);
    }
    return sceneOf(bodies, {});
}

/// The same bodies, falling in a room.
Scene fall(unsigned seed, int side) {
    Scene scene = implosion(seed, side);
    scene.world.gravity = {0, -g};
    scene.world.walls = Walls{Aabb::around({}, (side / 2.0 + 0.5) * Vec2{1, 1}), 0, 0.5};
    return scene;
}

Scene withMethodOfRow(Scene scene) {
    QFETCH(const Settings, method);
    scene.world.method = method.method;
    scene.world.continuous = method.continuous;
    scene.world.substeps = method.substeps;
    scene.world.iterations = method.iterations;
    scene.world.overlap = method.overlap;
    return scene;
}

} // namespace

/// The conservation laws, on seeded random scenes, by each method and through a hand-over.
class ConservationTest : public QObject {
    Q_OBJECT

    static void addRows() {
        QTest::addColumn<Settings>("method");
        QTest::addColumn<int>("side");
        QTest::addColumn<bool>("handsOver");
        QTest::addColumn<double>("mostGain"); // Lifting bodies out of each other adds a little.
        QTest::newRow("exact") << Settings{} << 4 << false << 1e-5;
        QTest::newRow("exact, and then a heap") << Settings{} << 13 << true << 1e-3;
        QTest::newRow("game") << Settings{.method = Method::Game} << 5 << false << 0.01;
        QTest::newRow("game, as taught") << Settings{.continuous = false} << 5 << false << 0.02;
        QTest::newRow("game, soft")
            << Settings{.iterations = 1, .substeps = 4, .overlap = OverlapTreatment::Soft} << 5
            << false << 0.01;
    }

private slots:
    void anIsolatedCrashKeepsItsMomentaAndGainsNoEnergy_data() { addRows(); }

    void anIsolatedCrashKeepsItsMomentaAndGainsNoEnergy() {
        QFETCH(const int, side);
        QFETCH(const bool, handsOver);
        std::int64_t cappedSteps = 0;
        for (unsigned seed = 0; seed < (handsOver ? 3U : 12U); ++seed) {
            World world = makeWorld(withMethodOfRow(implosion(seed, side)));
            const WorldState start = world.state();
            const WorldState& now = world.state();
            const double momentum = std::sqrt(2 * start.energy() * start.mass());
            for (int step = 0; step < 60; ++step) {
                const double before = now.energy();
                world.step();
                VERIFY_NEAR(std::max(now.energy() - before, 0.0), 0.0, 1e-3 * start.energy());
                VERIFY_NEAR(now.momentum(), start.momentum(), 1e-12 * momentum);
                // Shifting a body out of an overlap moves its momentum to another line.
                VERIFY_NEAR(now.angularMomentum(), start.angularMomentum(), 5e-3 * momentum);
            }
            QVERIFY(now.ledger.lost() > 0.1 * start.energy());
            cappedSteps += now.cappedSteps;
        }
        QCOMPARE(cappedSteps > 0, handsOver);
    }

    void aFallGainsNoEnergy_data() { addRows(); }

    void aFallGainsNoEnergy() {
        QFETCH(const int, side);
        QFETCH(const bool, handsOver);
        QFETCH(const double, mostGain);
        for (unsigned seed = 0; seed < (handsOver ? 2U : 6U); ++seed) {
            World world = makeWorld(withMethodOfRow(fall(seed, side)));
            const WorldState& now = world.state();
            double lowest = now.energy();
            double gain = 0;
            for (int step = 0; step < 150; ++step) {
                world.step();
                lowest = std::min(lowest, now.energy());
                gain = std::max(gain, now.energy() - lowest);
            }
            VERIFY_NEAR(gain / now.mostEnergyInPlay, 0.0, mostGain);
            QCOMPARE(now.cappedSteps > 0, handsOver);
        }
    }
};

REGISTER_TEST(ConservationTest)
#include "conservation_test.moc"
