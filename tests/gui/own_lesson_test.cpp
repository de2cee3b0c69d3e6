#include "gui/widgets/prose.h"
#include "tests/support/checks.h"
#include "tests/support/window_driver.h"

#include "gui/theme/theme.h"
#include <QAbstractButton>
#include <QByteArray>
#include <QFile>
#include <QImage>
#include <QLineEdit>
#include <QObject>
#include <QRadioButton>
#include <QString>
#include <QTemporaryDir>
#include <QToolTip>

using namespace impulselab;
using namespace impulselab::test;

namespace {

const QByteArray ownLesson = R"md(---
version: 1
title: Mine
word: slug = A unit of mass.
---
## Words
If a<b and c>d, a slug costs $5 or $6, and [this ball](#ball) has $E = \frac{ {{ball.mass}} v^2}{2}$.
```lab
scene: ball.json
```
## Handles
```lab
view: -3, -1 to 3, 3
drag: ball
drag: ball.velocity
options: world.gravity, Gravity: 0, -9.81 = Earth; 0, -1.62 = Moon
slider: ball.friction and floor.friction from 0 to 1, Friction
```
```task
goal: ball.x > 0.9 && g < 2
solution: ball.position.x = 1
solution: world.gravity = 0, -1.62
```
)md";

} // namespace

class OwnLessonTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;
    QString path_ = folder_.filePath("lesson.md");

    void open(WindowDriver& user) {
        writeFile(path_, ownLesson);
        writeFile(folder_.filePath("ball.json"),
                  readFile(PROJECT_ROOT "/lessons/course/bounce/ball.json"));
        WindowDriver::key(Qt::CTRL | Qt::Key_O);
        user.chooseFile(path_);
    }

private slots:
    void ordinaryTextSurvivesBesideFormulas() {
        ProseDocument document;
        document.setDefaultFont(theme::textFont());
        document.setProse("If a<b and c>d, it costs $5 or $6, ![x](/etc/x) `<i>` $x_1 * y_2$.");
        QCOMPARE(document.toRawText(), "If a<b and c>d, it costs $5 or $6, [x] <i> \uFFFC.");
        QVERIFY(document.links().isEmpty());

        WindowDriver user;
        open(user);
        VERIFY_CONTAINS(user.text("pageText"), "this ball has E = (1v^2)/2.");
    }

    void wordsExplainThemselvesAndPointAtTheCanvas() {
        WindowDriver user;
        open(user);
        auto& text = user.find<Prose>("pageText");
        const QImage plain = user.picture();
        WindowDriver::hover(text, text.placeOfLink("slug"));
        VERIFY_CONTAINS(QToolTip::text(), "A unit of mass.");
        QCOMPARE(user.picture(), plain);
        WindowDriver::hover(text, text.placeOfLink("this ball"));
        QCOMPARE(user.canvas().annotations().pointed.body,
                 findBody("ball", user.playback().names()));
        QVERIFY(user.picture() != plain);
        WindowDriver::hover(text, {1, 1});
        QCOMPARE(user.picture(), plain);
    }

    void handlesAndOptionsChangeTheStart() {
        WindowDriver user;
        open(user);
        user.click("pageNext");
        const auto ball = [&] { return user.playback().state().bodies[1]; };
        user.dragAlong({0.15, 2}, {1.15, 1});
        VERIFY_NEAR(ball().pose.position, (Vec2{1, 1}), 0.03);
        user.dragAlong(ball().pose.position, {1, 2});
        QVERIFY(ball().velocity.linear.y > 1);
        VERIFY_NEAR(ball().pose.position, (Vec2{1, 1}), 0.03);
        WindowDriver::type(user.find<QLineEdit>(), "0.25");
        QCOMPARE(ball().friction + user.playback().state().bodies[0].friction, 0.5);

        QCOMPARE(user.text("conclusion"), "");
        user.click("option", 1);
        VERIFY_CONTAINS(user.text("conclusion"), "Done.");
        user.click("pageReset");
        VERIFY_NEAR(ball().pose.position, (Vec2{0, 2}), 0);
        QVERIFY(user.find<QRadioButton>("option", 0).isChecked());
    }

    void itIsWatchedEvenWhenItsFolderIsReplaced() {
        const auto write = [&](const char* words) {
            QDir().mkpath(folder_.filePath("week/1"));
            writeFile(folder_.filePath("week/1/ball.json"),
                      readFile(PROJECT_ROOT "/lessons/course/bounce/ball.json"));
            return writeFile(folder_.filePath("week/1/lesson.md"),
                             QByteArray(ownLesson).replace("If a<b", words));
        };
        WindowDriver user;
        user.window().openFile(write("First"));
        QVERIFY(QDir(folder_.filePath("week")).removeRecursively());
        QTRY_VERIFY(user.text("lessonMistake").contains("cannot open"));
        write("Second");
        QTRY_VERIFY(user.text("pageText").startsWith("Second"));
        QVERIFY(QDir(folder_.path()).rename("week", "old week"));
        write("Third");
        QTRY_VERIFY(user.text("pageText").startsWith("Third"));
    }

    void itReloadsWhenSavedAndKeepsThePage() {
        WindowDriver user;
        open(user);
        user.click("pageNext");
        const auto save = [](const QString& path, const QByteArray& bytes) {
            QFile::remove(path); // As editors do that write a new file.
            writeFile(path, bytes);
        };
        save(path_,
             QByteArray(ownLesson).replace("## Handles", "## New\n## Handles\nFresh words."));
        QTRY_COMPARE(user.text("pageText"), "Fresh words.");

        save(path_, QByteArray(ownLesson).replace("drag: ball\n", "drag: bal\n"));
        QTRY_VERIFY(user.text("lessonMistake").startsWith("lesson.md: line 14: "));
        QCOMPARE(user.text("pageText"), "Fresh words.");
        save(path_, ownLesson);
        QTRY_COMPARE(user.text("lessonMistake"), "");

        const QString scene = folder_.filePath("ball.json");
        save(scene, readFile(scene).replace("0.8", "0.35"));
        QTRY_COMPARE(user.playback().state().bodies[1].restitution, 0.35);
    }
};

REGISTER_TEST(OwnLessonTest)
#include "own_lesson_test.moc"
