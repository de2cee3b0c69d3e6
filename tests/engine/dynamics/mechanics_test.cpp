#include "tests/support/checks.h"
#include "tests/support/scenes.h"

#include <numbers>

using namespace impulselab;
using namespace impulselab::test;

class MechanicsTest : public QObject {
    Q_OBJECT

private slots:
    void aProjectileFollowsItsParabola() {
        VERIFY_NEAR(after(2, sceneOf({moving(point(), {}, {3, 12})})).body(0).pose.position,
                    (Vec2{6, 24 - 2 * g}), 1e-12);
    }

    void aHeadOnImpactIsReportedWhole() {
        const World world = after(1, sceneOf({moving(circle(0.5), {-2, 0}, {4, 0}, 0.5, 0, 2),
                                              moving(circle(0.5), {1.05, 0}, {-1, 0}, 0, 0, 6)},
                                             {}));
        const Impact& impact = world.state().lastImpact;
        const double reducedMass = 2.0 * 6 / 8;
        QCOMPARE(world.state().impactCount, 1);
        QCOMPARE(impact.pair, (BodyPair{0, 1}));
        VERIFY_NEAR(impact.time, 2.05 / 5, 1e-12);
        VERIFY_NEAR(impact.beforeA.linear.x, 4.0, 1e-12);
        VERIFY_NEAR(impact.beforeB.linear.x, -1.0, 1e-12);
        VERIFY_NEAR(impact.afterA.linear.x, (2 - 6 * 0.5 * 5) / 8, 1e-12);
        VERIFY_NEAR(impact.afterB.linear.x, (2 + 2 * 0.5 * 5) / 8, 1e-12);
        VERIFY_NEAR(impact.impulse, 1.5 * 5 * reducedMass, 1e-12);
        VERIFY_NEAR(impact.loss, 0.75 * reducedMass * 25 / 2, 1e-12);
        VERIFY_NEAR(world.state().ledger.lostToImpacts, impact.loss, 1e-12);
    }

    void aSquareThatLandsFlatLeavesFlat() {
        const World world =
            after(0.5, sceneOf({ground(0.5), moving(box(1, 1), {3, 1}, {0, -2}, 0.5, 0.5)}, {}));
        VERIFY_NEAR(world.body(1).velocity.linear, (Vec2{0, 1}), 1e-9);
        VERIFY_NEAR(world.body(1).velocity.angular, 0.0, 1e-9);
    }

    void aGrazingBallStillBounces() {
        const World world = after(
            1, sceneOf({fixed(box(1, 20), {1.1, 0}), moving(circle(0.5), {}, {0.2, 3}, 1)}, {}));
        VERIFY_NEAR(world.body(1).velocity.linear, (Vec2{-0.2, 3}), 1e-12);
    }

    void aGlancingShotLeavesAlongTheLineOfCentres() {
        const World world = after(
            1,
            sceneOf({moving(circle(0.5), {-2, 0}, {4, 0}, 1), moving(circle(0.5), {0, 0.6})}, {}));
        VERIFY_NEAR(world.body(1).velocity.linear, (4 * 0.8 * Vec2{0.8, 0.6}), 1e-5);
    }

    void anOffCentreHitSpinsARod() {
        const World world = after(0.25, sceneOf({moving(circle(0.1), {-1, 0.5}, {4, 0}, 0.7),
                                                 moving(box(0.1, 2), {}, {}, 0, 0, 3)},
                                                {}));
        const double inertia = 3 * (0.01 + 4) / 12;
        VERIFY_NEAR(world.body(1).velocity.angular,
                    -1.7 * 4 / (1 + 1.0 / 3 + 0.25 / inertia) * 0.5 / inertia, 1e-9);
    }

    void aSkidBecomesARollAtTheRightTime() {
        Scene scene = sceneOf({ground(0.2), moving(circle(0.3), {0, 0.3}, {3, 0}, 0, 0.2)});
        scene.world.dt = 0.001;
        World world = after(0.509, scene);
        VERIFY_NEAR(world.body(1).velocity.linear.x, 3 - 0.2 * g * 0.509, 1e-9);
        world.step();
        VERIFY_NEAR(world.body(1).velocity.linear.x, 2.0, 1e-9);
        runFor(world, 1);
        VERIFY_NEAR(world.body(1).velocity.angular, -2 / 0.3, 1e-9);
        VERIFY_NEAR(world.state().ledger.lostToFriction, 9.0 / 6, 1e-9);
    }

    void tilesHaveNoSeams() {
        for (const ShapeSpec& shape : {box(0.8, 0.8), circle(0.4)}) {
            std::vector<BodySpec> bodies{moving(shape, {0, 0.4}, {3.7, 0})};
            for (int i = -1; i < 20; ++i) {
                bodies.push_back(fixed(box(1, 1), {i * 1.0, -0.5}));
            }
            VERIFY_NEAR(after(4, sceneOf(bodies)).body(0).velocity.linear, (Vec2{3.7, 0}), 1e-4);
        }
    }

