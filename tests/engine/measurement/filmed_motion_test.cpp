#include "engine/measurement/carts.h"
#include "engine/measurement/swing_fit.h"
#include "tests/support/checks.h"

#include <numbers>
#include <random>

using namespace impulselab;
using namespace impulselab::test;

/// Paths as a tracker gives them: with noise, a few stray marks, and a hand at each end.
class FilmedMotionTest : public QObject {
    Q_OBJECT

    static MeasuredPath filmed(double seconds, const std::function<Vec2(double)>& placeAt,
                               unsigned seed) {
        std::mt19937 random(seed);
        std::normal_distribution<double> noise(0, 0.0005);
        MeasuredPath path;
        for (int frame = 0; frame < 60 * seconds; ++frame) {
            const double stray = frame % 41 == 17 ? 0.03 : 0;
            path.push_back(
                {frame / 60.0, placeAt(frame / 60.0) + Vec2{noise(random) + stray, noise(random)}});
        }
        return path;
    }

    static std::vector<Vec2> filmedOnLine(double seconds, const std::function<double(double)>& at,
                                          unsigned seed) {
        return readingsAlong(
            filmed(seconds, [&](double t) { return Vec2{at(t), 0}; }, seed), {1, 0});
    }

private slots:
    void aWideSwingGivesGOnlyWithItsAmplitude() {
        // A swing of 60° takes 1.0732 times as long as a very small one.
        constexpr double length = 0.7;
        constexpr double roll = 0.05;
        std::vector<double> angles;
        Vec2 state{std::numbers::pi / 3, 0};
        for (int step = 0; step <= 60'000; ++step) {
            angles.push_back(state.x);
            state.y -= 1e-4 * 9.81 / length * std::sin(state.x);
            state.x += 1e-4 * state.y;
        }
        const auto placeAt = [&](double t) {
            // A hand pulls it aside for half a second, and holds it there for another half.
            const double angle = t < 1 ? std::min(1.0, 2 * t) * angles.front()
                                       : angles[static_cast<std::size_t>((t - 1) * 1e4)];
            return Vec2{2, 3} + length * Vec2{std::sin(angle + roll), -std::cos(angle + roll)};
        };
        for (unsigned seed = 1; seed <= 5; ++seed) {
            const MeasuredSwing swing =
                findSwing(filmed(7, placeAt, seed)).value_or(MeasuredSwing{});
            VERIFY_NEAR(swing.pivot, (Vec2{2, 3}), 0.003);
            VERIFY_NEAR(swing.length.value, length, 0.003);
            VERIFY_NEAR(swing.period.value,
                        1.0732 * 2 * std::numbers::pi * std::sqrt(length / 9.81), 0.002);
            VERIFY_NEAR(swing.gravity.value, 9.81, 0.06);
            VERIFY_NEAR(swing.down.x, roll, 0.01);
            VERIFY_NEAR(swing.times.min, 1.0, 0.06);
        }
    }

    void whatDoesNotSwingOnAnArcHasNoPivot() {
        QVERIFY(!findSwing({}));
        QVERIFY(!findSwing(filmed(5, [](double) { return Vec2{}; }, 1)));
        QVERIFY(!findSwing(filmed(5, [](double t) { return Vec2{t, t * t}; }, 1)));
        QVERIFY(!findSwing(filmed(5, [](double t) { return Vec2{0.2 * std::sin(4 * t), 0}; }, 1)));
    }

