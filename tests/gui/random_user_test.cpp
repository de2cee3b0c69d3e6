#include "lessons/lesson_file.h"
#include "tests/support/checks.h"
#include "tests/support/scenes.h"
#include "tests/support/window_driver.h"

#include <QAbstractSlider>
#include <QLineEdit>
#include <QProgressDialog>
#include <QTabBar>
#include <QToolButton>

using namespace impulselab;
using namespace impulselab::test;

namespace {

/// Scenes at the edges of what is allowed.
std::vector<Scene> awkwardScenes() {
    Scene unstable = sceneOf({moving(point(), {1, 0})});
    unstable.world.integrator = Integrator::ExplicitEuler;
    unstable.joints = {{JointKind::Spring, "b0", "", {}, Vec2{}, 1e12}};
    Scene longSteps = everything();
    longSteps.world.dt = 1;
    return {sceneOf({}),
            sceneOf({moving(point(), {})}),
            sceneOf({ground()}),
            unstable,
            longSteps,
            everything(),
            sceneOf({moving(circle(1e-6), {1e6, 1e6}, {-1e6, 0}, 1, 0, 1e15),
                     moving(box(1e6, 1e-3), {-1e6, 1e6}, {}, 0, 0, 1e-9)})};
}

template <class Widget>
Widget* anyUsable(WindowDriver& user, Dice& dice) {
    QList<Widget*> all = user.window().findChildren<Widget*>();
    all.removeIf([](const Widget* widget) { return !widget->isVisible() || !widget->isEnabled(); });
    return all.isEmpty() ? nullptr
                         : all[static_cast<int>(dice.between(0, static_cast<double>(all.size())))];
}

QPointF somewhereIn(const QWidget& widget, Dice& dice) {
    return {dice.between(0, widget.width()), dice.between(0, widget.height())};
}

/// A menu would wait for an answer.
bool opensSomething(const QAbstractButton& button) {
    const auto* tool = qobject_cast<const QToolButton*>(&button);
    return tool != nullptr && tool->menu() != nullptr;
}

void actAtRandom(WindowDriver& user, Dice& dice) {
    constexpr std::array keys{Qt::Key_Right,
                              Qt::Key_Right,
                              Qt::Key_Right,
                              Qt::Key_Left,
                              Qt::Key_1,
                              Qt::Key_2,
                              Qt::Key_3,
                              Qt::Key_4,
                              Qt::Key_N,
                              Qt::Key_P,
                              Qt::Key_F10,
                              Qt::Key_F11,
                              Qt::Key_Space,
                              Qt::Key_R,
                              Qt::Key_R,
                              Qt::Key_Delete,
                              Qt::Key_BracketRight,
                              Qt::Key_Tab,
                              Qt::Key_F5};
    constexpr std::array commands{Qt::Key_Z, Qt::Key_Z, Qt::Key_Y, Qt::Key_D, Qt::Key_C, Qt::Key_V};
    const double kind = dice.between(0, 10);
    if (kind < 1) {
        QTest::keyClick(&user.window(),
                        commands[static_cast<int>(dice.between(0, commands.size()))],
                        Qt::ControlModifier);
    } else if (kind < 4) {
        QTest::keyClick(&user.window(), keys[static_cast<int>(dice.between(0, keys.size()))]);
    } else if (auto* button = anyUsable<QAbstractButton>(user, dice);
               kind < 6 && button != nullptr && !opensSomething(*button)) {
        QTest::mouseClick(button, Qt::LeftButton);
    } else if (auto* tabs = anyUsable<QTabBar>(user, dice); kind < 6.5) {
        QTest::mouseClick(tabs, Qt::LeftButton, {}, somewhereIn(*tabs, dice).toPoint());
    } else if (auto* widget = anyUsable<QWidget>(user, dice);
               kind < 7.5 && widget->objectName() == "qt_scrollarea_viewport") {
        QTest::mouseClick(widget, Qt::LeftButton, {}, somewhereIn(*widget, dice).toPoint());
    } else if (QWidget* target = kind < 9.6 ? static_cast<QWidget*>(anyUsable<Canvas>(user, dice))
                                            : anyUsable<QAbstractSlider>(user, dice)) {
        const QPointF from = somewhereIn(*target, dice);
        WindowDriver::drag(*target, from, somewhereIn(*target, dice));
    }
    QCoreApplication::processEvents();
    if (QWidget* dialog = QApplication::activeModalWidget()) {
        user.refocus();
        for (int press = 0; press < 12 && dialog->objectName() == "presenter"; ++press) {
            constexpr std::array clicks{Qt::Key_PageDown, Qt::Key_PageDown, Qt::Key_PageDown,
                                        Qt::Key_PageUp,   Qt::Key_Right,    Qt::Key_Space,
                                        Qt::Key_D,        Qt::Key_B};
            WindowDriver::key(clicks[static_cast<int>(dice.between(0, clicks.size()))]);
        }
        dialog->close();
        user.refocus();
    }
}

/// It goes on in the background, through whatever the user does next.
void startAnExport(WindowDriver& user, const QString& path) {
    user.pickFromMenus("Animation…");
    user.choose("animationKind", "A stretch of time");
    user.find<QLineEdit>("animationFrom").setText("0");
    WindowDriver::type(user.find<QLineEdit>("animationTo"), "1");
    user.chooseFile(path);
}

} // namespace

/// For a longer run, set RANDOM_USER_ROUNDS; RANDOM_USER_FIRST is the first round's seed.
class RandomUserTest : public QObject {
    Q_OBJECT

private slots:
    void nothingThatAUserDoesBreaksTheRun() {
        WindowDriver user;
        const std::vector<Scene> scenes = awkwardScenes();
        const int rounds = std::max(14, qEnvironmentVariableIntValue("RANDOM_USER_ROUNDS"));
        const int first = qEnvironmentVariableIntValue("RANDOM_USER_FIRST");
        const QTemporaryDir exports;
        for (int round = first; round < first + rounds; ++round) {
            Dice dice(round);
            if (round % 32 == 11) { // A lesson comes next.
                user.window().openScene(everything());
                startAnExport(user, exports.filePath(QString("%1.gif").arg(round)));
                QVERIFY(user.window().findChild<QProgressDialog*>() != nullptr);
            }
            if (round % 2 == 0) {
                user.window().openScene(scenes[round / 2 % scenes.size()]);
            } else if (round % 4 == 1) {
                user.window().openScene(
                    loadSceneFile(galleryFiles().at(round / 4 % galleryFiles().size())));
            } else {
                user.window().openLesson(5 * round % 18, round / 4 % 7);
            }
            for (int action = 0; action < 60; ++action) {
                actAtRandom(user, dice);
                QVERIFY(std::isfinite(user.playback().timeline().world().state().energy()));
            }
            user.window().session().pause();
        }
    }
};

QTEST_MAIN(RandomUserTest)
#include "random_user_test.moc"
