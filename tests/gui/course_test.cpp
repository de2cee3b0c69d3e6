#include "gui/text/words.h"
#include "tests/support/checks.h"
#include "tests/support/scenes.h"
#include "tests/support/window_driver.h"

#include <QLineEdit>
#include <QScrollArea>
#include <QScrollBar>
#include <QSlider>

using namespace impulselab;
using namespace impulselab::test;

namespace {

/// The levels of a staircase, from the top.
QList<double> stairsOf(const QList<QPointF>& points) {
    QList<double> levels;
    for (const QPointF point : points) {
        if (levels.isEmpty() || std::abs(point.y() - levels.back()) > 1e-9) {
            levels.append(point.y());
        }
    }
    return levels;
}

} // namespace

class CourseTest : public QObject {
    Q_OBJECT

private slots:
    void aNewUserFinishesTheBounceLesson() {
        WindowDriver user;
        user.click("continue");
        QVERIFY(!user.isPaused());
        user.choose("speed", "4×");
        user.click("pageNext");

        // Nothing runs until there is a prediction, and a wrong one gets its own reply.
        user.press(Qt::Key_Space);
        QVERIFY(user.isPaused());
        user.click("choice", 0);
        QVERIFY(user.waitForPause());
        VERIFY_CONTAINS(user.text("verdict"), "Half the speed is not half the energy");
        VERIFY_CONTAINS(user.text("conclusion"), "arrived at 6.26 m/s, left at 3.13 m/s");
        user.click("pageNext");

        auto& slider = user.find<QSlider>();
        WindowDriver::drag(slider, {0.79 * slider.width(), 8}, {0.6 * slider.width(), 8});
        const double e = user.playback().state().bodies[1].restitution;
        VERIFY_NEAR(e, 0.6, 0.05);
        QVERIFY(user.waitForPause());
        const QList<double> stairs = stairsOf(user.plotted("firstChart", 2));
        for (int n = 0; n < 5; ++n) {
            VERIFY_NEAR(stairs.at(n), 2 * g * std::pow(e, 2 * n), 1e-9);
        }
        user.click("pageNext");

        user.click("hintButton");
        VERIFY_CONTAINS(user.text("hint"), "0.8 × 0.8");
        WindowDriver::type(user.find<QLineEdit>("numberGuess"), "36,0 %");
        QVERIFY(user.waitForPause());
        VERIFY_CONTAINS(user.text("verdict"),
                        "Right. You predicted 36 %. The engine measured 36 %.");
        user.click("pageNext");

        QVERIFY(user.waitForPause());
        QCOMPARE(user.text("conclusion"), "");
        WindowDriver::type(user.find<QLineEdit>(), "0,89");
        QVERIFY(user.waitForPause());
        VERIFY_CONTAINS(user.text("conclusion"), "Done.");
        user.click("pageNext");

        for (const Phase phase : allPhases) {
            QCOMPARE(user.text("conclusion"), "");
            user.press(Qt::Key_Right);
            QVERIFY(user.find<QAbstractButton>(toQString(nameOf(phase)) + "Phase").isChecked());
            QVERIFY(!user.canvas().grab().isNull() && !user.canvas().labels().isEmpty());
        }
        VERIFY_CONTAINS(user.text("conclusion"), "Done.");
        user.click("pageNext");

        user.click("pageNext");
        VERIFY_CONTAINS(user.find<QAbstractButton>("continue").text(),
                        "Bounding boxes and the quadtree");
    }

    void everyPageCanBeSolvedAndFitsTheWindow() {
        WindowDriver user;
        for (const Lesson& lesson : user.window().course()) {
            user.click(lesson.id);
            if (lesson.id == "bounce") {
                user.choose("speed", "4×");
            }
            for (const Page& page : lesson.pages) {
                QCOMPARE(user.text("pageTitle"), page.title);
                if (page.task) {
                    user.click("showMe");
                } else if (page.prediction && page.prediction->number) {
                    WindowDriver::type(user.find<QLineEdit>("numberGuess"), "1");
                } else if (page.prediction) {
                    user.click("choice");
                }
                if (page.task || page.prediction) {
                    QVERIFY(user.waitForPause());
                    QVERIFY(!user.text("conclusion").isEmpty());
                }
                QCOMPARE(user.window().size(), QSize(1280, 720));
                const auto* scroller = qobject_cast<QScrollArea*>(
                    user.find<QLabel>("pageTitle").parentWidget()->parentWidget()->parentWidget());
                QTRY_COMPARE(scroller->verticalScrollBar()->maximum(), 0);
                user.click("pageNext");
            }
        }
    }

    void aLessonsSceneOpensInTheSandbox() {
        WindowDriver user;
        user.window().openLesson(0, 6);
        user.click("toSandbox");
        QCOMPARE(user.text("sceneTitle"), "Bouncing ball");
        user.showTab("Course");
        user.click("continue");
        QCOMPARE(user.text("pageTitle"), "What you found");
    }
};

QTEST_MAIN(CourseTest)
#include "course_test.moc"
