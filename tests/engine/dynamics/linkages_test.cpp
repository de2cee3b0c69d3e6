#include "tests/support/checks.h"
#include "tests/support/rigging.h"
#include "tests/support/scenes.h"

#include <numbers>

using namespace impulselab;
using namespace impulselab::test;

class LinkagesTest : public QObject {
    Q_OBJECT

    static Rig ballOnChain(double angle, double mass) {
        const Vec2 end = Mat22::rotation(angle) * Vec2{0, -3};
        Rig rig;
        rig.addChain(pointsAlong({}, end, 10), 1);
        rig.add(Shape::circle(0.2), end, mass);
        rig.hinge(10, 9, end);
        return rig;
    }

    /// Eleven planks on the funicular polygon of their weight and a crate's: slope = shear /
    /// thrust.
    static Rig bridge(double load, double drop) {
        std::vector<Vec2> points{{-0.25, 0}, {0.25, 0}};
        for (int i = 1; i <= 5; ++i) {
            const Vec2 next = points.back() + 0.5 * normalized({2 * (load + 11), load / 2 + i});
            points.push_back(next);
            points.insert(points.begin(), {-next.x, next.y});
        }
        Rig rig;
        rig.addChain(points, 2, 0.8);
        rig.add(Shape::box(0.3, 0.2), {0, 0.125 + drop}, load).friction = 0.8;
        return rig;
    }

private slots:
    void aLoadedChainStretchesButHoldsWhenIterationsAreSet() {
        for (const int iterations : {5, 20, 200}) {
            Rig rig = ballOnChain(1.5, 100);
            rig.settings.iterations = iterations;
            rig.settings.substeps = 8; // With one, a load of 100 links tears the chain apart.
            const Record swing = Record::of(rig.make(), 4);
            VERIFY_NEAR(length(swing.world.body(10).pose.position), 3.0, 0.5);
        }
    }

    void aHeavyBallSwingsOnALightChain() {
        for (const double mass : {100.0, 1e4}) {
            const Record swing = Record::of(ballOnChain(1.5, mass).make(), 4);
            VERIFY_NEAR(swing.drift, 0.0, 1e-3);
            VERIFY_NEAR(swing.jointGap, 0.0, 1e-6);
        }
        // Under so heavy a ball, it is a simple pendulum of 3 m.
        const double period = 2 * std::numbers::pi * std::sqrt(3 / g) * (1 + 0.1 * 0.1 / 16);
        Rig gentle = ballOnChain(0.1, 1e4);
        gentle.settings.dt = period / 200;
        VERIFY_NEAR(Record::of(gentle.make(), 1.25 * period).world.body(10).pose.position.x, 0.0,
                    1e-3);
    }

    void aWhipKeepsItsEnergy() {
        Rig rig;
        for (int i = 0; i < 10; ++i) {
            const Vec2 place{0.25 * (i + 1), 0};
            rig.add(Shape::point(), place);
            rig.join(JointKind::Rod, i, place, i - 1, place - Vec2{0.25, 0});
        }
        const Record whip = Record::of(rig.make(), 10);
        VERIFY_NEAR(whip.drift, 0.0, 5e-4);
        VERIFY_NEAR(whip.jointGap, 0.0, 1e-6);
    }

    void aLoadedBridgeStaysStill() {
        for (const double load : {10.0, 100.0, 1e4}) {
            VERIFY_NEAR(Record::of(bridge(load, 0).make(), 3).wander, 0.0, 1e-4);
        }
    }

    void aBridgeCatchesACrate() {
        const Record caught = Record::of(bridge(100, 1).make(), 2);
        VERIFY_NEAR(caught.gain, 0.0, 1e-3);
        VERIFY_NEAR(caught.jointGap, 0.0, 1e-4);
        QVERIFY(caught.world.body(11).pose.position.y > -0.5);
    }

    void aBridgeDrawnDeadStraightHolds() {
        Rig rig;
        rig.addChain(pointsAlong({}, {5, 0}, 10), 2);
        const Record held = Record::of(rig.make(), 3);
        VERIFY_NEAR(held.wander, 0.0, 2e-3);
        VERIFY_NEAR(held.jointGap, 0.0, 1e-6);
    }

