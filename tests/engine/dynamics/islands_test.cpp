#include "engine/dynamics/queries.h"
#include "engine/scene/scene_file.h"
#include "tests/support/checks.h"
#include "tests/support/loads.h"
#include "tests/support/rigging.h"
#include "tests/support/scenes.h"

using namespace impulselab;
using namespace impulselab::test;

class IslandsTest : public QObject {
    Q_OBJECT

    /// Two balls that land at different moments of the first step, and one that only falls.
    static World threeBalls() {
        return makeWorld(
            sceneOf({ground(), moving(circle(0.1), {0, 0.2}, {0, -10}, 1),
                     moving(circle(0.1), {5, 0.15}, {0, -10}, 1), moving(circle(0.1), {10, 5})}));
    }

    static World sleepyStack() {
        Scene scene = sceneOf({ground(0.5), moving(box(1, 1), {0, 0.5}, {}, 0, 0.5),
                               moving(box(1, 1), {0, 1.5}, {}, 0, 0.5)});
        scene.world.sleeping = true;
        return after(1, scene);
    }

    static bool sleeps(const World& world) {
        return islandsOf(world.state()).front().treatment == Treatment::Asleep;
    }

private slots:
    void aFarHeapChangesNoBitOfACradle() {
        Scene alone = sceneOf({});
        for (int i = 0; i < 4; ++i) {
            const Vec2 place{-100 + 0.2 * i, 0};
            alone.bodies.push_back(moving(circle(0.1), place, {i == 0 ? 1.0 : 0, 0}, 1));
            alone.bodies.back().name = "c" + std::to_string(i);
            alone.joints.push_back(
                {JointKind::Rod, alone.bodies.back().name, "", {}, place + Vec2{0, 1}});
        }
        Scene among = alone;
        std::ranges::copy(pile(16).bodies, std::back_inserter(among.bodies));
        const World quiet = after(1.5, alone);
        const World busy = after(1.5, among);
        QVERIFY(busy.state().cappedSteps > 0);
        for (BodyId id = 0; id < 4; ++id) {
            QVERIFY(quiet.body(id).pose == busy.body(id).pose);
            QVERIFY(quiet.body(id).velocity == busy.body(id).velocity);
        }
    }

    void aBlowThatLeavesItsIslandIsFollowedAndTracedOnce() {
        // The second ball leaves at twice the first one's speed, and so goes past the first's box.
        World world = makeWorld(
            sceneOf({moving(circle(0.1), {}, {60, 0}, 1, 0, 1e9),
                     moving(circle(0.1), {0.3, 0}, {}, 1), moving(circle(0.1), {1.9, 0}, {}, 1)},
                    {}));
        EventLog log;
        world.step({&log});
        QCOMPARE(log.all<event::Bounced>().size(), 2U);
        QCOMPARE(world.state().counts.islands, 1);
        VERIFY_NEAR(world.body(2).pose.position.x, 1.9 + 120 * (0.9 / 60) - 1.4, 1e-5);
    }

    void laterPassesNameTheirIslandAndGoByTheClock() {
        World world = threeBalls();
        EventLog log;
        world.step({&log});
        std::vector<std::pair<int, int>> passes;
        for (const event::PassStarted& pass : log.all<event::PassStarted>()) {
            passes.emplace_back(pass.island, pass.pass);
        }
        QVERIFY((passes == std::vector<std::pair<int, int>>{{0, 1}, {2, 2}, {1, 2}}));
        QCOMPARE(log.all<event::TreeStarted>().size(), 3U);
        QCOMPARE(world.state().impacts.at(0).pair.b, 2);
        QCOMPARE(world.state().lastImpact.pair.b, 1);
    }

    void aSampleAtAnImpactHasEveryIslandAtThatInstant() {
        World world = threeBalls();
        World unsampled = world;
        const double energy = world.state().energy();
        std::vector<WorldState> samples;
        world.step({.atImpact = [&](const WorldState& state) { samples.push_back(state); }});
        QCOMPARE(samples.size(), 4U);
        QVERIFY(std::ranges::is_sorted(samples, {}, &WorldState::time));
        for (const WorldState& sample : samples) {
            VERIFY_NEAR(sample.poseOf(3).position.y, 5 - g * sample.time * sample.time / 2, 1e-12);
            VERIFY_NEAR(sample.energy(), energy, 1e-10);
        }
        QVERIFY(samples[0].velocityOf(2).linear.y < 0 && samples[1].velocityOf(2).linear.y > 0);
        QCOMPARE(samples[1].impactCount, 1);
        unsampled.step();
        QVERIFY(identical(world.state(), unsampled.state()));
    }

    void aThinGasOfThousandsIsExact() {
        const Record run = Record::of(makeWorld(gas(50)), 0.5);
        QCOMPARE(run.world.state().cappedSteps, 0);
        VERIFY_NEAR(run.drift, 0.0, 1e-12);
        VERIFY_NEAR(run.overlap, 0.0, 1e-6);
    }

    void anIslandAtRestSleepsAndKeepsItsForces() {
        World world = sleepyStack();
        EventLog log;
        world.step({&log});
        QVERIFY(sleeps(world) && log.all<event::PairStarted>().empty());
        VERIFY_NEAR(world.state().contacts[0].normalForce(), 2 * g, 1e-6);
    }

    void whateverReachesItWakesIt() {
        const std::vector<std::function<void(World&)>> disturbances{
            [](World& world) { world.push(2, {0, 1.5}, {3, 0}); },
            [](World& world) { world.applyForce(2, {0, 1.5}, {100, 0}); },
            [](World& world) { world.addExplosion({{-1, 1.5}, 3, 5}); },
            [](World& world) { world.removeBody(0); }};
        for (const auto& disturb : disturbances) {
            World world = sleepyStack();
            disturb(world);
            world.step();
            QVERIFY(!sleeps(world) && world.state().kineticEnergy() > 0.01);
        }

        Scene scene =
            sceneOf({moving(circle(0.5), {}, {}, 1), moving(circle(0.5), {-3, 0}, {2, 0})}, {});
        scene.world.sleeping = true;
        World world = after(0.9, scene);
        QVERIFY(sleeps(world));
        runFor(world, 0.6);
        VERIFY_NEAR(world.body(0).pose.position.x, 1.0, 1e-6);
    }

    void sleepingIsVersionTwoAndAllElseStaysVersionOne() {
        Scene scene = sceneOf({moving(circle(1), {})});
        QVERIFY(writeScene(scene).find(R"("version": 1)") != std::string::npos);
        scene.world.sleeping = true;
        QVERIFY(writeScene(scene).find(R"("version": 2)") != std::string::npos);
        QVERIFY(parseScene(writeScene(scene), "saved").world.sleeping);
    }
};

REGISTER_TEST(IslandsTest)

#include "islands_test.moc"
