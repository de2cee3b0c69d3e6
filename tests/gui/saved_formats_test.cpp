#include "gui/session/presentation.h"
#include "lessons/checking/lesson_check.h"
#include "lessons/progress/progress_file.h"
#include "lessons/reading/lesson_file.h"
#include "lessons/reading/playlist.h"
#include "lessons/sharing/bundle.h"
#include "lessons/sharing/results.h"
#include "tests/support/checks.h"

#include <QFile>
#include <QTest>

using namespace impulselab;
using namespace impulselab::test;

/// The files in tests/data are what users have stored. Never change one; add a newer one beside it.
class SavedFormatsTest : public QObject {
    Q_OBJECT

private slots:
    void aScene() {
        const Scene scene = loadSceneFile(PROJECT_ROOT "/tests/data/scene-v1.json");
        QCOMPARE(scene.world.iterations, 20);
        QCOMPARE(scene.bodies.at(1).restitution, 0.8);
        QVERIFY(loadSceneFile(PROJECT_ROOT "/tests/data/scene-v2.json").world.sleeping);
    }

    void aSceneWithEveryPart() {
        const Scene scene = loadSceneFile(PROJECT_ROOT "/tests/data/scene-v2-parts.json");
        QCOMPARE(scene.bodies.at(1).staticFriction, 0.5);
        QCOMPARE(scene.bodies.at(2).oscillation.period, 2);
        QCOMPARE(scene.joints.at(3).motor.torque, 5);
        QCOMPARE(scene.changes.size(), 1U);
    }

    void aSceneWithMeasurements() {
        const Scene scene = loadSceneFile(PROJECT_ROOT "/tests/data/scene-v2-measured.json");
        QCOMPARE(scene.measurements.at(0).readings.at(0.1), 0.951);
        QCOMPARE(scene.measurements.at(0).peaks.at(1).height, 0.64);
        const ChartSetting chart = Presentation::of(scene).charts.at(0);
        QVERIFY(chart.asBars && chart.look.isLogarithmic && chart.look.title == "Peaks");
        QCOMPARE(chart.look.acrossLimits.max, 8);
    }

    void aLesson() {
        const Lesson lesson = loadLesson(PROJECT_ROOT "/tests/data/lesson-v1/lesson.md");
        QVERIFY(lesson.pages.at(0).prediction && lesson.pages.at(1).task);
        QCOMPARE(listOf(checkLesson({lesson, {}})), "");
    }

    void progress() {
        const LessonRecord stored{"bounce", "Lesson 4: Bounce and energy loss",
                                  7,        "Half the speed",
                                  true,     {{"Half the speed", "1 m", true, true, true, 2}}};
        QCOMPARE(parseProgress(readFile(PROJECT_ROOT "/tests/data/progress-v1.json")),
                 (Progress{"bounce", {stored}}));
    }

    void progressWithIdentities() {
        const PageRecord page{"How fast?",        "5 m/s", false, false, false, 1, "speed",
                              "0123456789abcdef", true};
        const Progress stored{
            "",
            {{"id/drop", "Dropping a ball", 2, "How fast?", false, {page}, "/lessons/drop.md"}}};
        QCOMPARE(parseProgress(readFile(PROJECT_ROOT "/tests/data/progress-v2.json")), stored);
        QCOMPARE(parseProgress(writeProgress(stored)), stored);
    }

    void aBundle() {
        const QTemporaryDir folder;
        const Lesson lesson = loadLesson(
            unpackedIfBundle(PROJECT_ROOT "/tests/data/bundle-v1.impulselab", folder.path()));
        QVERIFY(lesson.pages.at(0).prediction && lesson.pages.at(1).task);
    }

    void resultsOfTheWebPageAndOfTheProgram() {
        for (const char* name : {"results-v1.json", "results-v1.pdf"}) {
            const Results results =
                parseResults(readFile(QString(PROJECT_ROOT "/tests/data/") + name).toStdString());
            QCOMPARE(results.student, "A Student");
            QVERIFY(results.time.isValid());
            const QList<QuestionResult> questions = results.lessons.at(0).questions;
            QCOMPARE(questions.at(0).standing, Standing::Wrong);
            QCOMPARE(questions.at(0).answer, "5 m/s");
            QCOMPARE(questions.at(1).standing, Standing::Open);
        }
    }

    void aPlaylist() {
        const Playlist playlist = loadPlaylist(PROJECT_ROOT "/tests/data/playlist-v1.playlist");
        QCOMPARE(playlist.size(), 3);
        for (const PlaylistItem& item : playlist) {
            QVERIFY(QFile::exists(item.path()));
        }
    }
};

REGISTER_TEST(SavedFormatsTest)

#include "saved_formats_test.moc"
