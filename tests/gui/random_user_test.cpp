#include "gui/teaching/authoring.h"
#include "gui/widgets/exporting.h"
#include "gui/workshop/workshop_view.h"
#include "lessons/reading/built_in.h"
#include "lessons/reading/lesson_file.h"
#include "tests/support/checks.h"
#include "tests/support/film.h"
#include "tests/support/scenes.h"
#include "tests/support/window_driver.h"
#include "tests/workshop/student.h"

#include <QAbstractSlider>
#include <QComboBox>
#include <QLineEdit>
#include <QMenu>
#include <QMenuBar>
#include <QPlainTextEdit>
#include <QPointer>
#include <QProgressDialog>
#include <QTabBar>
#include <QTableWidget>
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
    Scene measured = sceneOf({ground(), moving(circle(0.05), {0, 1}, {}, 0.5)});
    measured.measurements = {{"film", "b1.y", Film{}.readings()},
                             {"rule", "b1.y", {}, {{1, 0}, {0.6, 0}}}};
    measured.presentation = R"({"charts": ["shares", "residuals"]})";
    return {measured,
            sceneOf({}),
            sceneOf({moving(point(), {})}),
            sceneOf({ground()}),
            unstable,
            longSteps,
            everything(),
            sceneOf({moving(circle(1e-6), {1e6, 1e6}, {-1e6, 0}, 1, 0, 1e15),
                     moving(box(1e6, 1e-3), {-1e6, 1e6}, {}, 0, 0, 1e-9)})};
}

auto anyOf(const auto& items, Dice& dice) {
    return items[static_cast<int>(dice.between(0, static_cast<double>(items.size())))];
}

/// In the dialog if one is open, and else in the window.
template <class Widget>
Widget* anyUsable(WindowDriver& user, Dice& dice) {
    const QWidget* dialog = QApplication::activeModalWidget();
    QList<Widget*> all = (dialog != nullptr ? *dialog : user.window()).findChildren<Widget*>();
    all.removeIf([](const Widget* widget) { return !widget->isVisible() || !widget->isEnabled(); });
    return all.isEmpty() ? nullptr : anyOf(all, dice);
}

QPointF somewhereIn(const QWidget& widget, Dice& dice) {
    return {dice.between(0, widget.width()), dice.between(0, widget.height())};
}

void pickAtRandom(WindowDriver& user, QMenu& menu, Dice& dice) {
    menu.popup({});
    QList<QAction*> actions = menu.actions();
    actions.removeIf([](const QAction* action) { return action->iconText() == "Quit"; });
    if (QAction* action = actions.isEmpty() ? nullptr : anyOf(actions, dice);
        action != nullptr && action->menu() != nullptr) {
        pickAtRandom(user, *action->menu(), dice);
    } else if (action != nullptr) {
        WindowDriver::pick(menu, action);
    }
    menu.hide();
    user.refocus();
}

void clickAButton(WindowDriver& user, Dice& dice) {
    auto* button = anyUsable<QAbstractButton>(user, dice);
    if (const auto* tool = qobject_cast<QToolButton*>(button);
        tool != nullptr && tool->menu() != nullptr) {
        pickAtRandom(user, *tool->menu(), dice); // A click would wait for the menu to close.
    } else if (button != nullptr) {
        QTest::mouseClick(button, Qt::LeftButton);
    }
}

/// Some of it is left half done, for the next action to come upon.
void typeSomething(WindowDriver& user, Dice& dice) {
    constexpr std::array texts{"0",
                               "1",
                               "2",
                               "0,5",
                               "0.25",
                               "-3",
                               "1e9",
                               "1e-9",
                               "",
                               "bob",
                               "a b",
                               "b0.vy",
                               "(0,0) (1,0) (0,1)",
                               "0 0 2 0 1 1 2 2 0 2"};
    constexpr std::array endings{Qt::Key_Return, Qt::Key_Tab, Qt::Key_End};
    if (auto* box = anyUsable<QLineEdit>(user, dice)) {
        box->setFocus(Qt::MouseFocusReason);
        box->selectAll();
        QTest::keyClick(box, Qt::Key_Backspace);
        QTest::keyClicks(box, anyOf(texts, dice));
        QTest::keyClick(box, anyOf(endings, dice));
    }
}

void writeSomething(WindowDriver& user, Dice& dice) {
    constexpr std::array texts{"words ", "## ", "```",         "```lab", "{{",
                               "}}",     "$",   "![a](b.png)", "---",    "run: "};
    if (auto* box = anyUsable<QPlainTextEdit>(user, dice)) {
        QTest::mouseClick(box->viewport(), Qt::LeftButton, {}, somewhereIn(*box, dice).toPoint());
        QTest::keyClick(box,
                        anyOf(std::array{Qt::Key_Return, Qt::Key_Backspace, Qt::Key_Home}, dice));
        QTest::keyClicks(box, anyOf(texts, dice));
    }
}

void pressAKey(WindowDriver& user, Dice& dice) {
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
                              Qt::Key_Return,
                              Qt::Key_Up,
                              Qt::Key_F5};
    constexpr std::array commands{Qt::Key_Z, Qt::Key_Z, Qt::Key_Y, Qt::Key_D, Qt::Key_C, Qt::Key_V};
    if (dice.between(0, 4) < 1) {
        QTest::keyClick(&user.window(), anyOf(commands, dice), Qt::ControlModifier);
    } else {
        QTest::keyClick(&user.window(), anyOf(keys, dice));
    }
}

