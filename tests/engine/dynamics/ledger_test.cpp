#include "tests/support/checks.h"
#include "tests/support/scenes.h"

using namespace impulselab;
using namespace impulselab::test;

namespace {

Scene tower(int height) {
    std::vector<BodySpec> bodies{ground(0.6)};
    for (int level = 0; level < height; ++level) {
        bodies.push_back(moving(box(1, 1), {0, level + 0.5}, {}, 0, 0.6));
    }
    return sceneOf(bodies);
}

double sagAfter(double seconds, const Scene& scene) {
    return scene.bodies.back().position.y -
           after(seconds, scene).state().bodies.back().pose.position.y;
}

} // namespace

/// Every joule is booked, and each switch shows its own fault.
class LedgerTest : public QObject {
    Q_OBJECT

private slots:
    void theBooksCloseWhateverIsSwitchedOff() {
        const std::vector<std::function<void(Settings&)>> switches{
            [](Settings&) {},
            [](Settings& s) { s.integrator = Integrator::ExplicitEuler; },
            [](Settings& s) { s.integrator = Integrator::SemiImplicitEuler; },
            [](Settings& s) { s.continuous = false; },
            [](Settings& s) { s.warmStarting = false; },
            [](Settings& s) { s.positionCorrection = false; },
            [](Settings& s) { s.iterations = 1; },
            [](Settings& s) { s.overlap = OverlapTreatment::Baumgarte; },
            [](Settings& s) {
                s.overlap = OverlapTreatment::Soft;
                s.substeps = 3;
            },
            [](Settings& s) {
                s.method = Method::Game;
                s.integrator = Integrator::Verlet;
            },
            [](Settings& s) { s.dt = 0.1; }};
        for (const auto& flip : switches) {
            for (Scene scene : {everything(), crowd(1, 4, 0.3, 0.5)}) {
                flip(scene.world);
                World world = makeWorld(scene);
                const double start = booksOf(world.state());
                runFor(world, 3);
                QVERIFY(world.state().ledger.lost() > 10);
                VERIFY_NEAR(booksOf(world.state()), start, 1e-10 * start);
            }
        }
    }

    void littleIsNumericalInAPileOfTwentyFive() {
        for (unsigned seed = 0; seed < 2; ++seed) {
            const World world = after(3, crowd(seed, 5, 0.3 + 0.4 * seed, 0.5));
            QCOMPARE(world.state().cappedSteps, 0);
            QVERIFY(std::abs(world.state().ledger.numerical()) <
                    0.01 * world.state().ledger.lost());
        }
    }

    void slidingLosesToFrictionAlone() {
        const Ledger ledger =
            after(3, sceneOf({ground(0.4), moving(box(1, 0.4), {0, 0.2}, {3, 0}, 0, 0.4)}))
                .state()
                .ledger;
        VERIFY_NEAR(ledger.lostToFriction, 4.5, 1e-9);
        QCOMPARE(ledger.lostToImpacts, 0.0);
    }

    void handsAndEditsAreWorkPutIn() {
        World world = makeWorld(sceneOf({moving(box(1, 1), {}, {}, 0, 0, 2)}));
        world.push(0, {}, {6, 0});
        QCOMPARE(world.state().ledger.workIn, 9.0);

        Body lifted = world.body(0);
        lifted.pose.position.y = 3;
        world.replaceBody(0, lifted);
        VERIFY_NEAR(world.state().ledger.workIn, 9 + 6 * g, 1e-12);

        world.replaceSettings({.gravity = {0, -1}, .dt = 0.1});
        VERIFY_NEAR(world.state().ledger.workIn, 9.0 + 6, 1e-12);
        runFor(world, 1);
        VERIFY_NEAR(booksOf(world.state()), 0.0, 1e-12);
    }

    void eulersErrorIsTheIntegrators() {
        for (const auto& [integrator, sign] : {std::pair(Integrator::ExplicitEuler, 1),
                                               std::pair(Integrator::SemiImplicitEuler, -1)}) {
            Scene scene = sceneOf({moving(point(), {})});
            scene.world.integrator = integrator;
            const World world = after(2, scene);
            VERIFY_NEAR(world.body(0).pose.position.y, -g * 2 * (2 - sign / 60.0) / 2, 1e-10);
            VERIFY_NEAR(world.state().ledger.integratorError, sign * g * g * 2 / 120, 1e-10);
            QCOMPARE(world.state().ledger.correctionError, 0.0);
        }
    }

    void liftingOutOfTheFloorIsCorrectionsError() {
        Scene scene = sceneOf({ground(), moving(box(1, 1), {0, 0.3})});
        const World world = after(1, scene);
        VERIFY_NEAR(world.state().ledger.correctionError, 0.2 * g, 2e-4 * g);
        QCOMPARE(world.state().ledger.integratorError, 0.0);

        scene.world.positionCorrection = false;
        VERIFY_NEAR(after(1, scene).body(1).pose.position.y, 0.3, 1e-9);
    }

    void withContinuousOffABulletTunnels() {
        Scene scene =
            sceneOf({fixed(box(0.02, 4), {}), moving(circle(0.02), {-7, 0}, {200, 0})}, {});
        scene.world.continuous = false;
        VERIFY_NEAR(after(0.1, scene).body(1).pose.position.x, 13.0, 1e-9);
    }

    void tooFewIterationsLetATowerSagAndWarmStartingMendsIt() {
        Scene scene = tower(10);
        QVERIFY(sagAfter(2, scene) < 1e-3);
        scene.world.positionCorrection = false;
        scene.world.iterations = 4;
        const double warm = sagAfter(2, scene);
        QVERIFY(warm > 1e-3);
        scene.world.warmStarting = false;
        QVERIFY(sagAfter(2, scene) > 5 * warm);
    }
};

REGISTER_TEST(LedgerTest)
#include "ledger_test.moc"
