#include "engine/measurement/bounces.h"
#include "engine/measurement/restitution.h"
#include "engine/measurement/table.h"
#include "tests/support/checks.h"
#include "tests/support/film.h"
#include "tests/support/scenes.h"

using namespace impulselab;
using namespace impulselab::test;

Q_DECLARE_METATYPE(Film)

class BouncesTest : public QObject {
    Q_OBJECT

    static Bounces bouncesIn(const Film& film) {
        return findBounces(film.readings()).value_or(Bounces{});
    }

private slots:
    void aPerfectFilmGivesThePeaksOfTheory() {
        const Bounces found = bouncesIn({.level = -0.3});
        QVERIFY(found.peaks.size() >= 4);
        VERIFY_NEAR(found.gravity, g, 1e-6);
        VERIFY_NEAR(found.level, -0.3, 1e-6);
        for (std::size_t n = 0; n < found.peaks.size(); ++n) {
            VERIFY_NEAR(found.peaks[n].height, 1.2 * std::pow(0.75, 2 * n), 1e-6);
        }
        VERIFY_NEAR(found.peaks[1].top.value_or(Vec2{}).x, std::sqrt(2.4 / g) * 1.75, 1e-6);
    }

    void aFaultyFilmGivesItsRestitution_data() {
        QTest::addColumn<Film>("film");
        QTest::newRow("plain") << Film{};
        QTest::newRow("fast") << Film{.rate = 240};
        QTest::newRow("held") << Film{.held = 0.4};
        QTest::newRow("starts in the fall") << Film{.seconds = 2.8, .held = -0.2};
        QTest::newRow("lies still after") << Film{.seconds = 20, .held = 3};
        QTest::newRow("drifting floor") << Film{.level = 0.4, .drift = 0.02, .scale = 1.1};
        QTest::newRow("unmarked frames") << Film{.missingShare = 0.15};
        QTest::newRow("sensor") << Film{.rate = 50,
                                        .seconds = 6,
                                        .held = 1,
                                        .level = 1.6,
                                        .scale = -1,
                                        .step = 0.01,
                                        .strayShare = 0.04};
    }
    void aFaultyFilmGivesItsRestitution() {
        QFETCH(Film, film);
        film.noise = 0.002;
        for (film.seed = 0; film.seed < 5; ++film.seed) {
            film.restitution = 0.62 + 0.06 * film.seed;
            const Bounces found = bouncesIn(film);
            QVERIFY(found.peaks.size() >= 3);
            QCOMPARE(found.isUpsideDown, film.scale < 0);
            VERIFY_NEAR(found.start, film.held, 0.02);
            VERIFY_NEAR(restitutionOf(found.peaks).overall.value, film.restitution, 0.005);
        }
    }

    void aCameraThatLooksDownDoesNotChangeTheRestitution() {
        // A pinhole camera 1.5 m above the floor and 2.5 m away, which looks down at 20°.
        const double tilt = 20 * std::numbers::pi / 180;
        std::vector<Vec2> readings = Film{.rate = 60}.readings();
        for (Vec2& reading : readings) {
            reading.y = 1000 * std::tan(std::atan2(reading.y - 1.5, 2.5) + tilt);
        }
        const Bounces found = findBounces(readings).value_or(Bounces{});
        QVERIFY(found.peaks.size() >= 4);
        for (const Estimate& e : restitutionOf(found.peaks).ofEach) {
            VERIFY_NEAR(e.value, 0.75, 0.001);
        }
    }

    void framesThatWereConvertedToAnotherRateStillShowTheBounces() {
        const Film film{.restitution = 0.83};
        for (const double phase : {0.0, 0.007, 0.013, 0.02, 0.027}) {
            std::vector<Vec2> readings;
            for (int frame = 0; frame < 100; ++frame) {
                const double taken = std::floor(frame * 30.0 / 25) / 30;
                readings.push_back({frame / 25.0, film.heightAt(taken + phase)});
            }
            const Bounces found = findBounces(readings).value_or(Bounces{});
            QVERIFY(found.peaks.size() >= 3);
            VERIFY_NEAR(restitutionOf(found.peaks).overall.value, 0.83, 0.02);
        }
    }

