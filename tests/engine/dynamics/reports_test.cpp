#include "engine/trace/wording.h"
#include "tests/support/checks.h"
#include "tests/support/scenes.h"
#include "tests/support/stepping.h"

using namespace impulselab;
using namespace impulselab::test;

/// What a step reports must be what it did.
class ReportsTest : public QObject {
    Q_OBJECT

    static EventLog stepOf(const Scene& scene, int stepsBefore = 0) {
        World world = makeWorld(scene);
        for (int step = 0; step < stepsBefore; ++step) {
            world.step();
        }
        EventLog log;
        world.step({&log});
        return log;
    }

private slots:
    void aCutPassShowsTheForcesThatCounted() {
        const EventLog log = stepOf(bulletAtThinWall());
        const auto falls = log.all<event::GravityApplied>();
        const auto moves = log.all<event::BodyMoved>();
        QCOMPARE(falls.size(), 2U);
        QCOMPARE(moves.size(), 2U);
        VERIFY_NEAR(falls[0].time, (3 - 0.05 - 0.025) / 300, 1e-8);
        VERIFY_NEAR(falls[0].time + falls[1].time, 1.0 / 60, 1e-15);
        for (const std::size_t pass : {0, 1}) {
            QCOMPARE(moves[pass].time, falls[pass].time);
            QCOMPARE(moves[pass].change.after.linear, falls[pass].change.after.linear);
        }
    }

    void aStackAtRestShowsNoFriction() {
        const auto pushes = stepOf(stackOfThree(), 3).all<event::FrictionPushed>();
        QVERIFY(pushes.size() >= 6);
        for (const event::FrictionPushed& push : pushes) {
            VERIFY_NEAR(push.total, 0.0, 1e-8);
        }
    }

    void eachAdvanceIsSafeAndStartsWhereTheLastEnded() {
        const EventLog log = stepOf(spinningBoxLanding());
        const auto advances = log.all<event::Advanced>();
        const double impact = log.all<event::StepCut>().at(0).time;
        QVERIFY(advances.size() >= 2);
        double reached = 0;
        for (const event::Advanced& advance : advances) {
            if (advance.number == 1 && reached > 0) {
                break;
            }
            VERIFY_NEAR(advance.time, reached, 1e-12);
            const Aabb box = PlacedShape(Shape::box(1, 0.6), advance.poseB).bounds();
            VERIFY_NEAR(length(advance.across.to - advance.across.from), box.min.y, 1e-9);
            reached += advance.safeTime;
            QVERIFY(reached <= impact + 1e-12);
        }
        VERIFY_NEAR(reached, impact, 1e-12);
    }

    void theEdgeThatGivesAnAxisFacesTheOtherBody() {
        for (const Vec2 place : {Vec2{0.9, 0.8}, {-0.9, 0.8}, {-0.9, -0.8}, {0.9, -0.8}}) {
            Scene scene = sceneOf({moving(box(1, 1), {}), moving(box(1, 1), place)}, {});
            scene.world.continuous = false;
            const auto axes = stepOf(scene).all<event::AxisTested>();
            QCOMPARE(axes.size(), 4U);
            for (const event::AxisTested& axis : axes) {
                const bool isOfA = axis.source == event::AxisSource::EdgeOfA;
                const Vec2 outwards =
                    (axis.origin.from + axis.origin.to) / 2 - (isOfA ? Vec2{} : place);
                QVERIFY(dot(outwards, isOfA ? place : -place) > 0);
            }
        }
    }

    void restingBodiesAreSaidToTouch() {
        const auto ways = stepOf(stackOfThree(), 30).all<event::ShortestWayOut>();
        QCOMPARE(ways.size(), 3U);
        for (const event::ShortestWayOut& way : ways) {
            VERIFY_CONTAINS(QString(wordingOf(way).sentence), "touching");
        }
    }

    void aStackEndsItsSolveAtRestAndCarriesItsWeight() {
        const EventLog log = stepOf(stackOfThree());
        const auto holds = log.all<event::Held>();
        QCOMPARE(holds.size(), 3U);
        for (const event::Held& held : holds) {
            VERIFY_NEAR(held.impulse / held.time, (3 - held.pair.a) * g, 1e-6);
        }
        Playback playback(stackOfThree());
        playback.goTo({static_cast<int>(Phase::Solve), Playback::phaseEnd});
        const PhaseRecord& solve = playback.inside()->phase;
        const int shown = solve.highlight(noBody);
        QVERIFY(std::holds_alternative<event::Held>(solve.entries[shown].event));
        for (const Body& body : solve.stateAt(shown).bodies) {
            VERIFY_NEAR(length(body.velocity.linear), 0.0, 1e-8);
        }
    }
};

REGISTER_TEST(ReportsTest)
#include "reports_test.moc"