    void aBracedSquareSpinsAsOneBodyAndSharesItsLoad() {
        Rig rig(Vec2{});
        for (const Vec2 corner : {Vec2{0.5, 0.5}, {-0.5, 0.5}, {-0.5, -0.5}, {0.5, -0.5}}) {
            rig.add(Shape::circle(0.05), corner).velocity.linear = 10 * perpendicular(corner);
            for (BodyId other = 0; other < rig.last(); ++other) {
                rig.rod(rig.last(), other);
            }
        }
        const Record spin = Record::of(rig.make(), 10);
        VERIFY_NEAR(spin.drift, 0.0, 1e-9);
        VERIFY_NEAR(spin.angularMomentumDrift, 0.0, 1e-8);

        // √2·side + diagonal = m ω² r, and with the least squares a diagonal takes half of that.
        const double pull = 100 * std::sqrt(0.5);
        VERIFY_NEAR(-spin.world.state().joints[1].force.x, pull / 2, 0.01 * pull);
    }

    void aFreeChainKeepsBothMomenta() {
        Rig rig(Vec2{});
        for (const double speed : {12.0, -10.0, 4.0}) {
            const Vec2 place{0.5 * (rig.last() + 1), 0};
            rig.add(Shape::point(), place).velocity.linear = {1, speed};
        }
        rig.rod(0, 1);
        rig.rod(1, 2);
        const Record flight = Record::of(rig.make(), 10);
        VERIFY_NEAR(flight.momentumDrift, 0.0, 1e-10);
        VERIFY_NEAR(flight.angularMomentumDrift, 0.0, 1e-5);
        VERIFY_NEAR(flight.drift, 0.0, 1e-4);
    }

    void parallelCranksTurnThroughDeadCentre() {
        for (const int cranks : {2, 3}) {
            for (const double speed : {7.0, 10.0, 20.0}) {
                Rig rig;
                rig.add(Shape::box(2, 0.1), {1.6, -0.8}).velocity.linear = speed * Vec2{0.8, 0.6};
                for (int i = 0; i < cranks; ++i) {
                    const Vec2 pin{2.0 * i / (cranks - 1), 0};
                    rig.join(JointKind::Rod, 0, pin + Vec2{0.6, -0.8}, noBody, pin);
                }
                const Record turning = Record::of(rig.make(), 10);
                VERIFY_NEAR(turning.drift, 0.0, 1e-4);
                VERIFY_NEAR(turning.world.body(0).pose.angle, 0.0, 1e-4);
            }
        }
    }

    void aStiffSpringKeepsItsPeriodAndAStifferOneItsEnergy() {
        for (const double stiffness : {1e4, 1e8}) {
            Rig rig(Vec2{});
            rig.add(Shape::point(), {1, 0}).velocity.linear = {1, 0};
            rig.join(JointKind::Spring, 0, {1, 0}, noBody, {}).stiffness = stiffness;
            const Record ringing = Record::of(rig.make(), 0.1);
            VERIFY_NEAR(ringing.drift, 0.0, 1e-9);
            if (stiffness == 1e4) {
                VERIFY_NEAR(ringing.world.body(0).velocity.linear.x, std::cos(10.0), 0.06);
            }
        }
    }

    void aDroppedChainComesToRest() {
        Rig rig;
        rig.addFloor(0.5);
        rig.addChain(pointsAlong({0, 0.5}, {2.2, 2.5}, 10), 0, 0.5);
        const Record fall = Record::of(rig.make(), 4);
        VERIFY_NEAR(fall.gain, 0.0, 1e-4);
        VERIFY_NEAR(fall.jointGap, 0.0, 1e-4);
        VERIFY_NEAR(fall.world.state().kineticEnergy(), 0.0, 1e-6);
    }

    void aWreckingBallKnocksDownAWallExactly() {
        Rig rig = ballOnChain(-1.3, 100);
        rig.addFloor(0.5);
        rig.bodies.back().pose.position.y = -4;
        for (int i = 0; i < 12; ++i) {
            const std::div_t place = std::div(i, 2);
            rig.add(Shape::box(0.4, 0.4), {0.5 + 0.4 * place.rem, -3.3 + 0.4 * place.quot})
                .friction = 0.5;
        }
        const Record wreck = Record::of(rig.make(), 2);
        QVERIFY(wreck.world.state().impactCount > 5);
        QCOMPARE(wreck.world.state().cappedSteps, 0);
        VERIFY_NEAR(wreck.numerical, 0.0, 5e-3);
        VERIFY_NEAR(wreck.jointGap, 0.0, 1e-4);
    }

    void withIterationsSetJointsAreTakenOneByOne() {
        Rig rig = ballOnChain(0, 100);
        rig.settings.iterations = 3;
        World world = rig.make();
        EventLog log;
        world.step({&log});
        QCOMPARE(log.all<event::IterationEnded>().size(), 3U);
        QVERIFY(world.body(10).velocity.linear.y < -0.9 * g / 60);
    }
};

REGISTER_TEST(LinkagesTest)

#include "linkages_test.moc"
