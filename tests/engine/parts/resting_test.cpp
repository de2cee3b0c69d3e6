#include "engine/dynamics/queries.h"
#include "tests/support/checks.h"
#include "tests/support/terrain.h"

using namespace impulselab;
using namespace impulselab::test;

namespace {

double deepestOverlapOf(const WorldState& world) {
    double deepest = 0;
    for (const Overlap& overlap : inspect(world).overlaps) {
        deepest = std::max(deepest, overlap.depth);
    }
    return deepest;
}

/// Where the second body is, as the first sees it.
Vec2 placeOnCarrier(const World& world) {
    return Transform::of(world.body(0).pose).toLocal(world.body(1).pose.position);
}

/// Five storeys of cards, 2 mm thick, which lean at 24°. Each storey starts a few millimetres above
/// the one below, so the top one falls by several times a card's thickness in a step.
Scene houseOfCards(unsigned seed) {
    Dice dice(seed);
    std::vector<BodySpec> bodies{ground(0.6)};
    const auto addCard = [&](Vec2 centre, double degrees) {
        bodies.push_back(moving(box(0.002, 0.5), centre + dice.within(1e-4), {}, 0, 0.6, 0.002));
        bodies.back().angleDegrees = degrees;
    };
    for (int storey = 0; storey < 5; ++storey) {
        for (int pair = 0; pair < 5 - storey; ++pair) {
            const Vec2 middle{0.43 * pair + 0.215 * storey, 0.23 + 0.47 * storey};
            addCard(middle - Vec2{0.105, 0}, -24);
            addCard(middle + Vec2{0.105, 0}, 24);
            if (pair > 0) {
                addCard(middle + Vec2{-0.215, 0.233 + 0.004 * (pair % 2)}, 90);
            }
        }
    }
    return sceneOf(bodies);
}

} // namespace

/// What should come to rest does, and what should not does not.
class RestingTest : public QObject {
    Q_OBJECT

private slots:
    void heapsOfOutlinesRestWithNoPieceInsideAnother_data() {
        QTest::addColumn<int>("count");
        QTest::addColumn<bool>("areStars");
        QTest::addColumn<unsigned>("seeds");
        QTest::addColumn<double>("overlap");
        QTest::newRow("ten stars") << 10 << true << 8U << 3e-4;
        QTest::newRow("ten of any shape") << 10 << false << 8U << 3e-4;
        QTest::newRow("ninety, which are approximate") << 90 << false << 2U << 0.01;
    }
    void heapsOfOutlinesRestWithNoPieceInsideAnother() {
        QFETCH(int, count);
        QFETCH(bool, areStars);
        QFETCH(unsigned, seeds);
        QFETCH(double, overlap);
        for (unsigned seed = 0; seed < seeds; ++seed) {
            Scene scene = heapOfOutlines(seed, count, count > 10 ? 4 : 1);
            for (std::size_t i = 3; areStars && i < scene.bodies.size(); ++i) {
                scene.bodies[i].shape = star(5, 0.12, 0.3);
            }
            const WorldState end = after(10, scene).state();
            VERIFY_NEAR(end.kineticEnergy(), 0.0, 1e-5);
            VERIFY_NEAR(deepestOverlapOf(end), 0.0, overlap);
            VERIFY_NEAR(end.ledger.numerical(), 0.0, 0.02 * end.ledger.lost());
        }
    }

    void aHouseOfThinCardsSettlesAndStands() {
        for (unsigned seed = 0; seed < 12; ++seed) {
            const Scene scene = houseOfCards(seed);
            VERIFY_NEAR(after(2, scene).state().bodies.back().pose.position,
                        scene.bodies.back().position, 0.06);
        }
    }

    void aBallEndsItsBouncesOnTheSurface() {
        Dice dice(1);
        for (int run = 0; run < 30; ++run) {
            const double radius = dice.between(0.05, 0.5);
            const Scene scene = sceneOf({ground(), moving(circle(radius), {0, dice.between(0.6, 2)},
                                                          {}, dice.between(0.1, 0.85))});
            VERIFY_NEAR(after(9, scene).body(1).pose.position.y, radius, 1e-6);
        }
    }

    void aNetForceKeepsABodyAwakeInBothMethods() {
        for (const Method method : {Method::Exact, Method::Game}) {
            for (const double force : {122.0, 1.0}) {
                Scene scene = sceneOf({ground(), moving(box(20, 3), {0, 1.5}, {}, 0, 0, 1e5)});
                scene.bodies[1].force = {force, 0};
                scene.world.method = method;
                scene.world.sleeping = true;
                const double distance = force / 1e5 * 30 * 30 / 2;
                VERIFY_NEAR(after(30, scene).body(1).pose.position.x, distance, 1e-3 * distance);
            }
        }
    }

    void frictionHoldsALoadInATurningDrum() {
        const ShapeSpec square = outline({{-1, -2.2},
                                          {2.2, -2.2},
                                          {2.2, 2.2},
                                          {-2.2, 2.2},
                                          {-2.2, -2.2},
                                          {-1.1, -2.2},
                                          {-1.1, -2},
                                          {-2, -2},
                                          {-2, 2},
                                          {2, 2},
                                          {2, -2},
                                          {-1, -2}});
        const Vec2 onRing{0, 0.1 - std::sqrt(4 - 0.04)};
        for (const auto& [drum, place] :
             {std::pair(square, Vec2{0.3, -1.9}), std::pair(arc(2, 0.2, 0, 360), onRing)}) {
            for (const double spin : {4.0, -6.0}) {
                Scene scene = sceneOf({fixed(drum, {}, 1.5),
                                       moving(box(0.4, 0.2), place, cross(spin, place), 0, 1.5)});
                scene.bodies[0].type = BodyType::Kinematic;
                scene.bodies[0].angularVelocity = scene.bodies[1].angularVelocity = spin;
                World world = after(2, scene);
                const Vec2 before = placeOnCarrier(world);
                runFor(world, 20);
                VERIFY_NEAR(placeOnCarrier(world), before, 1e-3);
            }
        }
    }

    void aContactDoesNotFightTheJointsThatHoldItShut_data() {
        QTest::addColumn<int>("kind");
        QTest::newRow("weld") << static_cast<int>(JointKind::Weld);
        QTest::newRow("hinge") << static_cast<int>(JointKind::Hinge);
        QTest::newRow("rod") << static_cast<int>(JointKind::Rod);
        QTest::newRow("rope") << static_cast<int>(JointKind::Rope);
    }
    void aContactDoesNotFightTheJointsThatHoldItShut() {
        QFETCH(int, kind);
        Scene scene = sceneOf(
            {moving(box(1, 1), {-0.5, 0}, {}, 0, 0.5), moving(box(1, 1), {0.5, 0}, {}, 0, 0.5)},
            {});
        scene.bodies[0].torque = 1.5;
        scene.joints.push_back(
            {.kind = static_cast<JointKind>(kind), .a = "b0", .b = "b1", .collide = true});
        if (scene.joints[0].kind == JointKind::Hinge) {
            scene.joints[0].anchorA = Vec2{};
        }
        VERIFY_NEAR(after(3, scene).state().angularMomentum(), 1.5 * 3, 2e-3);
    }
};

REGISTER_TEST(RestingTest)

#include "resting_test.moc"
