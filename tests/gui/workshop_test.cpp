#include "gui/charts/chart_view.h"
#include "gui/course/lesson_panel.h"
#include "gui/workshop/case_figure.h"
#include "gui/workshop/workshop_view.h"
#include "tests/support/window_driver.h"
#include "tests/workshop/student.h"

#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTreeWidget>

using namespace impulselab;
using namespace impulselab::test;

class WorkshopTest : public QObject {
    Q_OBJECT

    static bool waitForStatus(WindowDriver& user, const QString& words) {
        return QTest::qWaitFor([&] { return user.text("projectStatus").contains(words); }, 90'000);
    }

    static void chooseStage(WindowDriver& user, int stage) {
        auto& list = user.find<QTreeWidget>("stages");
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {},
                          list.visualItemRect(list.topLevelItem(stage)).center());
    }

    static QString labelsOf(WindowDriver& user) {
        auto& figure = user.find<CaseFigure>();
        figure.grab();
        QStringList texts;
        for (const Label& label : figure.lettering().labels) {
            texts.append(label.area.isEmpty() ? "no room" : label.text);
        }
        return texts.join('\n');
    }

private slots:
    void aStudentStartsAProjectAndMendsAMistake() {
        const QTemporaryDir home;
        const QString folder = home.filePath("Zoë's engine");
        {
            WindowDriver user(home.path());
            user.showTab("Workshop");
            user.click("startProject");
            user.find<QLineEdit>("projectFolder").setText(folder);
            user.answer("ok");
            QVERIFY(waitForStatus(user, "0 of 11 stages pass"));
            VERIFY_CONTAINS(user.text("caseVerdict"), "not written yet");

            writeFile(folder + "/engine.py", "def move(:\n");
            QTRY_VERIFY_WITH_TIMEOUT(user.visible<QPlainTextEdit>("printed"), 20'000);
            VERIFY_CONTAINS(user.find<QPlainTextEdit>("printed").toPlainText(), "SyntaxError");

            writeFile(folder + "/engine.py",
                      solutionFile("engine.py").replace("corners(other) or ", ""));
            QVERIFY(waitForStatus(user, "10 of 11 stages pass"));
            chooseStage(user, 4);
            VERIFY_CONTAINS(user.text("caseMistake"), "nearest corner");
            VERIFY_CONTAINS(labelsOf(user), "yours: b gets out by");
            VERIFY_CONTAINS(labelsOf(user), "ours: b gets out by");

            user.click("stepOurs");
            QCOMPARE(user.playback().scene().title, "A corner is in a circle");
            QVERIFY(user.find<QAbstractButton>("narrowPhase").isChecked());
            user.showTab("Workshop");
            user.click("readPage");
            QCOMPARE(user.text("pageTitle"), "The missing axis");
            user.window().lessonPanel().showPage(11);
            user.click("toWorkshop");
            QTRY_COMPARE(user.text("stageTitle"), "Stage 5: Overlap");
        }
        writeFile(folder + "/engine.py", solutionFile("engine.py"));
        WindowDriver user(home.path());
        user.showTab("Workshop");
        QVERIFY(waitForStatus(user, "11 of 11 stages pass"));

        // A box of 1 kg flies freely: ours keeps its energy, and theirs loses (g dt)²/2 a step.
        chooseStage(user, 10);
        while (user.find<QAbstractButton>("previousCase").isEnabled()) {
            user.click("previousCase");
        }
        const Plot& plot = user.find<ChartView>("energyOfBoth").plot();
        VERIFY_NEAR(plot.points(0).back().y(), plot.points(0).front().y(), 1e-9);
        VERIFY_NEAR(plot.points(1).front().y() - plot.points(1).back().y(), 9.81 * 9.81 / 120,
                    1e-6);
    }

    void aStarterNeverReplacesAFile() {
        const Student student;
        student.write("engine.py", "mine");
        WindowDriver user;
        user.showTab("Workshop");
        user.click("startProject");
        user.find<QLineEdit>("projectFolder").setText(student.project().folder);
        user.click("ok");
        VERIFY_CONTAINS(user.text("formNote"), "already has a file “engine.py”");
        QCOMPARE(QFileInfo(student.project().folder + "/engine.py").size(), 4);
    }

    void aFailedBuildShowsItsErrorsAndItsOutputStartsNoRun() {
        const Student student;
        WindowDriver user;
        GradingRun& run = user.window().showWorkshop().run();
        run.open(
            {student.project().folder, "touch a.o log.txt; echo '<b>oops' >&2; false", "true"});
        QVERIFY(waitForStatus(user, "The build failed"));
        VERIFY_CONTAINS(user.find<QPlainTextEdit>("printed").toPlainText(), "<b>oops");
        const QString& folder = student.project().folder;
        QCOMPARE(run.project().value_or(Project()).sources(),
                 (QStringList{folder + "/engine.py", folder + "/protocol.py"}));
    }

    void aRayIsWorkedEdgeByEdge() {
        WindowDriver user;
        user.window().showWorkshop().showStage("rays");
        for (int i = 0; i < 3; ++i) {
            user.click("nextCase");
        }
        QCOMPARE(user.text("caseTitle"), "A ray goes through a level box");
        QString seen;
        for (int i = 0; i < 5; ++i) {
            user.click("stepOurs");
            seen += labelsOf(user);
        }
        QCOMPARE(seen.count("a way in"), 2);
        QCOMPARE(seen.count("a way out"), 2);
        VERIFY_CONTAINS(user.text("caseWorking"), "5 of 5. The last way in counts");
    }
};

REGISTER_TEST(WorkshopTest)
#include "workshop_test.moc"