    void blocksCountPi() {
        for (const auto& [heavy, collisions] : {std::pair(1e2, 31), std::pair(1e4, 314)}) {
            const World world = after(
                12, sceneOf({fixed(box(1, 4), {-0.5, 0}), moving(box(0.5, 0.5), {1.25, 0}, {}, 1),
                             moving(box(1, 1), {3, 0}, {-1, 0}, 1, 0, heavy)},
                            {}));
            QCOMPARE(world.state().impactCount, collisions);
        }
    }

    void aTopplingPlankKeepsItsEnergyUntilItLands() {
        BodySpec plank = moving(box(0.1, 2), {0, std::cos(0.2) + 0.05 * std::sin(0.2)});
        plank.angleDegrees = 0.2 * 180 / std::numbers::pi;
        World world = makeWorld(sceneOf({ground(), plank}));
        const double start = world.state().energy();
        while (world.body(1).pose.angle < 1.3) {
            world.step();
        }
        VERIFY_NEAR(world.state().energy(), start, 1e-3 * start);
        VERIFY_NEAR(world.body(1).pose.position.x, 0.0, 1e-9);
    }

    void aPointBouncesBetweenWalls() {
        Scene scene = sceneOf({moving(point(), {5, 1}, {6, 0.5})}, {});
        scene.world.walls = Walls{{{0, 0}, {10, 6}}, 0.7};
        VERIFY_NEAR(after(2, scene).body(0).pose.position, (Vec2{10 - 0.7 * 7, 2}), 1e-12);
    }

    void theFloorKeepsAShareAtEachImpactAndEachStepAtRest() {
        Scene scene =
            sceneOf({moving(point(), {1, 2}, {3, 0}, 0.8), moving(point(), {1, 0}, {3, 0})});
        scene.world.walls = Walls{{{0, 0}, {100, 10}}, 0, 0, 0.8};
        VERIFY_NEAR(after(0.1, scene).body(1).velocity.linear.x, 3 * std::pow(0.8, 6), 1e-12);
        const World world = after(2, scene);
        VERIFY_NEAR(world.body(0).velocity.linear.x, 3 * 0.8 * 0.8, 1e-12);
        VERIFY_NEAR(world.state().ledger.lostToFriction, 4.5 * (1 - std::pow(0.8, 4)) + 4.5, 1e-9);
    }

    void bodiesOnOneSpotPartWithoutSpeed() {
        for (const ShapeSpec& shape : {circle(0.5), box(1, 1)}) {
            const World world = after(3, sceneOf({moving(shape, {}), moving(shape, {})}, {}));
            VERIFY_NEAR(length(world.body(0).pose.position - world.body(1).pose.position), 1.0,
                        1e-3);
            QCOMPARE(world.state().kineticEnergy(), 0.0);
        }
    }

    void aPyramidStands() {
        std::vector<BodySpec> bodies{ground(0.6)};
        for (int level = 0; level < 12; ++level) {
            for (int i = 0; i < 12 - level; ++i) {
                bodies.push_back(moving(box(1, 1), {i + level / 2.0, level + 0.5}, {}, 0, 0.6));
            }
        }
        VERIFY_NEAR(after(5, sceneOf(bodies)).state().bodies.back().pose.position,
                    bodies.back().position, 0.01);
    }

    void dragIsExponentialAndHasATerminalSpeed() {
        Scene scene = sceneOf({moving(point(), {}, {4, 0})});
        scene.bodies[0].drag = 0.7;
        VERIFY_NEAR(after(2, scene).body(0).velocity.linear,
                    (Vec2{4 * std::exp(-1.4), -g / 0.7 * (1 - std::exp(-1.4))}), 1e-12);
        scene.world.gravity = {};
        VERIFY_NEAR(after(2, scene).state().ledger.lostToDamping, 8 * (1 - std::exp(-2.8)), 1e-12);
    }

    void anExplosionFiresOnTimeAndFadesWithDistance() {
        Scene scene =
            sceneOf({moving(circle(0.5), {1.5, 0}, {}, 0, 0, 2), moving(circle(0.5), {-6, 0}),
                     moving(circle(0.2), {}), moving(box(2, 0.2), {0.8, 2.1})},
                    {});
        scene.explosions = {{{}, 5, 10, 0.5}};
        World world = after(0.5, scene);
        QCOMPARE(world.state().kineticEnergy(), 0.0);
        world.step();
        VERIFY_NEAR(world.body(0).velocity.linear, (Vec2{10 * 0.8 / 2, 0}), 1e-12);
        QCOMPARE(world.body(1).velocity, Velocity{});
        QCOMPARE(world.body(2).velocity, Velocity{});
        VERIFY_NEAR(world.body(3).velocity.angular, -10 * 0.6 * 0.8 / (4.04 / 12), 1e-12);
        VERIFY_NEAR(world.state().ledger.workIn, world.state().kineticEnergy(), 1e-12);
    }

    void anExplosionOnDemandPushesABodyAroundItAtItsCentre() {
        World world = after(1, sceneOf({moving(box(4, 4), {0.6, 0.8})}, {}));
        world.addExplosion({{}, 5, 10});
        runFor(world, 1);
        VERIFY_NEAR(world.body(0).velocity.linear, (Vec2{6, 8}), 1e-12);
        QCOMPARE(world.body(0).velocity.angular, 0.0);
    }
};

REGISTER_TEST(MechanicsTest)
#include "mechanics_test.moc"
