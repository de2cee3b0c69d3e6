#include "tests/support/checks.h"
#include "tests/support/rigging.h"
#include "tests/support/scenes.h"

#include <numbers>

using namespace impulselab;
using namespace impulselab::test;

class RoughImpactsTest : public QObject {
    Q_OBJECT

    static constexpr double inertia = (1 + 0.02 * 0.02) / 12;

    /// A stick of 1 m whose lowest corner is about to meet the floor. Also returns that corner's
    /// arm.
    static std::pair<World, Vec2> stick(double angle, Vec2 velocity, double e, double friction) {
        const Vec2 arm = Mat22::rotation(angle) * Vec2{-0.5, std::cos(angle) > 0 ? -0.01 : 0.01};
        Rig rig(Vec2{});
        rig.addFloor(friction);
        Body& body = rig.add(Shape::box(1, 0.02), {0, 0.01 - arm.y});
        body = {body.shape, {body.pose.position, angle}, {velocity}, BodyType::Dynamic, 1, e,
                friction};
        World world = rig.make();
        world.step();
        return {world, arm};
    }

private slots:
    /// While it slides, Newton, Poisson and Stronge agree.
    void aSkiddingTipPartsAtETimesItsSpeed() {
        for (const double angle : {0.96, 2.18}) {
            for (const double e : {0.0, 0.5, 1.0}) {
                const auto [world, arm] = stick(angle, {10, -1}, e, 0.3);
                const Impact& impact = world.state().impacts.at(0);
                VERIFY_NEAR(impact.impulse, (1 + e) / (1 + arm.x * (arm.x + 0.3 * arm.y) / inertia),
                            1e-9);
                VERIFY_NEAR(impact.partingSpeed, e, 1e-9);
                VERIFY_NEAR(impact.afterB.at(arm).y, impact.partingSpeed, 1e-9);
            }
        }
    }

    void aTipThatGripsKeepsTheAngularMomentumAboutIt() {
        const auto [world, arm] = stick(1, {0, -1}, 0, 2);
        const Velocity after = world.state().impacts.at(0).afterB;
        VERIFY_NEAR(after.at(arm), Vec2{}, 1e-9);
        VERIFY_NEAR(after.angular, cross(-arm, Vec2{0, -1}) / (inertia + lengthSquared(arm)), 1e-9);
    }

    void noImpactAddsEnergyOrMisreportsItsSpeed() {
        Dice dice(1);
        for (int i = 0; i < 2000; ++i) {
            const auto [world, arm] =
                stick(dice.between(0.1, std::numbers::pi - 0.1), {dice.between(-3, 3), -1},
                      std::min(1.0, dice.between(0, 1.5)), dice.between(0, 2));
            const Impact& impact = world.state().impacts.at(0);
            QVERIFY(world.body(1).kineticEnergyAt(impact.afterB) <=
                    world.body(1).kineticEnergyAt(impact.beforeB) * (1 + 1e-12));
            QVERIFY(impact.loss >= -1e-12 && impact.frictionLoss >= 0);
            const Vec2 centre = Vec2{0, 0.01 - arm.y} + impact.time * impact.beforeB.linear;
            VERIFY_NEAR(impact.partingSpeed, impact.afterB.at(impact.point - centre).y, 1e-9);
        }
    }

    void aSpinningBarDoesNotSwingIntoABall() {
        Dice dice(2);
        for (int i = 0; i < 300; ++i) {
            Rig rig(Vec2{});
            rig.add(Shape::box(0.6, 0.1), {}).velocity.angular = dice.between(20, 90);
            rig.bodies[0].restitution = 1;
            rig.add(Shape::circle(0.3), Mat22::rotation(dice.between(0.6, 2.5)) * Vec2{0.58, 0},
                    100);
            VERIFY_NEAR(Record::of(rig.make(), 0.1).overlap, 0.0, 4e-4);
        }
    }
};

REGISTER_TEST(RoughImpactsTest)

#include "rough_impacts_test.moc"