    void thePushAndTheCatchAreLeftOutOfACartsRun() {
        // It waits for 2 s, is pushed to 0.8 m/s in 0.2 s, slows at 0.15 m/s², and is caught at 4
        // s.
        const auto positionAt = [](double t) {
            const double pushed = std::clamp(t - 2, 0.0, 0.2);
            const double rolled = std::clamp(t - 2.2, 0.0, 1.8);
            return 2 * pushed * pushed + 0.8 * rolled - 0.075 * rolled * rolled;
        };
        for (unsigned seed = 1; seed <= 5; ++seed) {
            const SteadyRun run =
                findSteadyRun(filmedOnLine(6, positionAt, seed)).value_or(SteadyRun{});
            VERIFY_NEAR(run.start.acceleration.value, -0.15, 0.005);
            VERIFY_NEAR(run.start.velocity.value, 0.8 - 0.15 * (run.start.time - 2.2), 0.005);
            VERIFY_NEAR(run.start.time, 2.2, 0.15);
            VERIFY_NEAR(run.end, 4.0, 0.15);
        }
        QVERIFY(!findSteadyRun(filmedOnLine(3, [](double) { return 1; }, 1)));
        QVERIFY(!findSteadyRun({}));
    }

    void aWobbleOfTheCameraIsNotTakenForTheCartsAcceleration() {
        const auto positionAt = [](double t) {
            return 0.4 * t + 0.05 * t * t + 0.008 * std::sin(15 * t);
        };
        const SteadyRun run = findSteadyRun(filmedOnLine(3, positionAt, 1)).value_or(SteadyRun{});
        VERIFY_NEAR(run.start.acceleration.value, 0.1, 0.015);
    }

    void frictionOnTheTrackIsNotCountedAsMomentumLost_data() {
        QTest::addColumn<double>("e");
        QTest::newRow("sticking") << 0.0;
        QTest::newRow("bouncing") << 0.9;
    }
    void frictionOnTheTrackIsNotCountedAsMomentumLost() {
        QFETCH(const double, e);
        // At 1.51 s, 1 kg at 0.6 m/s meets 0.5 kg at rest. What rolls slows at 0.1 m/s².
        const std::array after{0.4 - 0.2 * e, 0.4 + 0.4 * e};
        const auto rolling = [](double velocity, double t) { return t * (velocity - 0.05 * t); };
        const auto first = [&](double t) { return rolling(t < 1.51 ? 0.6 : after[0], t - 1.51); };
        const auto second = [&](double t) {
            return 0.2 + rolling(after[1], std::max(0.0, t - 1.51));
        };
        int withinUncertainty = 0;
        for (unsigned seed = 1; seed <= 20; ++seed) {
            const CartCollision found =
                findCollision(filmedOnLine(3, first, seed), filmedOnLine(3, second, 100 + seed))
                    .value_or(CartCollision{});
            const Estimate momentum = totalMomentumOf(found.after, {1, 0.5});
            VERIFY_NEAR(found.time, 1.51, 0.005);
            VERIFY_NEAR(totalMomentumOf(found.before, {1, 0.5}).value, 0.6, 0.008);
            VERIFY_NEAR(momentum.value, 0.6, 0.008);
            VERIFY_NEAR(found.restitution().value, e, 0.02);
            VERIFY_NEAR(found.ratioOfMasses().value, 0.5, 0.02);
            withinUncertainty += std::abs(momentum.value - 0.6) < momentum.uncertainty ? 1 : 0;
        }
        // A standard uncertainty covers the truth about two times in three.
        QVERIFY2(withinUncertainty >= 9 && withinUncertainty <= 18,
                 qPrintable(QString::number(withinUncertainty)));
    }

    void cartsThatDoNotMeetHaveNoCollision() {
        const std::vector<Vec2> still = filmedOnLine(3, [](double) { return 2; }, 1);
        QVERIFY(!findCollision(filmedOnLine(3, [](double t) { return 0.3 * t; }, 2), still));
        QVERIFY(!findCollision(filmedOnLine(3, [](double t) { return -0.3 * t; }, 2), still));
        QVERIFY(!findCollision(filmedOnLine(3, [](double) { return 0; }, 2), still));
        QVERIFY(!findCollision({}, still));
    }
};

REGISTER_TEST(FilmedMotionTest)
#include "filmed_motion_test.moc"
