#include "engine/scene/scene_file.h"
#include "gui/sandbox/editor/forms/typed_shapes.h"
#include "gui/theme/look.h"
#include "tests/support/checks.h"
#include "tests/support/scenes.h"
#include "tests/support/stepping.h"
#include "tests/support/window_driver.h"

#include <QClipboard>
#include <QComboBox>
#include <QMenuBar>
#include <QPlainTextEdit>
#include <QTreeWidget>

using namespace impulselab;
using namespace impulselab::test;

class ArrangementTest : public QObject {
    Q_OBJECT

    static double shareOfScene(WindowDriver& user) {
        const QSize scene = user.canvas().size();
        return 1.0 * scene.width() * scene.height() / user.window().width() /
               user.window().height();
    }

private slots:
    void cleanup() { applyLook({}); }

    void theSceneHasItsRoom() {
        WindowDriver user;
        user.window().openFile(":/resources/scenes/ball-and-crates.json");
        user.press(Qt::Key_N);
        QVERIFY(user.waitForPause());
        for (const auto& [arrangement, folder] : {std::pair("Build", "showsInspector"),
                                                  {"Experiment", "showsCharts"},
                                                  {"Step", "showsDebugger"}}) {
            user.arrange(arrangement);
            const double share = shareOfScene(user);
            QCOMPARE(user.window().size(), QSize(1280, 720));
            QVERIFY2(share >= 0.45, qPrintable(arrangement + shown(share)));
            user.click(folder);
            QVERIFY(shareOfScene(user) > share + 0.15);
        }
        QVERIFY(user.playback().inside() != nullptr);
    }

    void theSceneIsUsableWithLargeText() {
        WindowDriver user;
        user.window().openScene(stackOfThree());
        user.press(Qt::Key_Right);
        applyLook({Theme::Light, 2});
        for (const char* arrangement : {"Build", "Experiment", "Step"}) {
            user.arrange(arrangement);
            QVERIFY(user.visible<QWidget>("moreWays") != nullptr);
            QCOMPARE(user.canvas().visibleRegion().boundingRect(), user.canvas().rect());
            QVERIFY2(shareOfScene(user) >= 0.18,
                     qPrintable(arrangement + shown(shareOfScene(user))));
        }
    }

    void noMenuDisappearsInASmallWindow() {
        WindowDriver user;
        user.showTab("Sandbox");
        for (const double size : {1.0, 2.0}) {
            applyLook({Theme::Light, size});
            user.window().resize(800, 600);
            auto& menus = user.find<QMenuBar>();
            QTRY_VERIFY(menus.width() >= menus.sizeHint().width());
            QCOMPARE(user.window().size(), QSize(800, 600));
        }
    }

    void engineSettingsWaitUntilTheyAreAskedFor() {
        WindowDriver user;
        user.showTab("Sandbox");
        QVERIFY(user.find<QWidget>("world.gravity").isEnabled());
        QVERIFY(user.visible<QWidget>("world.dt") == nullptr);
        QVERIFY(user.visible<QWidget>("solvePhase") == nullptr);
        user.click("foldEngine");
        user.typeInto("world.dt", "0.01");
        QCOMPARE(user.playback().state().settings.dt, 0.01);
    }

    void theMethodAndItsSettingsFollowEachOther() {
        WindowDriver user;
        user.showTab("Sandbox");
        user.click("foldEngine");
        const auto settings = [&] { return user.playback().state().settings; };
        const auto boxOf = [&](const char* name) {
            return user.find<QWidget>(name).findChild<QComboBox*>();
        };
        const auto shownMethod = [&] { return boxOf("world.method")->currentText(); };
        QCOMPARE(shownMethod(), "Exact");
        user.typeInto("world.substeps", "4");
        QCOMPARE(settings().methodInUse(), Method::Game);
        QCOMPARE(shownMethod(), "Game");
        QCOMPARE(boxOf("world.integrator")->currentText(), "Semi-implicit Euler");
        QTest::keyClick(boxOf("world.method"), Qt::Key_Up);
        QCOMPARE(settings(), Settings{.walls = settings().walls});
        QCOMPARE(shownMethod(), "Exact");
    }

    void twoPastedShapesReachTheirAxesInThreeActions() {
        QApplication::clipboard()->setText("(0, 0) (2, 0) (2, 2) (0, 2)\n(1.5, 1) (4, 0) (4, 2)");
        WindowDriver user;
        WindowDriver::key(Qt::CTRL | Qt::Key_T);
        user.refocus();
        WindowDriver::key(Qt::CTRL | Qt::Key_V);
        user.answer("ok");
        QTRY_VERIFY(user.visible<QTreeWidget>("axisTable") != nullptr);
        QCOMPARE(user.find<QTreeWidget>("axisTable").topLevelItemCount(), 4 + 3);
        VERIFY_CONTAINS(user.text("sentence"), "0.500 m");
    }

    void shapesAreReadAsProgramsWriteThem() {
        const Scene plain = sceneOfTwoShapes("0 0 2 0 1 1.5\n-1 1 3 1 1 4");
        for (const char* text :
             {"[[0,0],[2,0],[1,1.5]]\r\n[[-1,1],[3,1],[1,4]]\r\n",
              "[[[0,0],[2,0],[1,1.5]], [[−1,1],[3,1],[1,4]]]",
              "std::vector<Vec2> a1 = {{0, 0}, {2.0f, 0}, {1, 1.5f}}; // 3 corners\n"
              "Vec2 b[3] = {Vec2(-1, 1), Vec2(3, 1), Vec2(1, 4)};",
              "0\t0\n2\t0\n1\t1.5\n\n-1\t1\n3\t1\n1\t4\n"}) {
            QVERIFY2(sceneOfTwoShapes(text) == plain, text);
        }
        for (const auto& [text, cause] : {std::pair("0 0 2 0 1 1", "two shapes are needed"),
                                          {"0 0 2 0 1 1/2\ncircle 0 0 1", "1/2"},
                                          {"circle 0 0 1\n0 0 2 0 1 0.1 2 2 0 2", "shape B"}}) {
            const QString typed = text;
            VERIFY_CONTAINS(messageOf<SceneError>([&] { sceneOfTwoShapes(typed); }), cause);
        }
    }

    void aPageDotGoesToItsPage() {
        WindowDriver user;
        user.window().openLesson(3, 2);
        const QString third = user.text("pageTitle");
        user.window().openLesson(3, 0);
        QVERIFY(user.text("pageTitle") != third);
        user.click("pageDot", 2);
        QCOMPARE(user.text("pageTitle"), third);
    }
};

REGISTER_TEST(ArrangementTest)
#include "arrangement_test.moc"
