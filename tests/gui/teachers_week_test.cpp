#include "gui/course/lesson_panel.h"
#include "gui/sandbox/sandbox.h"
#include "gui/teaching/authoring.h"
#include "gui/text/quantity_words.h"
#include "gui/user/user_folder.h"
#include "gui/widgets/files.h"
#include "lessons/checking/lesson_check.h"
#include "lessons/sharing/bundle.h"
#include "tests/support/browser.h"
#include "tests/support/checks.h"
#include "tests/support/scenes.h"
#include "tests/support/window_driver.h"

#include <QComboBox>
#include <QLineEdit>
#include <QListWidget>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QScrollBar>
#include <QTableWidget>
#include <QTextBrowser>

using namespace impulselab;
using namespace impulselab::test;

class TeachersWeekTest : public QObject {
    Q_OBJECT

    static void write(WindowDriver& user, const char* box, const QString& text, int index = 0) {
        auto& widget = user.find<QWidget>(box, index);
        widget.setFocus(Qt::MouseFocusReason);
        QTest::keyClick(&widget, Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(&widget, text);
    }

    static QString faultsListed(WindowDriver& user) {
        QStringList lines;
        const auto& list = user.find<QListWidget>("lessonFaults");
        for (int row = 0; row < list.count(); ++row) {
            lines.append(list.item(row)->text());
        }
        return lines.join('\n');
    }

    static QString markdownIn(WindowDriver& user) {
        return user.window().authoring().document().source().markdown();
    }

    static void addPage(WindowDriver& user, const QString& title, const QString& text) {
        WindowDriver::pick(user.find<QToolButton>("pageMenu"), "New, from the sandbox");
        user.click("makePage");
        write(user, "pageTitleBox", title);
        write(user, "pageTextBox", text);
    }

    /// The gallery's ball drops 2 m, with e = 0.8.
    void writeTheLesson() {
        WindowDriver user(week_.filePath("teacher"));
        WindowDriver::pick(user.find<QToolButton>("forTeachers"), "New &lesson…");
        WindowDriver::type(user.find<QLineEdit>("newLessonTitle"), "Drop & <bounce>");
        user.refocus();
        user.showTab("Gallery");
        user.click("energy-lost-to-restitution");
        user.click("makePage");
        write(user, "pageTitleBox", "Higher or lower?");
        write(user, "pageTextBox", "A ball is dropped. **Where does it bounce to?**");
        user.choose("runUntil", "The top of the bounce of the ball");
        user.click("addPicture");
        user.chooseFile(week_.filePath("our track.png"));
        user.showTab("Question");
        user.choose("questionKind", "Predict: pick an answer");
        write(user, "choiceText", "Just as high");
        write(user, "choiceReply", "A bounce costs energy.");
        write(user, "choiceText", "Lower", 1);
        user.click("choiceIsRight", 1);
        write(user, "conclusionBox", "It rose to {{ball.y | m}}.");

        addPage(user, "How fast?", "**How fast does it land?**");
        user.choose("runUntil", "They collide");
        user.showTab("Question");
        user.choose("questionKind", "Predict: type a number");
        user.choose("numberOf", titleOfQuantity("impact_approach", user.playback()));
        QCOMPARE(user.text("numberAnswer"), QString::number(std::sqrt(2 * g * 2), 'f', 2) + " m/s");

        addPage(user, "A dead ball", "**Make the first bounce take most of the energy.**");
        user.choose("runUntil", "They collide");
        user.showTab("Question");
        user.choose("questionKind", "A task, with a slider");
        user.choose("goalOf", titleOfQuantity("impact_share", user.playback()));
        WindowDriver::type(user.find<QLineEdit>("goalValue"), "0,75 of it");
        VERIFY_CONTAINS(user.text("taskSolution"), "= 0.25"); // The middle of 1 − e² ≥ 3/4.

        QTRY_VERIFY2(faultsListed(user).startsWith("✓ No mistakes"),
                     qPrintable(faultsListed(user)));
        QTRY_COMPARE(user.text("pageTitle"), "A dead ball");
        user.pickFromMenus("Present this");
        QCOMPARE(user.find<QLabel>("slideTitle").text(), "A dead ball");
        user.find<QWidget>("presenter").close();
        user.refocus();
        user.click("saveLesson");
        WindowDriver::pick(user.find<QToolButton>("handOut"), "As one file, for Impulse Lab…");
        user.chooseFile(week_.filePath("drop"));
        WindowDriver::pick(user.find<QToolButton>("handOut"), "As a web page…");
        user.chooseFile(week_.filePath("drop"));
        user.showTab("Course");
        QCOMPARE(user.find<QAbstractButton>("ownLesson").accessibleName(), "Drop & <bounce>");
    }

    void answerInTheProgram() {
        {
            WindowDriver user(week_.filePath("student"));
            QVERIFY(user.open(week_.filePath("drop.impulselab")));
            QVERIFY(
                !user.window().lessonPanel().lesson().pages[0].pictures["our-track.png"].isEmpty());
            user.click("choice", 0);
            user.hurry();
            VERIFY_CONTAINS(user.text("verdict"), "A bounce costs energy.");
            user.click("pageNext");
        }
        WindowDriver user(week_.filePath("student"));
        user.click("ownLesson");
        QCOMPARE(user.text("pageTitle"), "How fast?");
        WindowDriver::type(user.find<QLineEdit>("numberGuess"), "6.3");
        user.showTab("Course");
        WindowDriver::pick(user.find<QToolButton>("progress"), "Export a report…");
        WindowDriver::type(user.find<QLineEdit>("studentName"), "Student One");
        QCOMPARE(user.find<QLineEdit>("fileNameEdit").text(), "Student One - Impulse Lab.pdf");
        user.chooseFile(week_.filePath("class/Student One - Impulse Lab.pdf"));
        VERIFY_CONTAINS(textOfPdf(week_.filePath("class/Student One - Impulse Lab.pdf")),
                        "A dead ball Not done");
    }

    void answerInTheBrowser() {
        Browser phone({360, 740}, week_.filePath("class"));
        phone.open(week_.filePath("drop.html"));
        QCOMPARE(phone.text("h1"), "Drop & <bounce>");
        QCOMPARE(phone.evaluate("document.querySelector('.text img').naturalWidth"), 300);
        VERIFY_CONTAINS(phone.text("#recording"), "a recording");
        QVERIFY(!phone.text("main").contains("It rose"));
        phone.click(".choice");
        VERIFY_CONTAINS(phone.text(".verdict"),
                        "Not quite. You predicted “Just as high”. A bounce costs");
        VERIFY_CONTAINS(phone.text(".conclusion"), "It rose to");
        phone.click("#next");
        phone.type(".guess", "6,30 m/s\n");
        VERIFY_CONTAINS(phone.text(".verdict"),
                        "Right. You predicted “6.3 m/s”. The simulation measured 6.26");
        phone.click("#next");
        phone.click(".showMe");
        VERIFY_CONTAINS(phone.text(".verdict"), "= 0.25");

        // Only the first answer counts, even after the page has been closed.
        phone.open(week_.filePath("drop.html"));
        phone.click(".continue");
        VERIFY_CONTAINS(phone.text(".verdict"), "You predicted “Just as high”");
        phone.evaluate("location.hash = 4");
        phone.type("#student", "=Zoë Two");
        phone.click(".save");
        QTRY_COMPARE(QDir(week_.filePath("class")).entryList({"*Zoë Two - *.json"}).size(), 1);
    }

    void readTheClass() {
        writeFile(week_.filePath("class/broken.json"), "{\"format\": 1, ");
        QFile::copy(week_.filePath("class/Student One - Impulse Lab.pdf"),
                    week_.filePath("class/Student One - Impulse Lab (1).pdf"));
        WindowDriver user(week_.filePath("teacher"));
        WindowDriver::pick(user.find<QToolButton>("forTeachers"), "Open a &class's results…");
        user.chooseFile(week_.filePath("class"));
        const auto& table = user.find<QTableWidget>("classTable");
        QStringList cells;
        for (int row = 0; row < table.rowCount(); ++row) {
            for (int column = 0; column < table.columnCount(); ++column) {
                cells.append(table.item(row, column)->text());
            }
        }
        const QStringList ofZoe{"✗ Just as high", "✓ 6.3 m/s", "was shown"};
        const QStringList ofOne{"✗ Just as high", "✓ 6.3 m/s", "–"};
        QCOMPARE(cells, table.verticalHeaderItem(0)->text() == "Student One" ? ofOne + ofZoe
                                                                             : ofZoe + ofOne);
        VERIFY_CONTAINS(user.text("leadingMisconception"), "“Just as high” (2 of 2)");
        const QString problems = user.find<QPlainTextEdit>("classProblems").toPlainText();
        VERIFY_CONTAINS(problems, "broken.json was not read");
        VERIFY_CONTAINS(problems, "Lab (1).pdf repeats");

        const ProgramRun summary = runBuilt("impulselab", {"--summarise", week_.filePath("class")});
        QCOMPARE(summary.exitCode, 0);
        VERIFY_CONTAINS(summary.output, "'=Zoë Two,wrong: Just as high,right: 6.3 m/s,shown\n");
        VERIFY_CONTAINS(summary.output, "(right or done),0 of 2,2 of 2,0 of 1\n");
        VERIFY_CONTAINS(summary.errors, "broken.json");
    }

    QTemporaryDir week_;

private slots:
    void aLessonIsWrittenHandedOutAnsweredAndRead() {
        QImage photo(300, 120, QImage::Format_RGB32);
        photo.fill(Qt::darkGreen);
        writeFile(week_.filePath("our track.png"), pngOf(photo));
        QDir(week_.path()).mkdir("class");
        for (const auto day :
             {&TeachersWeekTest::writeTheLesson, &TeachersWeekTest::answerInTheProgram,
              &TeachersWeekTest::answerInTheBrowser, &TeachersWeekTest::readTheClass}) {
            if (!QTest::currentTestFailed()) {
                (this->*day)();
            }
        }
    }

    void aCopyOfOursKeepsAllThatIsNotChanged() {
        WindowDriver user;
        user.window().openLesson(3, 0);
        user.pickFromMenus("Edit this lesson");
        const QString before = markdownIn(user);
        for (int page = 0; page < user.find<QComboBox>("lessonPages").count(); ++page) {
            user.choose("lessonPages", user.find<QComboBox>("lessonPages").itemText(page));
            for (const char* tab : {"Question", "Markdown", "Text"}) {
                user.showTab(tab);
            }
        }
        QCOMPARE(markdownIn(user), before);

        user.choose("lessonPages", "2. Half the speed");
        user.showTab("Question");
        write(user, "choiceReply", "No.");
        const QStringList now = markdownIn(user).split('\n');
        QCOMPARE(
            std::ranges::count_if(now, [&](const QString& line) { return !before.contains(line); }),
            1);
        WindowDriver::key(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(markdownIn(user), before);
        user.click("redoLesson");
        QCOMPARE(markdownIn(user), now.join('\n'));

        // Only what was changed in the sandbox comes back, and the next page keeps its own scene.
        WindowDriver::pick(user.find<QToolButton>("pageMenu"), "Change its scene");
        user.window().sandbox().editor().document().edit(
            "weigh", [](Draft& draft) { draft.scene.bodies[1].mass = 7; });
        user.click("changePage");
        const Reading reading = user.window().authoring().document().draft().read();
        QCOMPARE(listOf(reading.faults), "");
        QCOMPARE(reading.lesson.pages[1].setup.scene.bodies[1].mass, 7);
        QCOMPARE(reading.lesson.pages[2].setup.scene.bodies[1].mass, 1);
        QCOMPARE(markdownIn(user).count("\nview:"), before.count("\nview:"));
    }

    void allMistakesAreListedAndTheLessonIsNotHandedOut() {
        const QTemporaryDir folder;
        QFile::copy(PROJECT_ROOT "/lessons/course/bounce/ball.json", folder.filePath("ball.json"));
        const QString file =
            writeFile(folder.filePath("lesson.md"),
                      "---\nversion: 1\ntitle: T\n---\n## A\n{{tim}}\n\n[it](#bal)\n"
                      "```lab\nscene: ball.json\nshw: energy\n```\n"
                      "## B\nIt is 2.5 m up. ![](none.png)\n```lab\nrun: when time < 0\n```\n");
        WindowDriver user;
        QVERIFY(!user.open(file));
        user.answer("mendLesson");
        QTRY_COMPARE(faultsListed(user).count("✗ Page 1"), 3);
        VERIFY_CONTAINS(faultsListed(user), "✗ Page 2: The run never arrives");
        VERIFY_CONTAINS(faultsListed(user), "Page 2, a note: Nothing backs the \"2.5 m\"");
        VERIFY_CONTAINS(faultsListed(user), "Page 2, a note: The picture \"none.png\"");
        WindowDriver::pick(user.find<QToolButton>("handOut"), "As a web page…");
        VERIFY_CONTAINS(user.find<QMessageBox>().text(), "Mend the mistakes");
    }

    void unsavedWorkOutlivesACrashAndAnotherProgram() {
        const QTemporaryDir home;
        QString written;
        {
            WindowDriver user(home.path());
            user.window().openScene(sceneOf({moving(circle(0.5), {0, 0}, {1, 0})}));
            user.pickFromMenus("Make this scene a lesson's page");
            write(user, "pageTextBox", "## Not a page");
            written = markdownIn(user);
            QCOMPARE(user.find<QComboBox>("lessonPages").count(), 1);
            QTest::qWait(700);
            QVERIFY(!user.window().close());
            user.answer("cancel");
        }
        WindowDriver user(home.path());
        user.answer("recover");
        QCOMPARE(markdownIn(user), written);
        user.click("saveLesson");
        const QString file = userFile("lessons/My lesson/lesson.md");
        QCOMPARE(loadLesson(file).pages.at(0).setup.scene.bodies.size(), 1U);
        QCOMPARE(QDir(userFile("recovery")).entryList({"*.impulselab"}), QStringList());
    }

    void aNewVersionTakesTheOldOnesPlaceAndKeepsItsAnswers() {
        const QTemporaryDir folder;
        LessonDraft draft = LessonDraft::load(PROJECT_ROOT "/tests/data/lesson-v1/lesson.md");
        draft.source.renewIds();
        WindowDriver user;
        user.window().openFile(
            writeFile(folder.filePath("a.impulselab"), writeBundle(bundleOf(draft))));
        WindowDriver::type(user.find<QLineEdit>("numberGuess"), "5");
        draft.source.setHeader("title", "Mended");
        user.window().openFile(
            writeFile(folder.filePath("a.impulselab"), writeBundle(bundleOf(draft))));
        VERIFY_CONTAINS(user.text("earlierAnswer"), "which was wrong");
        user.showTab("Course");
        QCOMPARE(user.find<QAbstractButton>("ownLesson").accessibleName(), "Mended");
        QVERIFY(!user.visible<QAbstractButton>("ownLesson", 1));
    }

    void theManualIsSearched() {
        WindowDriver user;
        user.pickFromMenus("The manual");
        QCOMPARE(user.find<QListWidget>("manualPages").count(),
                 QDir(PROJECT_ROOT "/docs").entryList({"*.md"}).size());
        QCOMPARE(user.find<QTextBrowser>("manualText").verticalScrollBar()->value(), 0);
        write(user, "manualSearch", "CLICKER page");
        QCOMPARE(user.find<QListWidget>("manualPages").currentItem()->text(),
                 "In the classroom › Presenting");
        VERIFY_CONTAINS(user.find<QTextBrowser>("manualText").toPlainText(),
                        "A clicker's Page Down");
        write(user, "manualSearch", "xyzzy");
        VERIFY_CONTAINS(user.find<QListWidget>("manualPages").item(0)->text(), "No part");
    }
};

REGISTER_TEST(TeachersWeekTest)
#include "teachers_week_test.moc"
