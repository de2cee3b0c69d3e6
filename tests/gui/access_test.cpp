#include "gui/charts/plot.h"
#include "gui/widgets/screen_reader.h"
#include "gui/widgets/shortcut_sheet.h"
#include "tests/support/checks.h"
#include "tests/support/layout_faults.h"
#include "tests/support/scenes.h"

#include <QAbstractButton>
#include <QAccessible>
#include <QAction>
#include <QApplication>
#include <QKeySequence>
#include <QShortcut>
#include <QSlider>
#include <QTest>
#include <QWidget>
#include <algorithm>

using namespace impulselab;
using namespace impulselab::test;

namespace {

/// Presses Tab until a widget of that name, or of that type, has the focus.
bool tabTo(const char* name) {
    for (int press = 0; press < 80; ++press) {
        WindowDriver::key(Qt::Key_Tab);
        if (const QWidget* focus = QApplication::focusWidget();
            focus->objectName() == name || focus->inherits(name)) {
            return focus->findChild<QWidget*>("focusRing") != nullptr;
        }
    }
    return false;
}

QString spoken(QWidget& widget, QAccessible::Text part) {
    return QAccessible::queryAccessibleInterface(&widget)
        ->text(part)
        .replace(QChar(0x00A0), ' ')
        .remove(QChar(0x2060));
}

QString announced(WindowDriver& user) {
    return spoken(*user.window().findChild<QWidget*>("announcement"), QAccessible::Name);
}

void pressAll(std::initializer_list<QKeyCombination> keys) {
    for (const QKeyCombination key : keys) {
        WindowDriver::key(key);
    }
}

/// Goes to each button in turn, and presses it.
bool takeUp(const QStringList& tools) {
    return std::ranges::all_of(tools, [](const QString& tool) {
        const bool isReached = tabTo(qPrintable(tool));
        WindowDriver::key(Qt::Key_Return);
        return isReached;
    });
}

const Scene& startOf(WindowDriver& user) {
    return user.window().session().setup().scene;
}

} // namespace

class AccessTest : public QObject {
    Q_OBJECT

private slots:
    void theKeyboardAloneFinishesALesson() {
        WindowDriver user;
        const auto nextPage = [] { WindowDriver::key(Qt::ALT | Qt::Key_Right); };
        QVERIFY(tabTo("point"));
        WindowDriver::key(Qt::Key_Return);

        // The arrows and Space go to the control that Tab has reached.
        QVERIFY(tabTo("QSlider"));
        WindowDriver::key(Qt::Key_Right);
        QVERIFY(user.playback().state().settings.dt > 0.02);
        QVERIFY(tabTo("pageNext"));
        WindowDriver::key(Qt::Key_Space);

        QVERIFY(tabTo("numberGuess"));
        WindowDriver::type(*QApplication::focusWidget(), "3");
        user.hurry();
        VERIFY_CONTAINS(user.text("verdict"), "Right.");
        nextPage();

        for (int press = 0; press < 200 && user.text("conclusion").isEmpty(); ++press) {
            const Vec2 lack = Vec2{3, -1} - user.playback().state().bodies[0].velocity.linear;
            const Qt::Key across = lack.x > 0 ? Qt::Key_Right : Qt::Key_Left;
            const Qt::Key upwards = lack.y > 0 ? Qt::Key_Up : Qt::Key_Down;
            WindowDriver::key(Qt::SHIFT | Qt::CTRL |
                              (std::abs(lack.x) > std::abs(lack.y) ? across : upwards));
            user.hurry();
        }
        VERIFY_CONTAINS(user.text("conclusion"), "Done.");
        nextPage();

        QVERIFY(tabTo("choice") && tabTo("choice"));
        WindowDriver::key(Qt::Key_Space);
        user.hurry();
        VERIFY_CONTAINS(user.text("verdict"), "Right.");
        nextPage();
        nextPage();
        nextPage();
        QVERIFY(tabTo("pageNext"));
        WindowDriver::key(Qt::Key_Return);
        VERIFY_CONTAINS(user.find<QAbstractButton>("continue").text(), "Walls");
    }

    void tabGoesInReadingOrder() {
        WindowDriver user;
        user.window().openLesson(3, 0);
        user.click("pageNext");
        QVERIFY(tabTo("choice"));
        QStringList reached;
        for (int press = 0; press < 8; ++press) {
            WindowDriver::key(Qt::Key_Tab);
            reached.append(QApplication::focusWidget()->objectName());
        }
        QCOMPARE(reached.join(' '), "choice choice hintButton showMe pageBack pageReset pageNext ");
    }