    void aRisingRestitutionShowsBounceByBounce() {
        const Restitution e = restitutionOf(
            bouncesIn({.restitution = 0.69, .gainPerBounce = 0.017, .noise = 0.001}).peaks);
        VERIFY_NEAR(e.ofEach.at(0).value, 0.69, 0.003);
        VERIFY_NEAR(e.ofEach.at(2).value, 0.724, 0.006);
        QVERIFY(!e.isPoor);
    }

    void theUncertaintyIsTheSizeOfTheError() {
        double squares = 0;
        for (unsigned seed = 0; seed < 40; ++seed) {
            const Estimate e =
                restitutionOf(bouncesIn({.noise = 0.003, .seed = seed}).peaks).overall;
            squares += std::pow((e.value - 0.75) / e.uncertainty, 2) / 40;
        }
        QVERIFY2(squares > 0.25 && squares < 2, qPrintable(shown(squares)));
    }

    void whatDoesNotBounceHasNoBounces() {
        const std::vector<double (*)(double)> motions{
            [](double t) { return 9 - g * t * t / 2; }, [](double t) { return std::cos(4 * t); },
            [](double t) { return std::exp(-0.4 * t) * std::cos(6 * t); },
            [](double t) { return std::max(0.0, 4 * t - g * t * t / 2); },
            [](double) { return 0.0; }};
        Dice dice(1);
        for (const auto motion : motions) {
            std::vector<Vec2> readings;
            readings.reserve(120);
            for (int frame = 0; frame < 120; ++frame) {
                readings.push_back(
                    {frame / 30.0, motion(frame / 30.0) + dice.between(-0.004, 0.004)});
            }
            QVERIFY(!findBounces(readings));
        }
    }

    void aSmoothSwingHasNoBouncesHoweverNoisy() {
        Dice dice(2);
        for (int round = 0; round < 150; ++round) {
            const double rate = dice.between(3, 9);
            const double damping = dice.between(0.05, 1.2);
            const double seconds = dice.between(1.2, 5);
            const double noise = dice.between(0.001, 0.012);
            const std::array<std::function<double(double)>, 3> motions{
                [&](double t) { return 0.2 * std::exp(-damping * t) * std::cos(rate * t); },
                // The height of a pendulum's bob, and that of a cart on a track with several hills.
                [&](double t) {
                    return 1 - std::cos(std::exp(-damping * t / 4) * std::cos(rate * t / 2));
                },
                [&](double t) { return 0.15 * (1 + std::cos(rate * t)) * std::exp(-damping * t); }};
            std::vector<Vec2> readings;
            readings.reserve(150);
            for (int frame = 0; frame < 30 * seconds; ++frame) {
                readings.push_back({frame / 30.0, motions.at(round % 3)(frame / 30.0) +
                                                      dice.between(-noise, noise)});
            }
            QVERIFY2(!findBounces(readings), qPrintable(QString::number(round)));
        }
    }

    void aCartThatRushesThroughTheDipsOfATrackDoesNotBounce() {
        Dice dice(4);
        for (int round = 0; round < 40; ++round) {
            const double rate = dice.between(3, 7);
            std::vector<Vec2> readings;
            for (int frame = 0; frame < 180; ++frame) {
                const double t = frame / 60.0;
                const double along =
                    rate * t - 0.5 * std::sin(rate * t); // Three times as fast below.
                readings.push_back({t, 0.15 * std::exp(-t / 3) * (1 + std::cos(along)) +
                                           dice.between(-0.002, 0.002)});
            }
            QVERIFY2(!findBounces(readings), qPrintable(QString::number(round)));
        }
    }

    void heightsFromARule() {
        const Restitution exact = restitutionOf(peaksOfHeights({100, 64, 40.96, 0}));
        VERIFY_NEAR(exact.overall.value, 0.8, 1e-9);
        const Restitution one = restitutionOf(peaksOfHeights({100, 64}));
        VERIFY_NEAR(one.ofEach.at(0).uncertainty, 0.4 * std::hypot(0.5 / 100, 0.5 / 64), 1e-12);
        QVERIFY(one.overall.uncertainty > 0);
        QVERIFY(restitutionOf(peaksOfHeights({100, 90, 20, 18})).isPoor);
        VERIFY_CONTAINS(messageOf<DataError>([] { peaksOfHeights({100, 62, 83}); }),
                        "height 3 is 83");
        VERIFY_CONTAINS(messageOf<DataError>([] { peaksOfHeights({100}); }), "two heights");
    }
};

REGISTER_TEST(BouncesTest)
#include "bounces_test.moc"
