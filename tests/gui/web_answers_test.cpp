#include "gui/export/web/web_lesson.h"
#include "lessons/reading/lesson_file.h"
#include "lessons/sharing/class_results.h"
#include "lessons/text/number_text.h"
#include "tests/support/browser.h"
#include "tests/support/checks.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

using namespace impulselab;
using namespace impulselab::test;

/// A web page must hand in each student's own first answers.
class WebAnswersTest : public QObject {
    Q_OBJECT

    std::optional<QTemporaryDir> folder_;

    QString path(const QString& name) const {
        return folder_ ? folder_->filePath(name) : QString();
    }

    /// Two pages with a choice each, and one that asks for a number. The results are page 4.
    QString exportPage(const QByteArray& firstChoices = "wrong: Up\nreply: No.\nright: Down\n") {
        QFile::copy(PROJECT_ROOT "/tests/data/lesson-v1/ball.json", path("ball.json"));
        const QByteArray lab = "```lab\nscene: ball.json\nrun: when step >= 2\n```\n```predict\n";
        writeFile(path("lesson.md"),
                  "---\nversion: 1\nid: a\ntitle: T\n---\n## One\n**Where?**\n" + lab +
                      firstChoices + "hint: Think.\n```\nIt fell.\n## Two\n**Why?**\n" + lab +
                      "right: Gravity\nwrong: Wind\n```\n## Three\n**How heavy?**\n" + lab +
                      "answer: 1500 g\nwithin: 1\nmeasured: 1500\n```\n");
        return writeFile(path("page.html"), webPageOf(loadLesson(path("lesson.md"))));
    }

    /// Saves the results from the last page, and waits for the file.
    void handIn(Browser& browser, const QString& name) const {
        browser.evaluate("location.hash = 4");
        browser.type("#student", name);
        browser.click(".save");
        QTRY_VERIFY(QFile::exists(path("class/" + name + " - T.json")));
    }

    QString classTable() const {
        return QString::fromStdString(csvOf(readClass(path("class")), CsvStyle::CommasAndPoints));
    }

private slots:
    void init() {
        folder_.emplace();
        QDir().mkpath(path("class"));
    }
    void cleanup() { QLocale::setDefault(QLocale::system()); }

    void theWindowAndThePageReadNumbersAlike() {
        Browser browser({360, 740}, path("class"));
        QString shownLocale;
        for (const QJsonValue row :
             QJsonDocument::fromJson(readFile(PROJECT_ROOT "/tests/data/typed-numbers.json"))
                 .array()) {
            if (std::exchange(shownLocale, row[0].toString()) != row[0].toString()) {
                QLocale::setDefault(QLocale(shownLocale));
                browser.open(exportPage());
            }
            const QByteArray json = QJsonDocument(row.toArray()).toJson(QJsonDocument::Compact);
            const std::optional<double> inWindow = readTypedNumber(row[1].toString());
            QVERIFY2((inWindow ? QJsonValue(*inWindow) : QJsonValue()) == row[2], json);
            QVERIFY2(browser.evaluate("numberIn(" + QString(json) + "[1], 'm')") == row[2], json);
        }
        QCOMPARE(shownLocale, "ar_EG");
    }

    void twoStudentsOnOneBrowserEachHandInTheirOwn() {
        const QString page = exportPage();
        Browser browser({360, 740}, path("class"));
        browser.open(page);
        browser.click(".choice");
        handIn(browser, "Ada");

        browser.open(page);
        VERIFY_CONTAINS(browser.text("main"), "Continue as Ada, or start again?");
        browser.click(".startAgain");
        browser.click(".choice + .choice");
        VERIFY_CONTAINS(browser.text(".verdict"), "Right.");
        handIn(browser, "Ben");
        VERIFY_CONTAINS(classTable(), "Ada,wrong: Up,,\nBen,right: Down,,\n");

        // The first student's answers are still there, and their page shows them.
        browser.open(page);
        QCOMPARE(browser.text(".continue"), "Continue as Ada");
        browser.click(".continue");
        VERIFY_CONTAINS(browser.text(".verdict"), "Not quite. You predicted “Up”. No.");
        QCOMPARE(browser.text(".conclusion"), "It fell.");
        QCOMPARE(browser.evaluate("document.querySelectorAll('.choice').length"), 0);
    }

    void twoTabsKeepEachOthersAnswers() {
        const QString page = exportPage();
        Browser browser({360, 740}, path("class"));
        browser.open(page);
        browser.openTab();
        browser.open(page, 2);
        browser.click(".choice");
        browser.showTab(0);
        browser.click(".choice");
        browser.click("#next");
        QCOMPARE(browser.evaluate("document.querySelectorAll('.choice').length"), 0);
        browser.showTab(1);
        browser.click("#next");
        browser.type(".guess", "1,500\n");
        handIn(browser, "Ada");
        VERIFY_CONTAINS(classTable(), "Ada,wrong: Up,right: Gravity,right: 1500 g\n");
    }

    void theSecondTapOfADoubleTapAnswersNothing() {
        Browser browser({360, 740}, path("class"));
        browser.open(exportPage());
        // Where a button lands depends on the lesson, so this puts the choices under Next.
        browser.evaluate("document.styleSheets[0].insertRule('#next, .choice {position: fixed; "
                         "left: 0; top: 0}'), document.getElementById('next').onmouseup = "
                         "event => setTimeout(() => event.target.style.top = '300px')");
        browser.doubleTap("#next");
        QCOMPARE(browser.text("h2"), "Two");
        QCOMPARE(browser.evaluate("document.querySelectorAll('.choice').length"), 2);
    }

    void anAnswerToAChangedQuestionIsNotRestored() {
        Browser browser({360, 740}, path("class"));
        browser.open(exportPage());
        browser.click(".choice + .choice");
        browser.open(exportPage("right: Up\nwrong: Down\n"));
        handIn(browser, "Ada");
        VERIFY_CONTAINS(classTable(), "Ada,,,\n");
    }

    void answersThatAVersionOnePageStoredAreOffered() {
        const QString page = exportPage();
        Browser browser({360, 740}, path("class"));
        browser.open(page);
        browser.evaluate(R"((() => {
            const questions = [["One", "Where?"], ["Two", "Why?"], ["Three", "How heavy?"]].map(
                ([title, question]) => ({answer: "", hints: 0, id: "", question, standing: "open", title}));
            const key = "impulselab " + JSON.stringify([{id: "id/a", questions, title: "T"}]);
            Object.assign(questions[0], {answer: "Down", standing: "right"});
            localStorage.setItem(key, JSON.stringify({student: "Ada", questions}));
        })())");
        browser.open(page);
        VERIFY_CONTAINS(browser.text("main"), "Continue as Ada");
        browser.click(".continue");
        VERIFY_CONTAINS(browser.text(".verdict"), "Right. You predicted “Down”.");
    }
};

REGISTER_TEST(WebAnswersTest)
#include "web_answers_test.moc"
