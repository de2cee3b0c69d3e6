#include "gui/export/web/web_lesson.h"
#include "gui/export/worksheet.h"
#include "gui/presenter/talk.h"
#include "gui/teaching/authoring.h"
#include "gui/teaching/class_view.h"
#include "lessons/progress/progress_file.h"
#include "lessons/reading/lesson_file.h"
#include "tests/support/browser.h"
#include "tests/support/checks.h"
#include "tests/support/window_driver.h"

#include <QComboBox>
#include <QDir>
#include <QLineEdit>
#include <QPlainTextEdit>

using namespace impulselab;
using namespace impulselab::test;

/// A question with a written answer, from the editor to the Class view.
class WrittenAnswerTest : public QObject {
    Q_OBJECT

    static constexpr auto lessonFile = PROJECT_ROOT "/tests/data/lesson-v2/lesson.md";

    static void startALesson(WindowDriver& user) {
        WindowDriver::pick(user.find<QToolButton>("forTeachers"), "New &lesson…");
        WindowDriver::type(user.find<QLineEdit>("newLessonTitle"), "Drop");
        user.refocus();
        user.showTab("Gallery");
        user.click("energy-lost-to-restitution");
        user.click("makePage");
    }

    static Page pageIn(WindowDriver& user) {
        return user.window().authoring().document().draft().read().lesson.pages.at(0);
    }

private slots:
    void buttonsWriteBoldSubscriptsAndFormulas() {
        WindowDriver user;
        startALesson(user);
        auto& box = user.find<QPlainTextEdit>("pageTextBox");
        box.setFocus();
        box.setPlainText("Why? ");
        box.selectAll();
        user.click("formatBold");
        QCOMPARE(box.toPlainText(), "**Why?** ");
        user.click("formatBold");
        QCOMPARE(box.toPlainText(), "Why? ");
        box.moveCursor(QTextCursor::End);
        QTest::keyClicks(&box, "v");
        user.click("formatSubscript");
        QTest::keyClicks(&box, "2");
        box.moveCursor(QTextCursor::End);
        WindowDriver::pick(user.find<QToolButton>("formatFormula"), "Formula in the line");
        QTest::keyClicks(&box, "m");
        user.click("formatSubscript");
        QCOMPARE(pageIn(user).text.start.trimmed(), "Why? v<sub>2</sub>$m_{1}$");

        user.showTab("Question");
        user.choose("questionKind", "Predict: pick an answer");
        user.refocus();
        user.find<QLineEdit>("choiceText").setFocus();
        WindowDriver::pick(user.find<QToolButton>("formatFormula"), "Square root");
        VERIFY_CONTAINS(user.window().authoring().document().source().markdown(),
                        "right: $\\sqrt{x}$");
    }

    void theEditorMakesAWrittenQuestion() {
        WindowDriver user;
        startALesson(user);
        user.showTab("Question");
        user.choose("questionKind", "A written answer");
        QTest::keyClicks(&user.find<QPlainTextEdit>("conclusionBox"), "Energy is transferred.");
        QVERIFY(pageIn(user).isWritten);
        QCOMPARE(pageIn(user).conclusion.start.trimmed(), "Energy is transferred.");
        QCOMPARE(user.window().authoring().document().source().header("version"), "2");
    }

    void modelAnswersHaveTheirUnits() {
        WindowDriver user;
        startALesson(user);
        Page task = pageIn(user);
        task.task.emplace().solution = {"ball.mass = 2.5", "ball.velocity.y = -3"};
        QCOMPARE(withoutMarkup(solutionOf(task)).simplified(),
                 "One way: Mass = 2.5 kg, Vertical velocity of the ball = -3 m/s.");

        user.showTab("Question");
        user.choose("questionKind", "Predict: type a number");
        WindowDriver::type(*user.find<QComboBox>("numberOf").lineEdit(), "2 * ball.mass * g");
        WindowDriver::type(user.find<QLineEdit>("numberUnit"), "N");
        QCOMPARE(user.text("numberAnswer"), "19.6 N");
    }