    void everyBodyCanBeSelectedMovedAndHeard() {
        WindowDriver user;
        user.window().openScene(
            sceneOf({moving(circle(0.5), {0, 0}, {3, 4}, 0, 0, 2), fixed(box(1, 1), {3, 0})}));
        for (const BodyId body : {0, 1}) {
            const double x = user.playback().state().poseOf(body).position.x;
            for (int press = 0; press < 3 && user.playback().selected() != body; ++press) {
                WindowDriver::key(Qt::Key_BracketRight);
            }
            WindowDriver::key(Qt::SHIFT | Qt::Key_Right);
            QVERIFY(user.playback().state().poseOf(body).position.x > x);
        }
        const QString scene = spoken(user.canvas(), QAccessible::Description);
        VERIFY_CONTAINS(scene, "Selected: b1");
        VERIFY_CONTAINS(scene, "velocity (3.00, 4.00) m/s");
        WindowDriver::key(Qt::CTRL | Qt::Key_2);
        VERIFY_CONTAINS(spoken(user.find<Plot>(), QAccessible::Description), "kinetic: 25.00");
        WindowDriver::key(Qt::CTRL | Qt::Key_3);
        WindowDriver::key(Qt::Key_Right);
        VERIFY_CONTAINS(spoken(user.canvas(), QAccessible::Description), user.text("sentence"));
    }

    void everyShapeIsAddedByKeys_data() {
        QTest::addColumn<QStringList>("tools");
        QTest::addColumn<ShapeKind>("kind");
        QTest::newRow("point") << QStringList{"pointTool"} << ShapeKind::Point;
        QTest::newRow("circle") << QStringList{"circleTool"} << ShapeKind::Circle;
        QTest::newRow("box") << QStringList{"boxTool"} << ShapeKind::Box;
        QTest::newRow("slope") << QStringList{"tracksTool"} << ShapeKind::Polygon;
        QTest::newRow("bowl") << QStringList{"tracksTool", "bowlTool"} << ShapeKind::Arc;
        QTest::newRow("ring") << QStringList{"tracksTool", "ringTool"} << ShapeKind::Arc;
        QTest::newRow("loop") << QStringList{"tracksTool", "loopTool"} << ShapeKind::Arc;
    }
    void everyShapeIsAddedByKeys() {
        QFETCH(const QStringList, tools);
        QFETCH(const ShapeKind, kind);
        WindowDriver user;
        WindowDriver::key(Qt::CTRL | Qt::Key_N);
        QVERIFY(takeUp(tools));
        pressAll({Qt::Key_Return, Qt::Key_Right, Qt::Key_Right, Qt::Key_Up, Qt::Key_Return});
        QCOMPARE(startOf(user).bodies.size(), tools.back() == "loopTool" ? 3 : 2);
        QCOMPARE(startOf(user).bodies[1].shape.kind, kind);
        QCOMPARE(user.playback().timeline().step(), 0);
    }

    void aPolygonIsDrawnCornerByCorner() {
        WindowDriver user;
        WindowDriver::key(Qt::CTRL | Qt::Key_N);
        QVERIFY(takeUp({"polygonTool"}));
        pressAll({Qt::Key_Return, Qt::SHIFT | Qt::Key_Right, Qt::Key_Return, Qt::SHIFT | Qt::Key_Up,
                  Qt::Key_Return, Qt::Key_Return});
        QCOMPARE(startOf(user).bodies.size(), 2);
        const std::vector<Vec2>& corners = startOf(user).bodies[1].shape.vertices;
        const double side = user.canvas().camera().gridSpacing();
        QCOMPARE(corners.size(), 3);
        QCOMPARE(cross(corners[1] - corners[0], corners[2] - corners[0]), side * side);
    }

