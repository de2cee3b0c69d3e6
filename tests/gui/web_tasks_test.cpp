#include "lessons/playing/goal_ranges.h"
#include "tests/support/checks.h"
#include "tests/support/web_lesson.h"

#include <QRandomGenerator>

using namespace impulselab;
using namespace impulselab::test;

class WebTasksTest : public QObject {
    Q_OBJECT

    static void addBothBrowsers() {
        QTest::addColumn<Browser::Kind>("kind");
        QTest::newRow("Chromium") << Browser::Kind::Chromium;
        QTest::newRow("Firefox") << Browser::Kind::Firefox;
    }

private slots:
    void rangesEndAtTheVeryTickWhereTheResultChanges() {
        QRandomGenerator random(3);
        for (int trial = 0; trial < 200; ++trial) {
            const Tick from = random.bounded(-999, 0);
            const Tick to = from + random.bounded(100, 900);
            std::set<Tick> samples;
            for (Tick sample = -1000; sample <= 1000; sample += 100) {
                samples.insert(sample);
            }
            const std::vector<GoalRange> expected{
                {-1000, from - 1, false}, {from, to, true}, {to + 1, 1000, false}};
            QVERIFY(goalRanges(samples, [&](Tick tick) { return from <= tick && tick <= to; }) ==
                    expected);
        }
    }

    void aTypedValueIsJudgedByTheRangeThatMeetsTheGoal_data() { addBothBrowsers(); }

    /// The first bounce takes mgh (1 − e²), with mgh = 19.62 J. That lies between 10 and 14 J for e
    /// from 0.53520 to 0.70023.
    void aTypedValueIsJudgedByTheRangeThatMeetsTheGoal() {
        QFETCH(Browser::Kind, kind);
        WebLesson page("## Lose some\n**Lose 10 to 14 J.**\n```lab\nscene: ball.json\n"
                       "slider: ball.restitution from 0 to 1, e\nrun: when impacts >= 1\n```\n"
                       "```task\ngoal: lost_impact > 10 && lost_impact < 14\n"
                       "solution: ball.restitution = 0.6\n```\nIt lost {{lost_impact | J}}.\n",
                       kind);
        QCOMPARE(page.evaluate("document.querySelector('.value').value"), "0.8");
        for (const QString miss : {"0.534", "0.702", "0", "1"}) {
            page.enter(".value", miss);
            page.seek(1);
            QCOMPARE(page.text(".verdict"), "Not yet. e = " + miss + " does not meet the goal.");
        }
        page.enter(".value", "1.2");
        QCOMPARE(page.text(".control .wrong"), "Type a number from 0 to 1.");
        QCOMPARE(page.resultOf(0), "open");

        for (const QString hit : {"0.536", "0.699"}) {
            page.enter(".value", hit);
            QCOMPARE(page.resultOf(0), "done: e = 0.536");
            page.seek(1);
            QCOMPARE(page.text(".verdict"), "Done. e = " + hit + " meets the goal.");
            const double shown = page.text(".nearest").section("= ", 1).chopped(1).toDouble();
            QVERIFY(shown > 0.5352 && shown < 0.7003 && std::abs(shown - hit.toDouble()) < 0.05);
            QCOMPARE(page.text(".conclusion"),
                     QString("It lost %1 J.").arg(19.62 * (1 - shown * shown), 0, 'f', 1));
        }
        page.enter(".value", "0.9");
        QVERIFY(!page.text("main").contains("It lost"));
    }

    /// Only with both changes does the ball have more than 50 J: 3 kg × 9.81 m/s² × 2 m = 58.9 J.
    void aTaskMayNeedTwoControls() {
        WebLesson page("## Two\n**Lose over 50 J.**\n```lab\nscene: ball.json\n"
                       "options: ball.restitution, Bounce: 0.8 = lively; 0 = dead\n"
                       "slider: ball.mass from 1 to 4, Mass\nrun: when impacts >= 1\n```\n"
                       "```task\ngoal: lost_impact > 50\nsolution: ball.mass = 3\n"
                       "solution: ball.restitution = 0\n```\n");
        page.enter(".value", "2.6");
        page.seek(1);
        VERIFY_CONTAINS(page.text(".verdict"), "Not yet.");
        page.click(".setting:nth-child(2)");
        QCOMPARE(page.resultOf(0).simplified(), "done: Bounce: dead; Mass = 2.6 kg");
        page.enter(".value", "2.5");
        page.seek(1);
        VERIFY_CONTAINS(page.text(".verdict"), "Not yet.");
    }

    void aTaskOfDraggingIsDoneByTappingAPlace_data() { addBothBrowsers(); }

    void aTaskOfDraggingIsDoneByTappingAPlace() {
        QFETCH(Browser::Kind, kind);
        WebLesson page("## Move it\n**Move it right.**\n```lab\nscene: ball.json\n"
                       "view: -2, -1 to 2, 3\ndrag: ball\nrun: when step >= 1\n```\n"
                       "```task\ngoal: ball.x > 0.9\nsolution: ball.position = 1, 1\n```\n",
                       kind);
        const QJsonArray spots = page.evaluate("view.viewer.clip.frames[0].spots").toArray();
        QCOMPARE(spots.size(), 5);
        const double scale =
            page.evaluate("document.querySelector('canvas').clientWidth / 420").toDouble();
        for (const QJsonValue spot : spots) { // They run from left to right.
            QCOMPARE(page.resultOf(0), "open");
            page.clickAt("canvas", scale * QPointF(spot[0].toDouble() + 5, spot[1].toDouble() - 5));
            page.seek(1);
        }
        QCOMPARE(page.resultOf(0), "done: Position of the ball: E: (1, 1) m");
    }

    void aTaskOfSteppingIsDoneByStepping() {
        WebLesson page("## Step\n**Step to the solver.**\n```lab\nscene: ball.json\nstep: phase\n"
                       "```\n```task\ngoal: phase == 6\nsolution run: solve\n```\nThere.\n");
        QVERIFY(page.evaluate("document.querySelector('.time').hidden").toBool());
        QStringList phases;
        for (int step = 0; step < 6; ++step) {
            QCOMPARE(page.resultOf(0), "open");
            page.click(".stepOn");
            phases.append(page.text(".caption").section(':', 0, 0));
        }
        QCOMPARE(phases.join(' '), "Bounds Broad Narrow Impacts Forces Solve");
        QCOMPARE(page.resultOf(0), "done");
        QCOMPARE(page.text(".conclusion"), "There.");
    }

    void steppingGoesOnPastTheGoalToTheEndOfItsPhase() {
        WebLesson page(
            "## Step\n**Step into forces.**\n```lab\nscene: ball.json\nstep: operation\n"
            "start: impacts\n```\n```task\ngoal: phase == 5\nsolution run: forces\n```\n");
        page.click(".stepOn");
        QCOMPARE(page.resultOf(0), "done");
        page.click(".stepOn");
        VERIFY_CONTAINS(page.text(".caption"), "gravity adds");
    }

    void showMeGivesTheSolutionInWordsAndDoesNotCountAsDone() {
        WebLesson page("## Heavy\n**Make it heavy.**\n```lab\nscene: ball.json\n"
                       "slider: ball.mass from 1 to 4, Mass\nrun: when step >= 2\n```\n"
                       "```task\ngoal: ball.mass > 2\nsolution: ball.mass = 3\n```\n");
        page.click(".showMe");
        QCOMPARE(page.text(".verdict"), "One way: Mass = 3 kg");
        QCOMPARE(page.resultOf(0), "shown");
    }
};

REGISTER_TEST(WebTasksTest)
#include "web_tasks_test.moc"