void closeDialogs(WindowDriver& user, Dice& dice) {
    constexpr std::array clicks{Qt::Key_PageDown, Qt::Key_PageDown, Qt::Key_PageDown,
                                Qt::Key_PageUp,   Qt::Key_Right,    Qt::Key_Space,
                                Qt::Key_D,        Qt::Key_B};
    while (const QPointer<QWidget> dialog = QApplication::activeModalWidget()) {
        user.refocus();
        if (dialog->objectName() == "presenter") {
            typeSomething(user, dice);
            for (int press = 0; press < 12; ++press) {
                WindowDriver::key(anyOf(clicks, dice));
            }
        }
        for (int click = 0; click < 8 && user.visible<QTableWidget>("classTable") != nullptr &&
                            dialog->inherits("impulselab::ClassView");
             ++click) {
            QWidget* table = anyUsable<QTableWidget>(user, dice)->viewport();
            QTest::mouseClick(table, Qt::LeftButton, {}, somewhereIn(*table, dice).toPoint());
            QTest::keyClick(anyUsable<QComboBox>(user, dice),
                            anyOf(std::array{Qt::Key_Up, Qt::Key_Down}, dice));
        }
        dialog->close();
        user.refocus();
    }
}

void actAtRandom(WindowDriver& user, Dice& dice) {
    const double kind = dice.between(0, 11.6);
    if (kind < 4) {
        pressAKey(user, dice);
    } else if (kind < 6) {
        clickAButton(user, dice);
    } else if (kind < 6.25) {
        writeSomething(user, dice);
    } else if (kind < 7) {
        typeSomething(user, dice);
    } else if (kind < 7.2) {
        pickAtRandom(user, *anyOf(user.find<QMenuBar>().actions(), dice)->menu(), dice);
    } else if (auto* list = anyUsable<QComboBox>(user, dice); kind < 7.6 && list != nullptr) {
        QTest::keyClick(list, kind < 7.45 ? Qt::Key_Down : Qt::Key_Up);
    } else if (auto* tabs = anyUsable<QTabBar>(user, dice); kind < 8.1) {
        QTest::mouseClick(tabs, Qt::LeftButton, {}, somewhereIn(*tabs, dice).toPoint());
    } else if (auto* widget = anyUsable<QWidget>(user, dice);
               kind < 9.1 && widget->objectName() == "qt_scrollarea_viewport") {
        QTest::mouseClick(widget, Qt::LeftButton, {}, somewhereIn(*widget, dice).toPoint());
    } else if (QWidget* target = kind < 11.2 ? static_cast<QWidget*>(anyUsable<Canvas>(user, dice))
                                             : anyUsable<QAbstractSlider>(user, dice)) {
        const QPointF from = somewhereIn(*target, dice);
        WindowDriver::drag(*target, from, somewhereIn(*target, dice));
    }
    QCoreApplication::processEvents();
    closeDialogs(user, dice);
}

/// It goes on in the background, through whatever the user does next.
void startAnExport(WindowDriver& user, const QString& path) {
    user.pickFromMenus("Animation…");
    user.choose("animationKind", "A stretch of time");
    user.find<QLineEdit>("animationFrom").setText("0");
    WindowDriver::type(user.find<QLineEdit>("animationTo"), "1");
    const Impatience impatience;
    user.chooseFile(path);
    QVERIFY(isExporting(user.window()) || QFile::exists(path));
}

void startEditing(WindowDriver& user, const QString& lesson) {
    user.window().authoring().edit(lesson);
    if (QApplication::activeModalWidget() != nullptr) {
        user.answer("discardChanges");
    }
}

} // namespace

/// For a longer run, set RANDOM_USER_ROUNDS; RANDOM_USER_FIRST is the first round's seed.
class RandomUserTest : public QObject {
    Q_OBJECT

private slots:
    void nothingThatAUserDoesBreaksTheRun_data() {
        QTest::addColumn<int>("patience");
        QTest::newRow("waiting for each step") << 1;
        QTest::newRow("in the middle of steps") << -1;
    }
    void nothingThatAUserDoesBreaksTheRun() {
        QFETCH(int, patience);
        BackgroundWork::setPatience(std::chrono::hours(patience));
        WindowDriver user;
        const std::vector<Scene> scenes = awkwardScenes();
        const int rounds = std::max(20, qEnvironmentVariableIntValue("RANDOM_USER_ROUNDS"));
        const int first = qEnvironmentVariableIntValue("RANDOM_USER_FIRST");
        const QTemporaryDir exports;
        const Student student;
        student.write("engine.py",
                      solutionFile("engine.py").replace("Vec(-v.y, v.x)", "Vec(v.y, v.x)"));
        for (int round = first; round < first + rounds; ++round) {
            Dice dice(round);
            if (round % 32 == 11) { // A lesson comes next.
                user.window().openScene(everything());
                startAnExport(user, exports.filePath(QString("%1.gif").arg(round)));
            }
            if (round % 7 == 5) {
                startEditing(user, courseFiles().at(round / 7 % courseFiles().size()));
            } else if (round % 14 == 6) {
                user.window().showWorkshop().run().open(student.project());
            } else if (round % 28 == 13) {
                user.pickFromMenus("The manual");
                user.window().openFile(PROJECT_ROOT "/tests/data");
                closeDialogs(user, dice);
            } else if (round % 2 == 0) {
                user.window().openScene(scenes[round / 2 % scenes.size()]);
            } else if (round % 4 == 1) {
                user.window().openScene(
                    loadSceneFile(galleryFiles().at(round / 4 % galleryFiles().size())));
            } else {
                user.window().openLesson(5 * round % 28, round / 4 % 7);
            }
            for (int action = 0; action < 60; ++action) {
                actAtRandom(user, dice);
                QVERIFY(std::isfinite(user.playback().timeline().world().state().energy()));
            }
            user.window().session().pause();
        }
    }
};

REGISTER_TEST(RandomUserTest)
#include "random_user_test.moc"
