#include "engine/scene/scene_file.h"
#include "gui/course/lesson_panel.h"
#include "gui/sandbox/sandbox.h"
#include "gui/widgets/word_box.h"
#include "tests/support/checks.h"
#include "tests/support/film.h"
#include "tests/support/layout_faults.h"
#include "tests/support/scenes.h"
#include "tests/support/window_driver.h"

#include <QClipboard>
#include <QComboBox>
#include <QLineEdit>
#include <QMessageBox>
#include <QMimeData>
#include <QPlainTextEdit>

using namespace impulselab;
using namespace impulselab::test;

class MeasuredDataTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    void drop(WindowDriver& user, const std::string& text, const QString& name = "film.txt") {
        QMimeData file;
        file.setUrls({QUrl::fromLocalFile(
            writeFile(folder_.filePath(name), QByteArray::fromStdString(text)))});
        QDragEnterEvent enter({300, 300}, Qt::CopyAction, &file, Qt::LeftButton, {});
        QApplication::sendEvent(&user.window(), &enter);
        QDropEvent release({300, 300}, Qt::CopyAction, &file, Qt::LeftButton, {});
        QApplication::sendEvent(&user.window(), &release);
    }

    static const Scene& sceneIn(WindowDriver& user) {
        return user.window().sandbox().editor().draft().scene;
    }

    static void runTo(WindowDriver& user, int step) {
        user.window().session().seek(step);
        QVERIFY(user.waitForPause());
    }

    static Scene ballOnTable() {
        Scene scene =
            sceneOf({fixed(box(2, 0.2), {0, 0.6}), moving(circle(0.05), {0, 1.5}, {}, 0.5)});
        scene.presentation = R"({"view": {"min": [-1, 0], "max": [1, 2.2]}})";
        return scene;
    }

