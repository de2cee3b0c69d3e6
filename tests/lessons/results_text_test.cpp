#include "lessons/sharing/class_results.h"
#include "lessons/sharing/results_text.h"
#include "tests/support/checks.h"

#include <QDir>
#include <QRegularExpression>
#include <QStringEncoder>

using namespace impulselab;
using namespace impulselab::test;

/// The texts and files here were handed in by real web pages.
class ResultsTextTest : public QObject {
    Q_OBJECT

    const QString sample_ = readFile(PROJECT_ROOT "/tests/data/results-text-v1.txt");
    const QString written_ = readFile(PROJECT_ROOT "/tests/data/results-text-v1-written.txt");

    QString changed(const QString& from, const QString& to) const {
        return QString(sample_).replace(from, to);
    }

    static QString tableOf(const QString& folder) {
        return QString::fromStdString(csvOf(readClass(folder), CsvStyle::CommasAndPoints));
    }

private slots:
    void itSurvivesWhatMailAndChatDoToIt() {
        const Results original = readResultsText(sample_).found.at(0);
        QCOMPARE(original.student, "Ada Student");
        QCOMPARE(original.lessons.at(0).questions.at(1).answer, "Restitution = 0.5");
        for (const QString& text :
             {changed("\n", "\r\n"), changed("\n", " "), changed("\n", ""), changed("\n", "\n\n"),
              "> > " + changed("\n", "\n> > "), changed("\n", "<br>\n&gt;&nbsp;"),
              changed("-", " – "), changed(" ", "\u00a0"), "“" + sample_ + "”",
              "```\n" + sample_ + "```",
              QString(sample_).replace(QRegularExpression("(.{11})"), "\\1\n> "),
              QString(sample_).replace(QRegularExpression("(.{20})"), "\\1\u200b"),
              "Dear teacher, my end results:\n" + sample_ + "Sent from my phone"}) {
            const ResultsInText read = readResultsText(text);
            QVERIFY2(read.problems.isEmpty() && read.found.size() == 1, qPrintable(text));
            QVERIFY(read.found.front().lessons == original.lessons);
        }
    }

    void aDamagedTextIsNamedWithItsCauseAndTheOthersAreRead() {
        const QString line = sample_.section('\n', 3, 3);
        const QString whose = "The text “Ada Student - Dropping a ball” was not read: ";
        for (const auto& [text, cause] : QList<std::pair<QString, QString>>{
                 {sample_.left(200), whose + "its end is cut off"},
                 {sample_.mid(200), "Text 2 of 3 was not read: its beginning is cut off"},
                 {changed(line, "…"), whose + "a part of its middle is missing (365 of 429"},
                 {changed(line, line + " Read more"), whose + "something was added"},
                 {changed(line, line.toLower()), whose + "some of its letters were changed"},
                 {changed("length", "Länge"), whose + "its BEGIN line was changed"},
                 {changed("version 1", "version 2"), whose + "it is version 2"}}) {
            const ResultsInText read = readResultsText(written_ + text + '\n' + written_);
            QCOMPARE(read.found.size(), 2);
            QCOMPARE(read.problems.size(), 1);
            VERIFY_CONTAINS(read.problems.front(), cause);
        }
        VERIFY_CONTAINS(messageOf<std::runtime_error>([&] { readResultsText(sample_.left(40)); }),
                        "it holds no results");
    }

    void noChangeOfOneLetterGivesOtherResults() {
        const Results original = readResultsText(sample_).found.at(0);
        for (qsizetype at = 0; at < sample_.size(); ++at) {
            for (const Results& read :
                 readResultsText(QString(sample_).replace(at, 1, 'Q')).found) {
                QVERIFY(read.student == original.student && read.lessons == original.lessons);
            }
        }
    }

    void textFilesAreReadBesideTheFilesOfEarlierPages() {
        const QTemporaryDir folder;
        for (const QString name : {"results-v1-page.json", "results-v2-page.json"}) {
            QFile::copy(PROJECT_ROOT "/tests/data/" + name, folder.filePath(name));
        }
        QStringEncoder notepad(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom);
        writeFile(folder.filePath("mail.txt"), notepad(sample_ + written_ + sample_.left(200)));
        const ProgramRun run = runBuilt("impulselab", {"--summarise", folder.path()});
        VERIFY_CONTAINS(
            run.output,
            "Ada Student,wrong: 5 m/s,done: Restitution = 0.5,\"written: It became heat\nand "
            "“sound”.\"\n"
            "Zoë Student,wrong: 5 m/s,shown,\"written: It became heat\nand “sound”.\"\n");
        VERIFY_CONTAINS(run.errors,
                        "mail.txt: The text “Ada Student - Dropping a ball” was not read");
        QCOMPARE(run.errors.count('\n'), 1); // A student's files for two lessons are no problem.
    }

    void tasksAreDoneWhateverTheirSettings() {
        const QTemporaryDir folder;
        Results results = readResultsText(sample_).found.at(0);
        for (const QString setting : {"Restitution = 0.5", "Restitution = 0.4", ""}) {
            results.student += 'x';
            results.lessons[0].questions[1].answer = setting;
            QVERIFY(keepResults(results, folder.path()));
        }
        VERIFY_CONTAINS(tableOf(folder.path()),
                        "(right or done),0 of 3,3 of 3\n(leading misconception),wrong: 5 m/s "
                        "(3),\n(spread),wrong: 5 m/s (3),done (3)\n");
    }

    void keptResultsStayInTheFolderAndReplaceNothing() {
        const QTemporaryDir folder;
        Results results = readResultsText(sample_).found.at(0);
        results.student = "../" + QString(200, u'名');
        QVERIFY(keepResults(results, folder.path()));
        QVERIFY(!keepResults(results, folder.path()));
        results.lessons[0].questions[0].answer = "7 m/s";
        QVERIFY(keepResults(results, folder.path()));
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files).size(), 2);
        VERIFY_CONTAINS(
            messageOf<std::runtime_error>([&] { keepResults(results, folder.filePath("gone")); }),
            "cannot write");
    }
};

REGISTER_TEST(ResultsTextTest)
#include "results_text_test.moc"
