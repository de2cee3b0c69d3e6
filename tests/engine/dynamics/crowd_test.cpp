#include "tests/support/checks.h"
#include "tests/support/loads.h"
#include "tests/support/scenes.h"

#include <QTest>

using namespace impulselab;
using namespace impulselab::test;

class CrowdTest : public QObject {
    Q_OBJECT

private slots:
    void aPyramidStandsAndTheFloorCarriesIt() {
        const Scene scene = pyramid(20);
        const WorldState end = after(3, scene).state();
        QVERIFY(end.contacts.size() >= 200);
        QVERIFY(std::abs(Quality::of(makeWorld(scene).state(), end).sag) < 0.005);
        double onTheFloor = 0;
        for (const Contact& contact : end.contacts) {
            onTheFloor += contact.pair.a == 0 ? contact.normalForce() : 0;
        }
        VERIFY_NEAR(onTheFloor, 210 * g, 0.01 * 210 * g);
    }

    void aPileComesToRestAndItsBooksClose() {
        const WorldState start = makeWorld(pile(16)).state();
        const WorldState end = after(8, pile(16)).state();
        QVERIFY(end.contacts.size() >= 200);
        const Quality quality = Quality::of(start, end);
        QVERIFY(quality.deepestOverlap < 0.01 && quality.meanSpeed < 0.01);
        QCOMPARE(quality.escaped, 0);
        VERIFY_NEAR(booksOf(end), booksOf(start), 1e-9 * end.ledger.lostToImpacts);
    }

    void neitherTheTreeNorAnObserverChangesARun() {
        Scene scene = pile(14);
        World plain = after(1.5, scene);
        scene.world.broadPhase = BroadPhase::BruteForce;
        World other = after(1.5, scene);
        EventLog log;
        plain.step();
        other.step({&log});
        QVERIFY(plain.state().contacts.size() >= 200);
        QVERIFY(identical(plain.state(), other.state()));
    }

    void aGasKeepsItsEnergyAndItsDiscs() {
        const Quality quality = Quality::of(makeWorld(gas(32)).state(), after(3, gas(32)).state());
        QVERIFY(quality.energyDrift < 1e-6);
        QCOMPARE(quality.escaped, 0);
    }
};

REGISTER_TEST(CrowdTest)

#include "crowd_test.moc"
