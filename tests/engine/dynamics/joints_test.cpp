#include "engine/dynamics/queries.h"
#include "tests/support/checks.h"
#include "tests/support/scenes.h"

#include <numbers>

using namespace impulselab;
using namespace impulselab::test;

namespace {

constexpr double fullTurn = 2 * std::numbers::pi;

/// A pendulum's period over its period for small swings, by the arithmetic-geometric mean.
double swingFactor(double amplitude) {
    double a = 1;
    double b = std::cos(amplitude / 2);
    for (int i = 0; i < 8; ++i) {
        std::tie(a, b) = std::pair((a + b) / 2, std::sqrt(a * b));
    }
    return 1 / a;
}

/// The mean time between the first body's passages to the right through x = `centre`.
double periodOf(World& world, double centre) {
    std::vector<double> times;
    while (world.state().time < 60) {
        const double before = world.body(0).pose.position.x - centre;
        world.step();
        if (const double now = world.body(0).pose.position.x - centre; before < 0 && now >= 0) {
            times.push_back(world.state().time - world.state().settings.dt * now / (now - before));
        }
    }
    return (times.back() - times.front()) / static_cast<double>(times.size() - 1);
}

Scene tied(Scene scene, const std::vector<JointSpec>& joints) {
    scene.joints = joints;
    return scene;
}

Scene onSpring(double stiffness, double damping) {
    return tied(sceneOf({moving(circle(0.1), {2.5, 0})}, {}),
                {{JointKind::Spring, "b0", "", {}, Vec2{}, stiffness, damping, 2}});
}

} // namespace

class JointsTest : public QObject {
    Q_OBJECT

private slots:
    void aPendulumKeepsItsPeriodLengthAndEnergy() {
        World world = makeWorld(
            tied(sceneOf({moving(circle(0.05), 1.5 * Vec2{std::sin(1.2), -std::cos(1.2)})}),
                 {{JointKind::Rod, "b0", "", {}, Vec2{}}}));
        const double start = world.state().energy();
        VERIFY_NEAR(periodOf(world, 0) / (fullTurn * std::sqrt(1.5 / g) * swingFactor(1.2)), 1.0,
                    5e-4);
        VERIFY_NEAR(length(world.body(0).pose.position), 1.5, 1e-9);
        VERIFY_NEAR(world.state().energy(), start, 1e-9);
    }

    void aHingedBarIsAPhysicalPendulum() {
        World world = makeWorld(
            tied(sceneOf({moving(box(2, 0.1), {1, 0})}), {{JointKind::Hinge, "b0", "", Vec2{}}}));
        VERIFY_NEAR(periodOf(world, 0) /
                        (fullTurn * std::sqrt((4.01 / 12 + 1) / g) * swingFactor(fullTurn / 4)),
                    1.0, 5e-4);
        VERIFY_NEAR(world.state().energy(), 0.0, 1e-9);
    }

    void aDoublePendulumDoesNotRunDown() {
        const World world =
            after(60, tied(sceneOf({moving(point(), {1, 0}), moving(point(), {2, 0})}),
                           {{JointKind::Rod, "b0", "", {}, Vec2{}}, {JointKind::Rod, "b1", "b0"}}));
        VERIFY_NEAR(world.state().energy(), 0.0, 1e-3 * 3 * g);
    }

    void aFreeChainKeepsItsMomentumAndEnergy() {
        World world = after(
            0.1, tied(sceneOf({moving(point(), {}, {1, 6}), moving(point(), {0.5, 0}, {1, -5}),
                               moving(point(), {1, 0}, {1, 2})},
                              {}),
                      {{JointKind::Rod, "b0", "b1"}, {JointKind::Rod, "b1", "b2"}}));
        runFor(world, 30);
        VERIFY_NEAR(world.state().momentum(), (Vec2{3, 3}), 1e-9);
        VERIFY_NEAR(world.state().energy(), 34.0, 1e-6);
    }