private slots:
    void fromADroppedFileToAnExportedChartInSixActions() {
        WindowDriver user;
        drop(user, Film{.held = 0.4, .noise = 0.001, .level = -0.3}.text());
        VERIFY_NO_FAULT(layoutFaultsIn(user.find<QDialog>()).join('\n'));
        user.answer("ok");
        user.click("findRestitution");
        VERIFY_CONTAINS(user.text("dataResult"), QRegularExpression(R"(^e = 0\.7(49|50)\d*\W±)"));
        VERIFY_NO_FAULT(layoutFaultsIn(user.window()).join('\n'));
        QTRY_VERIFY(!user.plotted("secondChart", 0).isEmpty());
        // The menu, its item, and the file's name are the last three.
        WindowDriver::pick(user.find<QToolButton>("export", 1), "CSV…");
        user.chooseFile(folder_.filePath("loss.csv"));
        VERIFY_CONTAINS(user.text("exported"), "loss.csv");

        const QList<QByteArray> rows = readFile(folder_.filePath("loss.csv")).trimmed().split('\n');
        const std::size_t bounces = sceneIn(user).measurements.at(0).peaks.size() - 1;
        QCOMPARE(rows.size(), 1 + bounces);
        for (int n = 1; n <= 3; ++n) {
            QCOMPARE(rows[n].split(',').at(0).toInt(), n);
            VERIFY_NEAR(rows[n].split(',').at(2).toDouble(), 100 * (1 - 0.75 * 0.75), 1.0);
        }
        VERIFY_NEAR(rows[1].split(',').at(1).toDouble(), 100 * (1 - 0.8 * 0.8), 1e-9);
    }

    void aSensorsRecordingIsFittedToTheOpenSceneAndSaved() {
        WindowDriver user;
        user.window().openScene(ballOnTable());
        drop(user, Film{.held = 1, .level = 160, .scale = -100}.text("Time (s)\tPosition (cm)"));
        VERIFY_CONTAINS(user.text("importNote"), "upside down");
        user.answer("ok");
        runTo(user, 12);
        const QPointF reading = user.plotted("firstChart", 1).at(5);
        VERIFY_NEAR(reading.y(), 0.75 + 1.2 - g * reading.x() * reading.x() / 2, 1e-3);
        VERIFY_NEAR(user.plotted("secondChart", 0).at(3).y(), 1.95 - 1.5, 1e-3);
        user.picture();
        const auto ghost = std::ranges::find(user.canvas().labels(), "measured", &Label::text);
        QVERIFY(ghost != user.canvas().labels().end());

        user.click("fitScene");
        user.answer("ok");
        QTRY_VERIFY_WITH_TIMEOUT(user.text("dataResult").contains("RMS"), 30'000);
        VERIFY_NEAR(sceneIn(user).bodies[1].restitution, 0.75, 1e-3);
        VERIFY_NEAR(sceneIn(user).bodies[1].position.y, 1.95, 1e-3);
        QCOMPARE(parseScene(writeScene(user.window().sandbox().asShown()), "").measurements,
                 sceneIn(user).measurements);
        user.press(Qt::Key_Z, 1, Qt::ControlModifier);
        QCOMPARE(sceneIn(user).bodies[1].restitution, 0.5);
        user.press(Qt::Key_Z, 1, Qt::ControlModifier);
        QVERIFY(sceneIn(user).measurements.empty() && user.visible<QWidget>("fitScene") == nullptr);
    }

    void aCartsRecordingIsLinedUpAndTheRunStopsAtItsEnd() {
        WindowDriver user;
        user.window().openScene(sceneOf({moving(box(0.2, 0.1), {2, 0}, {0.5, 0})}, {}));
        drop(user, "Time (s),Position (m)\n0,0.9\n0.1,0.85\n0.2,0.8\n0.3,0.75\n0.4,0.7\n");
        user.choose("importUp", "smaller values");
        user.choose("importZero", "moved, to start as the scene does");
        user.answer("ok");
        const Measurement& measured = sceneIn(user).measurements.at(0);
        QCOMPARE(measured.quantity, "b0.x");
        VERIFY_NEAR(measured.readings.at(0.4).value_or(0), 2.2, 1e-9);
        QVERIFY(user.waitForPause());
        VERIFY_NEAR(user.playback().state().time, 0.4, 0.02);
    }

    void theGhostIsStillThereWhenTheRunStops() {
        WindowDriver user;
        drop(user, Film{.rate = 29.97, .seconds = 1.5}.text());
        user.answer("ok");
        QVERIFY(user.waitForPause());
        QVERIFY(user.playback().state().time >
                sceneIn(user).measurements.at(0).readings.points().back().x);
        user.picture();
        QCOMPARE(std::ranges::count(user.canvas().labels(), "measured", &Label::text), 1);
    }

    void twoColumnsOfAThrowAreFittedTogether() {
        WindowDriver user;
        user.window().openScene(sceneOf({moving(circle(0.05), {0, 0}, {1, 1})}));
        std::string text = "t (s),x (m),y (m)\n";
        for (int frame = 0; frame < 10; ++frame) {
            const double t = frame / 10.0;
            text += std::to_string(t) + ',' + std::to_string(3 * t) + ',' +
                    std::to_string(4 * t - g * t * t / 2) + '\n';
        }
        drop(user, text);
        user.answer("ok");
        drop(user, text);
        user.choose("importValue", "x (m)");
        user.answer("ok");
        QCOMPARE(sceneIn(user).measurements.at(1).name, "film: b0 x");
        user.click("fitScene");
        user.answer("ok");
        QTRY_VERIFY_WITH_TIMEOUT(user.text("dataResult").contains("RMS"), 30'000);
        VERIFY_NEAR(sceneIn(user).bodies[0].velocity.x, 3.0, 1e-4);
        VERIFY_NEAR(sceneIn(user).bodies[0].velocity.y, 4.0, 1e-4);
    }

    void aLongFitIsCancelled() {
        Scene scene = crowd(1, 15, 1, 0);
        scene.measurements = {{"film", "b0.y", Film{.seconds = 60}.readings()}};
        WindowDriver user;
        user.window().openScene(scene);
        user.arrange("Experiment");
        user.click("fitScene");
        user.answer("ok");
        QVERIFY(user.visible<QWidget>("fitProgress") != nullptr);
        user.click("fitScene");
        VERIFY_CONTAINS(user.text("dataResult"), "cancelled");
        QVERIFY(sceneIn(user).bodies == scene.bodies);
    }

    void whatIsNotPlainIsAsked() {
        WindowDriver user;
        drop(user, Film{}.text() + Film{.drop = 0.9}.text());
        QVERIFY(!user.find<QWidget>("ok").isEnabled());
        VERIFY_CONTAINS(user.text("importNote"), "choose one");
        user.choose("importRun", "Run 2");
        VERIFY_CONTAINS(user.text("importNote"), "In m, the ball falls at 9.81");
        user.answer("ok");
        VERIFY_NEAR(sceneIn(user).bodies[1].position.y, 0.9, 1e-9);

        drop(user, "\xD0\xCF\x11\xE0", "sheet.xls");
        VERIFY_CONTAINS(user.find<QMessageBox>().text(), "paste");
    }

    void framesAndPixelsNeedARateAndTakeTheirScaleFromGravity() {
        std::string text = "frame\ty (px)\n";
        for (int frame = 0; frame < 150; ++frame) {
            text += std::to_string(frame) + '\t' +
                    std::to_string(900 - 700 * Film{}.heightAt(frame / 60.0)) + '\n';
        }
        WindowDriver user;
        drop(user, text);
        VERIFY_CONTAINS(user.text("importNote"), "choose their unit");
        user.choose("importTimeUnit", "frames, 60 a second");
        user.answer("ok");
        VERIFY_NEAR(sceneIn(user).bodies[1].position.y, 1.2, 1e-3);
    }

    void pastedHeightsCanBeMended() {
        WindowDriver user;
        user.showTab("Sandbox");
        QApplication::clipboard()->setText("100\n64\n4l");
        user.press(Qt::Key_V, 1, Qt::ControlModifier);
        VERIFY_CONTAINS(user.text("importNote"), R"("4l")");
        auto& box = user.find<QPlainTextEdit>("importText");
        QTest::keyClick(&box, Qt::Key_End, Qt::ControlModifier);
        QTest::keyClick(&box, Qt::Key_Backspace);
        QTest::keyClicks(&box, "0,96");
        user.answer("ok");
        VERIFY_CONTAINS(user.text("dataResult"), "e = 0.800");
        runTo(user, 120);
        for (const int curve : {0, 1}) {
            VERIFY_NEAR(user.plotted("firstChart", curve).at(2).y(), 0.4096, 1e-9);
        }
    }

    void joulesNeedTheBallsOwnMass() {
        for (const bool isAskedFirst : {true, false}) {
            WindowDriver user;
            drop(user, "h (cm)\n100\n64\n40.96\n");
            QTest::keyClicks(&user.find<QLineEdit>("importMass"), isAskedFirst ? "600" : "");
            user.answer("ok");
            WindowDriver::pick(user.find<QToolButton>("chartChoice"), "By bounce › Energy lost");
            const auto title = [&] {
                return user.find<ChartView>("firstChart").plot().accessibleName();
            };
            if (!isAskedFirst) {
                VERIFY_CONTAINS(title(), "(%)");
                VERIFY_NEAR(user.plotted("firstChart", 1).at(0).y(), 36.0, 1e-9);
                WindowDriver::pick(user.find<QToolButton>("measurements"), "Give the ball's mass…");
                QTest::keyClicks(&user.find<QLineEdit>("measuredMass"), "600 g");
                user.answer("ok");
            }
            QTRY_VERIFY(title().contains("(J)"));
            VERIFY_NEAR(user.plotted("firstChart", 1).at(0).y(), 0.6 * g * 0.36, 1e-9);
            QCOMPARE(sceneIn(user).bodies.at(1).mass, 0.6);
            QVERIFY(parseScene(writeScene(sceneIn(user)), "") == sceneIn(user));
        }
    }

    void aFitThatCannotSeparateTwoPropertiesChangesNothing() {
        Scene scene = sceneOf({moving(point(), {2.1, 0})}, {});
        scene.joints = {{JointKind::Spring, "b0", "", {}, Vec2{}, 30, 0, 2}};
        std::vector<Vec2> readings;
        readings.reserve(60);
        for (int frame = 0; frame < 60; ++frame) {
            readings.push_back({frame / 20.0, 2 + 0.1 * std::cos(frame / 8.0)});
        }
        scene.measurements = {{"film", "b0.x", readings}};
        WindowDriver user;
        user.window().openScene(scene);
        user.arrange("Experiment");
        user.click("fitScene");
        user.find<WordBox>("fitProperty", 0).setValue("b0.mass");
        user.find<WordBox>("fitProperty", 1).setValue("joints[0].stiffness");
        user.answer("ok");
        QTRY_VERIFY_WITH_TIMEOUT(user.text("dataResult") != "Fitting…", 30'000);
        QVERIFY(sceneIn(user).bodies == scene.bodies && sceneIn(user).joints == scene.joints);
        VERIFY_CONTAINS(user.text("dataResult"), "cannot separate");
    }

    void thePreviewHasTheReadersNoticesAndAChoiceOfSheet() {
        WindowDriver user;
        drop(user, "H\xF6he\n100\n64\nMean 82\n");
        VERIFY_CONTAINS(user.text("importNote"),
                        QRegularExpression("Line 4.*heading|heading.*Line 4"));
        user.answer("cancel");

        drop(user, readFile(PROJECT_ROOT "/tests/fuzz/tables/sheets.xlsx").toStdString(), "a.xlsx");
        QCOMPARE(user.find<QComboBox>("importSheet").currentText(), "Tennis ball");
        VERIFY_NO_FAULT(layoutFaultsIn(user.find<QDialog>()).join('\n'));
        user.choose("importSheet", "Notes");
        VERIFY_CONTAINS(user.text("importNote"), "no numbers");
        user.choose("importSheet", "Golf ball");
        user.answer("ok");
        VERIFY_CONTAINS(user.text("dataResult"), "e = 0.900");
    }

    void aVideoOrATrackerFileIsNamed() {
        for (const auto& [name, bytes, words] :
             {std::tuple("a.mp4", std::string(3, '\0') + " ftypisom", "as a film"),
              {"a.trk", R"(<?xml version="1.0"?><object class="org.opensourcephysics.x">)",
               "Tracker"}}) {
            WindowDriver user;
            drop(user, bytes, name);
            VERIFY_CONTAINS(user.find<QMessageBox>().text(), words);
        }
    }

    void theLessonTakesTheStudentsOwnHeights() {
        WindowDriver user;
        const std::vector<Lesson>& course = user.window().course();
        const auto lesson =
            static_cast<int>(std::ranges::find(course, "real-ball", &Lesson::id) - course.begin());
        user.window().openLesson(lesson, 1);
        WindowDriver::type(user.find<QLineEdit>("ownHeights"), "150, 54, 19,44");
        VERIFY_CONTAINS(user.text("ownRestitution"), "e = 0.600");
        user.window().openLesson(lesson, 2);
        VERIFY_NEAR(user.playback().timeline().start().poseOf(1).position.y, 1.5, 1e-12);
        VERIFY_NEAR(user.canvas().region().max.y, 1.5 * 1.6, 1e-9);
        user.click("showMe");
        user.hurry();
        QTRY_VERIFY(user.text("conclusion").contains("64.0"));
        WindowDriver::type(user.find<QLineEdit>("ownHeights"), "150 6o");
        VERIFY_CONTAINS(user.text("ownRestitution"), "not a number");
    }
};

REGISTER_TEST(MeasuredDataTest)
#include "measured_data_test.moc"
