#include "engine/dynamics/queries.h"
#include "tests/support/checks.h"
#include "tests/support/rigging.h"
#include "tests/support/scenes.h"

#include <limits>
#include <stdexcept>

using namespace impulselab;
using namespace impulselab::test;

class LibraryTest : public QObject {
    Q_OBJECT

    static World room() {
        Rig rig;
        rig.settings.walls = Walls{{{-5, 0}, {5, 10}}};
        rig.add(Shape::box(1, 1), {0, 0.5}, 2);
        return rig.make();
    }

private slots:
    void badInputIsNamedAndChangesNothing() {
        World world = room();
        const World before = world;
        constexpr double nan = std::numeric_limits<double>::quiet_NaN();
        using Bad = std::invalid_argument;
        VERIFY_CONTAINS(messageOf<Bad>([] { World({.dt = 0}).step(); }), "dt must");
        VERIFY_CONTAINS(messageOf<Bad>([&] { world.replaceSettings({.dt = -1}); }), "dt must");
        VERIFY_CONTAINS(messageOf<Bad>([&] { world.addBody({.mass = 0}); }), "mass must");
        VERIFY_CONTAINS(messageOf<Bad>([&] { world.addBody({Shape::circle(-1)}); }), "size must");
        VERIFY_CONTAINS(messageOf<Bad>([&] { world.replaceBody(0, {.pose = {{nan, 0}}}); }),
                        "position must");
        VERIFY_CONTAINS(messageOf<Bad>([&] { world.push(0, {}, {nan, 0}); }), "impulse must");
        VERIFY_CONTAINS(messageOf<Bad>([&] { world.addJoint({.pair = {0, 0}}); }), "different");
        using Missing = std::out_of_range;
        VERIFY_CONTAINS(messageOf<Missing>([] { World({}, {Body{}}, {{.pair = {0, 7}}}).step(); }),
                        "no body 7");
        VERIFY_CONTAINS(messageOf<Missing>([&] { world.removeBody(1); }), "no body 1");
        VERIFY_CONTAINS(messageOf<Missing>([&] { world.removeJoint(0); }), "no joint 0");
        QVERIFY(identical(world.state(), before.state()));
    }

    void bodiesAndJointsComeAndGoWithTheBooksClosed() {
        World world = room();
        const double books = booksOf(world.state());
        runFor(world, 0.1);
        const BodyId ball = world.addBody({Shape::circle(0.2), {{3, 5}}});
        QCOMPARE(ball, 1);
        QCOMPARE(contactsOf(world.state()).at(0).pair.b, 2 + static_cast<int>(Wall::Bottom));
        world.addJoint({JointKind::Rod, {ball, noBody}, {}, {3, 6}, 1});
        world.addJoint({JointKind::Spring, {0, ball}, {}, {}, 1, 0});
        world.removeBody(0);
        runFor(world, 1);
        QCOMPARE(world.state().joints.size(), 1U);
        VERIFY_NEAR(world.body(0).pose.position, (Vec2{3, 5}), 1e-9);
        world.removeJoint(0);
        runFor(world, 0.5);
        VERIFY_NEAR(world.body(0).pose.position.y, 5 - g / 8, 1e-9);
        VERIFY_NEAR(booksOf(world.state()), books, 1e-9);
    }

    void aForceActsForOneStepAndItsWorkIsBooked() {
        World world({.gravity = {}}, {{.shape = Shape::circle(1), .mass = 2}});
        for (int step = 0; step < 60; ++step) {
            world.applyForce(0, world.body(0).pose.position + Vec2{0, -1}, {4, 0});
            world.step();
        }
        VERIFY_NEAR(world.body(0).pose.position.x, 1.0, 1e-12);
        world.step();
        VERIFY_NEAR(world.body(0).velocity.linear.x, 2.0, 1e-12);
        VERIFY_NEAR(world.body(0).velocity.angular, 4.0, 1e-12);
        VERIFY_NEAR(world.state().ledger.workIn, 4.0 + 8.0, 1e-10);
    }

    void contactsAreReadWithTheirForces() {
        World world = room();
        runFor(world, 0.1);
        const std::vector<Touching> points = contactsOf(world.state());
        QCOMPARE(points.size(), 2U);
        VERIFY_NEAR(points[0].normal, (Vec2{0, -1}), 1e-12);
        VERIFY_NEAR(points[0].normalForce, g, 1e-8);
    }

    void contactsBeginAndEndInTurn() {
        World world = makeWorld(sceneOf({ground(), moving(circle(0.1), {0, 1.1}, {}, 0.5)}));
        QString heard;
        const StepListeners listeners{.contactBegan = [&](BodyPair) { heard += '('; },
                                      .contactEnded = [&](BodyPair) { heard += ')'; }};
        for (int step = 0; step < 120; ++step) {
            world.step(listeners);
        }
        QVERIFY2(heard.startsWith("()()()") && heard.remove("()") == "(", qPrintable(heard));
    }

    void manyRaysShareOneTree() {
        const World world = makeWorld(crowd(1, 6, 0, 0));
        const RayCaster caster(world.state());
        Dice dice(1);
        for (int i = 0; i < 50; ++i) {
            const Segment ray{{3, 3}, Vec2{3, 3} + 20 * normalized(dice.within(1))};
            const std::vector<RayHit> hits = caster.cast(ray, RayMode::All);
            QVERIFY(!hits.empty() &&
                    std::ranges::equal(hits, raycast(world.state(), ray, RayMode::All), {},
                                       &RayHit::point, &RayHit::point));
        }
    }
};

REGISTER_TEST(LibraryTest)

#include "library_test.moc"
