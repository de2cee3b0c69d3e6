#include "tests/support/checks.h"
#include "tests/support/loads.h"
#include "tests/support/rigging.h"
#include "tests/support/scenes.h"

using namespace impulselab;
using namespace impulselab::test;

class HeavyLoadsTest : public QObject {
    Q_OBJECT

private slots:
    void tenThousandToOneStands() {
        Rig tower;
        tower.addFloor(0.5);
        for (int i = 0; i < 10; ++i) {
            tower.add(Shape::box(1, 1), {i % 2 * 0.04, i + 0.5}, std::pow(1e4, i / 9.0)).friction =
                0.5;
        }
        VERIFY_NEAR(Record::of(tower.make(), 3).wander, 0.0, 1e-5);

        Scene heap = pyramid(5);
        heap.bodies.back().mass = 1e4;
        VERIFY_NEAR(Record::of(makeWorld(heap), 3).wander, 0.0, 1e-4);
    }

    void aStalledSolveIsFinishedAtOnceAndSaysSo() {
        World world = makeWorld(sceneOf(
            {ground(), moving(box(1, 1), {0, 0.5}), moving(box(1, 1), {0, 1.5}, {}, 0, 0, 1e4)}));
        EventLog log;
        world.step({&log});
        QCOMPARE(log.all<event::SolvedAtOnce>().size(), 1U);
        VERIFY_NEAR(world.state().contacts[0].normalForce(), 10'001 * g, 1e-2);
    }

    void aHeavyCrateSlidesOnALightPlank() {
        const World world =
            after(2, sceneOf({ground(0.9), moving(box(6, 0.2), {0, 0.1}, {}, 0, 0.4),
                              moving(box(1, 1), {-1, 0.7}, {2, 0}, 0, 0.1, 1e4)}));
        VERIFY_NEAR(world.body(2).pose.position.x, -1 + 4 / (2 * 0.2 * g), 1e-3);
        VERIFY_NEAR(world.body(1).pose.position.x, 0.0, 1e-5);
    }

    void aSlabOutrunsItsRollersTwoToOne() {
        const World world =
            after(1, sceneOf({ground(0.5), moving(circle(0.2), {-1, 0.2}, {}, 0, 0.5),
                              moving(circle(0.2), {1, 0.2}, {}, 0, 0.5),
                              moving(box(4, 0.4), {0, 0.6}, {0.3, 0}, 0, 0.5, 1e4)}));
        VERIFY_NEAR(world.body(3).velocity.linear.x, 0.3, 1e-4);
        VERIFY_NEAR(world.body(1).velocity.linear.x, 0.15, 1e-4);
    }

    void aHeavyCrateLandsOnALightOneWithoutCrushingIt() {
        const Record landing =
            Record::of(makeWorld(sceneOf({ground(0.5), moving(box(1, 1), {0, 0.5}, {}, 0, 0.5),
                                          moving(box(1, 1), {0.1, 2}, {}, 0.3, 0.5, 1e4)})),
                       2);
        QCOMPARE(landing.world.state().cappedSteps, 0);
        VERIFY_NEAR(landing.world.body(2).pose.position.y, 1.5, 5e-4);
        VERIFY_NEAR(landing.gain, 0.0, 1e-5);
    }
};

REGISTER_TEST(HeavyLoadsTest)

#include "heavy_loads_test.moc"
