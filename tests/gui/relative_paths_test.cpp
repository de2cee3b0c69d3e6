#include "tests/support/checks.h"
#include "tests/support/film.h"

#include <QDir>

using namespace impulselab;
using namespace impulselab::test;

/// Every command must do the same for a relative path as for an absolute one.
class RelativePathsTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;
    QString startingFolder_ = QDir::currentPath();

private slots:
    void initTestCase() {
        const QDir files(folder_.filePath("files"));
        files.mkpath("class/late");
        files.mkpath("../elsewhere");
        for (const auto& [from, to] : {std::pair("lesson-v1/lesson.md", "lesson.md"),
                                       {"lesson-v1/ball.json", "ball.json"},
                                       {"bundle-v1.impulselab", "old.impulselab"},
                                       {"results-v1.json", "class/a.json"},
                                       {"results-v1.pdf", "class/late/b.pdf"}}) {
            QVERIFY(QFile::copy(PROJECT_ROOT "/tests/data/" + QString(from), files.filePath(to)));
        }
        writeFile(files.filePath("film.txt"),
                  QByteArray::fromStdString(Film{.seconds = 1.5}.text()));
        writeFile(files.filePath("engine.py"),
                  "import sys\nfor line in sys.stdin: print('null', flush=True)\n");
        writeFile(files.filePath("talk.playlist"),
                  R"({"format": "impulselab-playlist", "version": 1,
                      "items": [{"file": "ball.json"}, {"file": "lesson.md"}]})");
    }
    void cleanup() { QDir::setCurrent(startingFolder_); }

    void theResultIsTheSame_data() {
        QTest::addColumn<QString>("command");
        // An @ stands for the folder. A file named out.* must be written.
        for (const char* command :
             {"impulselab-sim run @ball.json --steps 3",
              "impulselab-sim inspect @ball.json",
              "impulselab-sim trace @ball.json --step 1",
              "impulselab-sim raycast @ball.json --from 0,5 --to 0,-5",
              "impulselab-sim sweep @ball.json --vary ball.mass --from 1 --to 2 --runs 2",
              "impulselab-sim table @film.txt",
              "impulselab-sim bounces @film.txt",
              "impulselab-sim fit @ball.json @film.txt --match ball.y=2 --vary ball.position.y",
              "impulselab --summarise @class",
              "impulselab --summarise @class/",
              "impulselab --check-lessons @lesson.md",
              "impulselab --check-lessons @.",
              "impulselab --check-lessons @old.impulselab",
              "impulselab --grade --stage move --json -- python3 @engine.py",
              "impulselab --render @out.png @ball.json",
              "impulselab --render @out.pdf @lesson.md",
              "impulselab --render @out.impulselab @lesson.md",
              "impulselab --render @out.impulselab @talk.playlist",
              "impulselab --screenshot @out.png @old.impulselab",
              "impulselab --screenshot @out.png --present @talk.playlist"}) {
            QTest::newRow(command) << command;
        }
    }
    void theResultIsTheSame() {
        QFETCH(const QString, command);
        const auto resultFrom = [&](const QString& workingFolder, const QString& prefix) {
            QDir::setCurrent(folder_.filePath(workingFolder));
            const QStringList words = command.split(' ').replaceInStrings("@", prefix);
            const ProgramRun run = runBuilt(words.front(), words.mid(1));
            QString result = run.output + run.errors;
            if (QFile out(words.filter(prefix + "out.").value(0)); out.exists()) {
                result += QString::number(out.size()) + " bytes";
                out.remove();
            }
            return std::pair(run.exitCode, result);
        };
        const auto [exitCode, result] = resultFrom("elsewhere", folder_.filePath("files") + '/');
        QVERIFY2(exitCode == (command.contains("--grade") ? 1 : 0), qPrintable(result));
        QVERIFY(!result.isEmpty());
        for (const auto& [workingFolder, prefix] :
             {std::pair("files", ""), {"elsewhere", "../files/"}}) {
            QCOMPARE(resultFrom(workingFolder, prefix), std::pair(exitCode, result));
        }
    }
};

REGISTER_TEST(RelativePathsTest)
#include "relative_paths_test.moc"