    void answersFromTheWindowAndTheWebReachTheClassAsText() {
        const QTemporaryDir folder;
        const QString inbox = folder.filePath("class");
        QDir().mkpath(inbox);
        const QString typed = "=1+1, <b>heat</b>";
        {
            WindowDriver user(folder.filePath("student"));
            QVERIFY(user.open(lessonFile));
            QTest::keyClicks(&user.find<QPlainTextEdit>("answerBox"), typed);
            QCOMPARE(user.text("conclusion"), "");
            user.click("pageReset");
        }
        WindowDriver user(folder.filePath("student"));
        QVERIFY(user.open(lessonFile));
        QCOMPARE(user.find<QPlainTextEdit>("answerBox").toPlainText(), typed);
        user.click("submitAnswer");
        VERIFY_CONTAINS(user.text("conclusion"), "transferred");
        user.click("pageReset");
        QVERIFY(!user.visible<QPlainTextEdit>("answerBox"));
        for (const QAction* action : user.window().findChildren<QAction*>()) {
            QVERIFY(!action->text().remove('&').contains("with the answers"));
        }
        user.click("pageNext");
        user.click("handIn");
        WindowDriver::type(user.find<QLineEdit>("studentName"), "Student One");
        user.chooseFile(inbox + "/one.pdf");
        VERIFY_CONTAINS(textOfPdf(inbox + "/one.pdf"), "<b>heat</b>");

        Browser phone({360, 740}, inbox);
        phone.open(writeFile(folder.filePath("page.html"), webPageOf(loadLesson(lessonFile))));
        phone.type("textarea", "<i>Sound</i>\n6,30");
        QVERIFY(!phone.text("main").contains("transferred"));
        phone.click(".submit");
        VERIFY_CONTAINS(phone.text(".written"), "<i>Sound</i>");
        VERIFY_CONTAINS(phone.text(".conclusion"), "transferred");
        phone.click("#next");
        phone.type("#student", "Student Two");
        phone.click(".save");
        QTRY_VERIFY(QFile::exists(inbox + "/Student Two - Energy.json"));

        const ClassResults results = readClass(inbox);
        VERIFY_CONTAINS(QString::fromStdString(csvOf(results, CsvStyle::CommasAndPoints)),
                        "Student One,\"written: =1+1, <b>heat</b>\"\nStudent Two,\"written: "
                        "<i>Sound</i>\n6,30\"\n");
        (new ClassView(results, inbox, &user.window()))->show();
        QCOMPARE(user.find<QLabel>("writtenAnswer").text(), typed);
        QCOMPARE(user.find<QLabel>("writtenAnswer").textFormat(), Qt::PlainText);
        QCOMPARE(user.find<QLabel>("writtenAnswer", 1).text(), "<i>Sound</i>\n6,30");
    }

    void onlyTheTeachersWorksheetHasTheModelAnswer() {
        const QTemporaryDir folder;
        for (const bool withAnswers : {false, true}) {
            const QString sheet = writeFile(folder.filePath("sheet.pdf"),
                                            worksheetOf(loadLesson(lessonFile), withAnswers));
            QCOMPARE(textOfPdf(sheet).contains("transferred"), withAnswers);
        }
    }

    void storedFilesKeepTheirWrittenAnswers() {
        const Progress progress =
            parseProgress(readFile(PROJECT_ROOT "/tests/data/progress-v3.json"));
        QCOMPARE(progress.lessons.at(0).pages.at(0).writtenAnswer,
                 "Some became heat.\nSome became sound.");
        const Results results =
            parseResults(readFile(PROJECT_ROOT "/tests/data/results-v2.json").toStdString());
        QCOMPARE(results.lessons.at(0).questions.at(0).answer,
                 "Some became heat.\nSome became sound.");
        VERIFY_CONTAINS(QString(writeResults(results)), "\"version\": 2");
        VERIFY_CONTAINS(QString(writeResults({"A"})), "\"version\": 1");
    }
};

REGISTER_TEST(WrittenAnswerTest)

#include "written_answer_test.moc"