    void everyJointIsAddedByKeys_data() {
        using enum JointKind;
        QTest::addColumn<QString>("group");
        QTest::addColumn<JointKind>("kind");
        QTest::addColumn<QString>("other");
        for (const auto& [name, kind] : {std::pair{"rod", Rod},
                                         {"rope", Rope},
                                         {"spring", Spring},
                                         {"bumper", Spring},
                                         {"pulley", Pulley}}) {
            QTest::newRow(name) << "linksTool" << kind << "b1";
        }
        for (const auto& [name, kind] :
             {std::pair{"hinge", Hinge}, {"motor", Hinge}, {"slider", Slider}}) {
            QTest::newRow(name) << "pinsTool" << kind << "";
        }
        QTest::newRow("weld") << "pinsTool" << Weld << "b1";
    }
    void everyJointIsAddedByKeys() {
        QFETCH(const QString, group);
        QFETCH(const JointKind, kind);
        QFETCH(const QString, other);
        WindowDriver user;
        user.window().openScene(
            sceneOf({moving(circle(0.2), {0, 0}), moving(circle(0.2), {2, 0})}));
        user.arrange("Build");
        QVERIFY(takeUp({group, QTest::currentDataTag() + QString("Tool")}));
        pressAll({Qt::Key_Return, Qt::Key_BracketRight});
        VERIFY_CONTAINS(announced(user), "(2.00, 0) m, on b1");
        WindowDriver::key(Qt::Key_Return);
        QCOMPARE(startOf(user).joints.size(), 1);
        const JointSpec& joint = startOf(user).joints[0];
        QCOMPARE(joint.kind, kind);
        VERIFY_CONTAINS(announced(user), "Done: add");
        QCOMPARE(joint.a + joint.b, "b0" + other.toStdString());
    }

    void whatAppearsOnAPageIsSpoken() {
        WindowDriver user;
        user.window().openLesson(3, 1);
        const QString page = spoken(user.find<QWidget>("pageTitle"), QAccessible::Name);
        VERIFY_CONTAINS(page, "Page 2 of 8: Half the speed");
        VERIFY_CONTAINS(page, "How high will it rise");
        user.click("hintButton");
        VERIFY_CONTAINS(announced(user), "What does halving");
        user.click("choice");
        user.hurry();
        VERIFY_CONTAINS(announced(user), "Not quite.");
        VERIFY_CONTAINS(announced(user), "a quarter of the drop");

        user.window().openLesson(3, 4);
        user.hurry();
        QCOMPARE(user.text("taskMissed"), "");
        auto& slider = user.find<QSlider>();
        QAccessibleValueInterface* value =
            QAccessible::queryAccessibleInterface(&slider)->valueInterface();
        QCOMPARE(value->currentValue().toDouble(), 0.7);
        value->setCurrentValue(0.8);
        user.hurry();
        VERIFY_CONTAINS(user.text("taskMissed"), "Not yet");
        VERIFY_CONTAINS(announced(user), "Not yet");
        value->setCurrentValue(0.89); // The sixth root of a half.
        user.hurry();
        QCOMPARE(user.text("taskMissed"), "");
        VERIFY_CONTAINS(announced(user), "Done.");
    }

    void aStreamOfChangesIsDeliveredAsItsLast() {
        QSlider slider;
        QList<int> heard;
        for (int value = 1; value <= 100; ++value) {
            QAccessibleValueChangeEvent change(&slider, value);
            deliverWhenSettled(change, [&](QAccessibleEvent& last) {
                heard.append(static_cast<QAccessibleValueChangeEvent&>(last).value().toInt());
            });
        }
        QTRY_COMPARE(heard, QList{100});
    }

    void everyControlHasAName() {
        WindowDriver user;
        QStringList nameless;
        tourScreens(user, [&](const QString& screen, const QWidget& window) {
            for (QWidget* widget : window.findChildren<QWidget*>()) {
                if (widget->isVisible() && (widget->focusPolicy() & Qt::TabFocus) != 0 &&
                    widget->focusProxy() == nullptr &&
                    spoken(*widget, QAccessible::Name).isEmpty()) {
                    nameless.append(screen + ' ' + widget->metaObject()->className() + ' ' +
                                    widget->objectName());
                }
            }
        });
        QCOMPARE(nameless.join('\n'), "");
    }

    void theSheetListsEveryShortcut() {
        WindowDriver user;
        user.window().presentWhatIsOpen();
        QList<QKeySequence> listed;
        for (const ShortcutGroup& group : shortcutGroups()) {
            for (const ShortcutEntry& entry : group.entries) {
                listed += entry.keys;
            }
        }
        QList<QList<QKeySequence>> commands;
        std::ranges::transform(user.window().findChildren<QAction*>(), std::back_inserter(commands),
                               &QAction::shortcuts);
        std::ranges::transform(user.window().findChildren<QShortcut*>(),
                               std::back_inserter(commands), &QShortcut::keys);
        for (const QList<QKeySequence>& keys : commands) {
            QVERIFY2(keys.isEmpty() || std::ranges::find_first_of(keys, listed) != keys.end(),
                     qPrintable(keys.value(0).toString()));
        }
    }
};

REGISTER_TEST(AccessTest)

#include "access_test.moc"