    void aHingeTakesPartInAnImpact() {
        const World world = after(0.4, tied(sceneOf({moving(circle(0.1), {-1, -0.7}, {3, 0}, 1),
                                                     moving(box(0.1, 2), {0, -1}, {}, 0, 0, 3)},
                                                    {}),
                                            {{JointKind::Hinge, "b1", "", Vec2{}}}));
        const double inertia = 3 * (4.01 / 12 + 1);
        VERIFY_NEAR(world.state().lastImpact.afterB.angular,
                    2 * 3 / (1 + 0.49 / inertia) * 0.7 / inertia, 1e-9);
        VERIFY_NEAR(world.state().energy(), 4.5, 1e-9);
    }

    void hingedBodiesDoNotCollide() {
        const Scene scene = tied(sceneOf({moving(box(2, 1), {}), moving(box(2, 1), {1, 0})}, {}),
                                 {{JointKind::Hinge, "b0", "b1", Vec2{0.5, 0}}});
        QVERIFY(inspect(makeWorld(scene).state()).candidates.empty());
        VERIFY_NEAR(after(1, scene).body(1).pose.position, (Vec2{1, 0}), 1e-12);
    }

    void aRodThatSnapsTightIsAnInelasticImpact() {
        const World world = after(0.1, tied(sceneOf({moving(point(), {1, 0}, {4, 0})}, {}),
                                            {{JointKind::Rod, "b0", "", {}, Vec2{}}}));
        VERIFY_NEAR(world.state().ledger.lostToImpacts, 8.0, 1e-12);
    }

    void aSpringOscillatesForEver() {
        World world = makeWorld(onSpring(20, 0));
        VERIFY_NEAR(periodOf(world, 2) / (fullTurn / std::sqrt(20.0)), 1.0, 1e-3);
        VERIFY_NEAR(world.state().energy(), 2.5, 1e-9);
        VERIFY_NEAR(after(1, onSpring(1e8, 0)).state().energy() / 1.25e7, 1.0, 1e-9);
    }

    void aDamperTakesTheSpringsEnergy() {
        VERIFY_NEAR(after(20, onSpring(20, 2)).state().ledger.lostToDamping, 2.5, 1e-9);
    }

    void explicitEulerBlowsASpringUp() {
        Scene scene = onSpring(20, 0);
        scene.world.integrator = Integrator::ExplicitEuler;
        const World world = after(2, scene);
        VERIFY_NEAR(world.state().energy(), 2.5 * std::pow(1 + 20.0 / 3600, 120), 1e-9);
        VERIFY_NEAR(world.state().ledger.integratorError, world.state().energy() - 2.5, 1e-9);

        scene.joints[0].stiffness = 1e9;
        VERIFY_CONTAINS(messageOf<std::runtime_error>([&] { after(10, scene); }), "finite");
    }

    void aCradleOnRodsKeepsSwinging() {
        Scene scene = sceneOf(std::vector(5, moving(circle(0.1), {}, {}, 1)));
        for (int i = 0; i < 5; ++i) {
            scene.bodies[i].position = i == 0 ? Vec2{-0.6, -0.8} : Vec2{0.2 * i, -1};
            scene.joints.push_back(
                {JointKind::Rod, scene.bodies[i].name, "", {}, Vec2{0.2 * i, 0}});
        }
        World world = after(18, scene);
        double highest = -1;
        for (int step = 0; step < 130; ++step) {
            world.step();
            highest = std::max(highest, world.body(4).pose.position.y);
            VERIFY_NEAR(world.body(2).pose.position.x, 0.4, 1e-3);
        }
        VERIFY_NEAR(highest, -0.8, 1e-3);
    }

    void theForcesOnAHangingBodyBalance() {
        const World world = after(1, tied(sceneOf({moving(circle(0.1), {0, -1}, {}, 0, 0, 2)}),
                                          {{JointKind::Rod, "b0", "", {}, Vec2{}}}));
        const std::vector<Force> forces = forcesOn(world.state(), 0);
        QCOMPARE(forces.size(), 2U);
        VERIFY_NEAR(forces[0].force, (Vec2{0, -2 * g}), 1e-9);
        VERIFY_NEAR(forces[1].force, (Vec2{0, 2 * g}), 1e-9);
    }
};

REGISTER_TEST(JointsTest)
#include "joints_test.moc"
