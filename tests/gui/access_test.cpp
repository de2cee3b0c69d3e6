#include "gui/charts/plot.h"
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
    for (int press = 0; press < 40; ++press) {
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
