#include "gui/export/web/web_lesson.h"
#include "lessons/reading/lesson_file.h"
#include "lessons/sharing/class_results.h"
#include "lessons/sharing/results_text.h"
#include "lessons/text/typed_units.h"
#include "tests/support/browser.h"
#include "tests/support/checks.h"
#include "tests/support/window_driver.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QLineEdit>
#include <QTcpServer>
#include <QTcpSocket>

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

    /// Answers each request with the file of that name in the test's folder.
    QUrl serveFolder(QTcpServer& server) const {
        server.listen(QHostAddress::LocalHost);
        connect(&server, &QTcpServer::newConnection, &server, [this, &server] {
            QTcpSocket* socket = server.nextPendingConnection();
            connect(socket, &QTcpSocket::readyRead, socket, [this, socket] {
                const QString name = QString(socket->readAll()).section(' ', 1, 1).section('/', -1);
                socket->write("HTTP/1.0 200 OK\r\nContent-Type: text/html; charset=utf-8\r\n\r\n" +
                              (name.endsWith(".html") ? readFile(path(name)) : QByteArray()));
                socket->disconnectFromHost();
            });
        });
        return {QString("http://127.0.0.1:%1/").arg(server.serverPort())};
    }

    static QString resultsText(Browser& browser) {
        return browser.evaluate("document.getElementById('resultsText').value").toString();
    }

    /// What the browser's own Ctrl+V gives.
    static QString clipboardOf(Browser& browser) {
        browser.evaluate("document.body.append(element('textarea', {id: 'pasted'}))");
        browser.type("#pasted", QChar(0xe009) + QString("v"));
        return browser.evaluate("document.getElementById('pasted').value").toString();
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
            const std::optional<double> inWindow =
                readTypedMeasure(row[1].toString(), row[3].toString());
            QVERIFY2((inWindow ? QJsonValue(*inWindow) : QJsonValue()) == row[2], json);
            QVERIFY2(browser.evaluate(QString("numberIn(%1[1], %1[3])").arg(QString(json))) ==
                         row[2],
                     json);
        }
        QCOMPARE(shownLocale, "ar_EG");
    }

    void theWindowsBoxConvertsAUnitAndRefusesOneOfTheWrongKind() {
        WindowDriver user;
        QVERIFY(user.open(PROJECT_ROOT "/tests/data/lesson-v1/lesson.md"));
        WindowDriver::type(user.find<QLineEdit>("numberGuess"), "6.3 kg");
        VERIFY_CONTAINS(user.text("guessProblem"), "Type a number in m/s");
        WindowDriver::type(user.find<QLineEdit>("numberGuess"), "36 km/h");
        VERIFY_CONTAINS(user.text("verdict").simplified(), "10 m/s");
    }

    void resultsAreHandedInFromASandboxedFrame_data() {
        QTest::addColumn<Browser::Kind>("kind");
        QTest::newRow("Chromium") << Browser::Kind::Chromium;
        QTest::newRow("Firefox") << Browser::Kind::Firefox;
    }

    void resultsAreHandedInFromASandboxedFrame() {
        QFETCH(const Browser::Kind, kind);
        const QString source = QString(readFile(exportPage())).toHtmlEscaped();
        QTcpServer server;
        const QUrl site = serveFolder(server);
        Browser browser({400, 740}, path("class"), kind);
        for (const auto& [student, content] :
             {std::pair<QString, QString>("Zoë", "src='page.html'"),
              {"Ben", "srcdoc=\"" + source + '"'}}) {
            writeFile(path("platform.html"),
                      "<meta name='viewport' content='width=device-width'><iframe "
                      "sandbox='allow-scripts' width=360 height=700 " +
                          content.toUtf8() + "></iframe>");
            browser.openUrl(site.resolved(QUrl("platform.html")));
            browser.enterFrame("iframe");
            browser.click(".choice");
            browser.evaluate("answers.note({title: 'Two'}, {standing: 'done', answer: 'μ = 0.3'})");
            browser.evaluate("location.hash = 4");
            VERIFY_CONTAINS(browser.text(".results"), "One wrong: Up Two done: μ = 0.3");
            VERIFY_CONTAINS(browser.text(".unstored"), "only while this page is open");
            browser.click(".copy");
            QCOMPARE(browser.text(".status"), "Type your name first.");
            VERIFY_CONTAINS(readResultsText(resultsText(browser)).problems.value(0),
                            "no student's name");

            browser.type("#student", student);
            browser.click(".save");
            VERIFY_CONTAINS(browser.text(".status"), student + " - T.json");
            VERIFY_CONTAINS(browser.text(".status"), "If no file appeared");
            browser.click(".copy");
            VERIFY_CONTAINS(browser.text(".status"), "The text is copied.");
            writeFile(path("class/" + student + ".txt"), clipboardOf(browser).toUtf8());
            VERIFY_CONTAINS(classTable(), student + ",wrong: Up,done: μ = 0.3,\n");

            browser.click(".forget");
            browser.click(".keepThem");
            VERIFY_CONTAINS(browser.text(".results"), "wrong: Up");
            browser.click(".forget");
            browser.click(".clearThem");
            QCOMPARE(browser.text(".results"), "One not done Two not done Three not done");
        }
    }

    void aBrowserThatRefusesToCopyLeavesTheTextSelected() {
        const QString page = exportPage();
        Browser browser({360, 740}, path("class"));
        browser.open(page);
        browser.click(".choice");
        browser.evaluate(
            "document.execCommand = () => false, "
            "navigator.clipboard.writeText = () => Promise.reject(), location.hash = 4");
        browser.type("#student", "Ada");
        browser.click(".copy");
        VERIFY_CONTAINS(browser.text(".status"), "did not let this page copy");
        QCOMPARE(browser.evaluate("String(getSelection())"), resultsText(browser));
        QCOMPARE(readResultsText(resultsText(browser)).found.value(0).student, "Ada");

        // This browser does store the answers, and clearing takes them out of its storage.
        QCOMPARE(browser.evaluate("document.querySelectorAll('.unstored').length"), 0);
        QCOMPARE(browser.evaluate("localStorage.length"), 1);
        browser.click(".forget");
        browser.click(".clearThem");
        QCOMPARE(browser.evaluate("localStorage.length"), 0);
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
