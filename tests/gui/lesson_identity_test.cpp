#include "tests/support/checks.h"
#include "tests/support/window_driver.h"

#include <QLineEdit>

using namespace impulselab;
using namespace impulselab::test;

namespace {

/// Its pages are "How fast?", which asks for a number, and "A costly bounce".
QByteArray sampleLesson() {
    return readFile(PROJECT_ROOT "/tests/data/lesson-v1/lesson.md");
}

QByteArray withAnotherQuestion(QByteArray lesson) {
    return lesson.replace("answer: 6.3 m/s", "answer: 0.64 s").replace("impact_approach", "time");
}

void predict(WindowDriver& user, const QString& guess) {
    WindowDriver::type(user.find<QLineEdit>("numberGuess"), guess);
}

} // namespace

class LessonIdentityTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    QString lessonIn(const QString& name, const QByteArray& text) {
        const QDir folder(folder_.filePath(QTest::currentTestFunction() + name));
        folder.mkpath(".");
        QFile::copy(PROJECT_ROOT "/tests/data/lesson-v1/ball.json", folder.filePath("ball.json"));
        return writeFile(folder.filePath("lesson.md"), text);
    }

    QString report(WindowDriver& user) {
        user.showTab("Course");
        WindowDriver::pick(user.find<QToolButton>("progress"), "Export a report…");
        WindowDriver::type(user.find<QLineEdit>("studentName"), "A Student");
        const QString file = folder_.filePath(QTest::currentTestFunction()) + ".pdf";
        QFile::remove(file);
        user.chooseFile(file);
        return textOfPdf(file);
    }

private slots:
    void aRenamedPageKeepsItsAnswer() {
        WindowDriver user;
        user.window().openFile(lessonIn("a", sampleLesson()));
        predict(user, "5");
        user.click("pageNext");
        user.window().openFile(lessonIn("a", sampleLesson()
                                                 .replace("## How fast?", "## Landing")
                                                 .replace("title: Dropping", "title: Losing")
                                                 .replace("drops 2 m", "falls 2 m")));
        VERIFY_CONTAINS(user.text("earlierAnswer"), "“5 m/s”, which was wrong");
        const QString text = report(user);
        VERIFY_CONTAINS(text, "Opened 2 of 2 pages. Landing Wrong: 5 m/s");
        QCOMPARE(text.count("Opened"), 1);
    }

    void twoLessonsOfOneTitleAreTwo() {
        WindowDriver user;
        user.window().openFile(lessonIn("a", sampleLesson()));
        predict(user, "6.3");
        user.window().openFile(lessonIn("b", withAnotherQuestion(sampleLesson())));
        QCOMPARE(user.text("earlierAnswer"), "");
        predict(user, "9");
        VERIFY_CONTAINS(report(user), QRegularExpression("Right: 6.3 m/s .* Wrong: 9 s"));
    }

    void aLessonThatMovesKeepsItsAnswers() {
        WindowDriver user;
        const QString file = lessonIn("a", sampleLesson());
        user.window().openFile(file);
        predict(user, "6.3");
        QFile::remove(file);
        user.window().openFile(lessonIn("b", sampleLesson()));
        VERIFY_CONTAINS(user.text("earlierAnswer"), "which was right");
    }

    void idsOutliveANewTitleAndADroppedPageStaysInTheReport() {
        const QByteArray first = sampleLesson()
                                     .replace("version: 1", "version: 1\nid: drop")
                                     .replace("How fast?", "How fast? {#speed}");
        WindowDriver user;
        user.window().openFile(lessonIn("a", first));
        QCOMPARE(user.text("pageTitle"), "How fast?");
        predict(user, "6.3");
        user.window().openFile(
            lessonIn("b", QByteArray(first).replace("## How fast", "## Landing")));
        VERIFY_CONTAINS(user.text("earlierAnswer"), "6.3 m/s");
        user.window().openFile(lessonIn("b", QByteArray(first).replace("#speed", "#new")));
        QCOMPARE(user.text("earlierAnswer"), "");
        VERIFY_CONTAINS(report(user), QRegularExpression("Opened 1 of 2 .*no longer.*Right: 6.3"));
    }

    void anAnswerIsNeverCreditedToAChangedQuestion() {
        const QByteArray withIds = sampleLesson()
                                       .replace("version: 1", "version: 1\nid: drop")
                                       .replace("How fast?", "How fast? {#speed}");
        for (const QByteArray& first : {withIds, sampleLesson()}) {
            for (const QByteArray& changed :
                 {withAnotherQuestion(first),
                  QByteArray(first).replace("when it lands", "when it comes back up")}) {
                WindowDriver user;
                user.window().openFile(lessonIn("a", first));
                predict(user, "6.3");
                user.window().openFile(lessonIn("a", changed));
                QCOMPARE(user.text("earlierAnswer"), "");
                predict(user, "9");
                VERIFY_CONTAINS(report(user),
                                QRegularExpression(R"(How fast\? Wrong: 9 .*How fast\? )"
                                                   R"(\(an earlier.*Right: 6.3 m/s)"));
                user.window().openFile(lessonIn("a", first));
                VERIFY_CONTAINS(user.text("earlierAnswer"), "“6.3 m/s”, which was right");
            }
        }
    }

    void versionOneIsTakenOverWhole() {
        const QByteArray own = R"("lessons": [{"key": "own/Dropping a ball", "finished": false,
            "title": "Dropping a ball", "lastPage": "How fast?", "pageCount": 2, "pages": [
              {"title": "Old name", "prediction": "7 m/s", "right": false, "solved": false, "shown": false, "hints": 0},
              {"title": "How fast?", "prediction": "6.2 m/s", "right": true, "solved": false, "shown": false, "hints": 1},
              {"title": "A costly bounce", "prediction": "", "right": false, "solved": true, "shown": false, "hints": 0}]},)";
        const QTemporaryDir home;
        writeFile(
            home.filePath("progress.json"),
            readFile(PROJECT_ROOT "/tests/data/progress-v1.json").replace(R"("lessons": [)", own));
        WindowDriver user(home.path());
        user.click("continue");
        QCOMPARE(user.text("pageTitle"), "Half the speed");
        VERIFY_CONTAINS(user.text("earlierAnswer"), "“1 m”, which was right");
        user.window().openFile(lessonIn("a", sampleLesson()));
        user.click("pageNext");
        VERIFY_CONTAINS(user.text("earlierAnswer"), "done this task");
        const QString text = report(user);
        for (const char* kept : {"Opened 2 of 2", "Wrong: 7 m/s", "Right: 6.2 m/s Hints: 1",
                                 "Finished.", "Right: 1 m Hints: 2"}) {
            VERIFY_CONTAINS(text, kept);
        }
    }
};

REGISTER_TEST(LessonIdentityTest)
#include "lesson_identity_test.moc"
