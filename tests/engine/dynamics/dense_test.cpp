#include "engine/dynamics/queries.h"
#include "tests/support/checks.h"
#include "tests/support/loads.h"
#include "tests/support/rigging.h"
#include "tests/support/scenes.h"

#include <QTest>

using namespace impulselab;
using namespace impulselab::test;

class DenseTest : public QObject {
    Q_OBJECT

private slots:
    void aPyramidStandsAndTheFloorCarriesIt() {
        const Scene scene = pyramid(20);
        const WorldState end = after(3, scene).state();
        QCOMPARE(end.cappedSteps, 0);
        QVERIFY(std::abs(Quality::of(makeWorld(scene).state(), end).sag) < 0.005);
        double onTheFloor = 0;
        for (const Contact& contact : end.contacts) {
            onTheFloor += contact.pair.a == 0 ? contact.normalForce() : 0;
        }
        VERIFY_NEAR(onTheFloor, 210 * g, 0.01 * 210 * g);
    }

    void aHundredShapesTumbleExactlyAndMakeNoEnergy_data() {
        QTest::addColumn<bool>("areBalls");
        QTest::newRow("mixed") << false;
        QTest::newRow("bouncy balls") << true;
    }
    void aHundredShapesTumbleExactlyAndMakeNoEnergy() {
        QFETCH(bool, areBalls);
        const Record fall = Record::of(makeWorld(areBalls ? pit(80) : pile(10, 0.3)), 3);
        QCOMPARE(fall.world.state().cappedSteps, 0);
        VERIFY_NEAR(fall.gain, 0.0, 1e-3);
        VERIFY_NEAR(fall.numerical, 0.0, 0.01);
        VERIFY_NEAR(fall.overlap, 0.0, 0.005);
    }

    void aTallTowerDoesNotBeginToSway_data() {
        QTest::addColumn<double>("size");
        QTest::addColumn<double>("nudge");
        QTest::newRow("1 m, left alone") << 1.0 << 0.0;
        QTest::newRow("2 cm, left alone") << 0.02 << 0.0;
        QTest::newRow("1 m, its top nudged") << 1.0 << 0.3;
    }
    void aTallTowerDoesNotBeginToSway() {
        QFETCH(double, size);
        QFETCH(double, nudge);
        Dice dice(1);
        std::vector<BodySpec> bodies{ground(0.6, size)};
        for (int level = 0; level < 25; ++level) {
            const Vec2 place{dice.between(-0.02, 0.02), level + 0.5};
            bodies.push_back(moving(box(size, size), size * place, {}, 0, 0.6));
        }
        bodies.back().velocity.x = nudge;
        const Record stand = Record::of(makeWorld(sceneOf(bodies)), 10);
        VERIFY_NEAR(stand.wander / size, 0.0, 0.05);
        VERIFY_NEAR(length(stand.world.state().bodies.back().velocity.linear), 0.0, 1e-3 * size);
    }

    void aPileComesToRestAndItsBooksClose() {
        const WorldState start = makeWorld(pile(16)).state();
        const WorldState end = after(8, pile(16)).state();
        QVERIFY(end.cappedSteps > 0);
        const Quality quality = Quality::of(start, end);
        QVERIFY(quality.deepestOverlap < 0.01 && quality.meanSpeed < 0.01);
        QCOMPARE(quality.escaped, 0);
        VERIFY_NEAR(booksOf(end), booksOf(start), 1e-9 * end.ledger.lostToImpacts);
    }

    void aPitOfBouncyBallsMakesNoEnergyAndComesToRest() {
        const Record fall = Record::of(makeWorld(pit(400)), 6);
        QVERIFY(fall.world.state().cappedSteps > 0);
        VERIFY_NEAR(fall.gain, 0.0, 1e-5);
        VERIFY_NEAR(fall.numerical, 0.0, 0.02);
        VERIFY_NEAR(fall.world.state().kineticEnergy() / fall.world.state().ledger.lost(), 0.0,
                    1e-5);
    }

    void aNetTooLargeToFollowHoldsAndMakesNoEnergy() {
        constexpr int side = 32;
        Rig rig;
        for (int i = 0; i < side * side; ++i) {
            const std::div_t place = std::div(i, side);
            const Vec2 at{0.3 * place.rem, -0.3 * place.quot};
            rig.add(Shape::point(), at).velocity.linear = {8, 0};
            rig.join(JointKind::Rod, i, at, i < side ? noBody : i - side, at + Vec2{0, 0.3});
            if (place.rem > 0) {
                rig.rod(i, i - 1);
            }
        }
        const Record swing = Record::of(rig.make(), 0.3);
        QVERIFY(swing.world.state().cappedSteps > 0);
        VERIFY_NEAR(swing.gain, 0.0, 1e-3);
        VERIFY_NEAR(swing.jointGap, 0.0, 0.01);
    }

    void neitherTheTreeNorAnObserverChangesARun() {
        Scene scene = pile(17);
        World plain = after(1.5, scene);
        scene.world.broadPhase = BroadPhase::BruteForce;
        World other = after(1.5, scene);
        EventLog log;
        plain.step();
        other.step({&log});
        QCOMPARE(plain.state().counts.approximateIslands, 1);
        QCOMPARE(log.all<event::StepCapped>().size(), 1U);
        QVERIFY(identical(plain.state(), other.state()));
    }

    void aGasKeepsItsEnergyAndItsDiscs() {
        const Quality quality = Quality::of(makeWorld(gas(32)).state(), after(3, gas(32)).state());
        QVERIFY(quality.energyDrift < 1e-6);
        QCOMPARE(quality.escaped, 0);
    }
};

REGISTER_TEST(DenseTest)

#include "dense_test.moc"
