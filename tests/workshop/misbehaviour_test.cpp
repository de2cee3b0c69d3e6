#include "tests/workshop/student.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace impulselab;
using namespace impulselab::test;
using namespace impulselab::workshop;

namespace {

const TimeLimits shortLimits{.start = Patience(1000), .answer = Patience(700)};

QByteArray forEachRequest(const QByteArray& statement) {
    return "import os, subprocess, sys\nfor line in sys.stdin:\n    " + statement + '\n';
}

/// A process that has ended may wait a moment to be cleared away.
bool isAlive(const QByteArray& id) {
    QFile status("/proc/" + id + "/stat");
    return status.open(QIODevice::ReadOnly) && !status.readAll().contains(") Z ");
}

/// It starts two helpers, writes down all three ids, and never answers.
QByteArray spawner() {
    return forEachRequest("helper = subprocess.Popen(['sleep', '60'], env={})\n"
                          "    stray = subprocess.Popen(['sleep', '60'], start_new_session=True)\n"
                          "    open('next', 'w').write(f'{os.getpid()} {helper.pid} {stray.pid}')\n"
                          "    os.rename('next', 'ids')\n"
                          "    while True: pass");
}

QByteArrayList idsIn(const Student& student) {
    QFile file(student.project().folder + "/ids");
    return file.open(QIODevice::ReadOnly) ? file.readAll().split(' ') : QByteArrayList();
}

} // namespace

class MisbehaviourTest : public QObject {
    Q_OBJECT

    static void startGrading(QProcess& process, const Student& student, const QStringList& flags) {
        process.setWorkingDirectory(student.project().folder);
        process.start(PROGRAM_FOLDER "/impulselab",
                      QStringList{"--grade"} + flags +
                          QStringList{"--", "python3", "engine.py", "-style", "--help"});
    }

private slots:
    void eachKindGetsAPlainMessage_data() {
        QTest::addColumn<QByteArray>("program");
        QTest::addColumn<QString>("message");
        QTest::addColumn<QString>("printed");
        const auto row = [](const char* statement, const char* message, const char* printed = "") {
            QTest::newRow(statement) << forEachRequest(statement) << message << printed;
        };
        row("1 / 0", "stopped with an error (exit status 1)", "ZeroDivisionError");
        row("if", "stopped with an error", "SyntaxError");
        row("os.kill(os.getpid(), 11)", "crashed: Segmentation fault");
        row("break", "ended without answering");
        row("while True: pass", "endless loop");
        row("while True: print('x' * 999)", "more than 8 MB", "xxx");
        row("while True: sys.stdout.write('x' * 999)", "more than 8 MB");
        row("while True: sys.stderr.write('x' * 9999)", "more than 8 MB", "xxx");
        row("print('null')", "Flush the output");
        row("print('null', end='', flush=True)", "no line end");
        row("pass", "wrote no answer");
        row("print({'min': 1}, flush=True)", "“{'min': 1}”, which is no answer");
        row(R"(print('{"min": NaN}', flush=True))", "no NaN");
        row("print('null\\nnull', flush=True)", "nobody had asked for");
        row(R"(print('{"low": 1}', flush=True))", "lacks the key “min”");
        row(R"(print('{"min":' + '[' * 10**5 + ']' * 10**5 + '}', flush=True))", "a list of two");
    }

    void eachKindGetsAPlainMessage() {
        QFETCH(const QByteArray, program);
        QFETCH(const QString, message);
        QFETCH(const QString, printed);
        qunsetenv("PYTHONUNBUFFERED");
        const Student student;
        student.write("engine.py", program);
        const StageResult result = student.grader(shortLimits).grade(stageNamed("bounds"), 1);
        const Outcome& shown = result.outcomes[result.caseToShow()];
        VERIFY_CONTAINS(shown.message, message);
        VERIFY_CONTAINS(shown.printed, printed);
        QVERIFY(shown.printed.size() < 10'000 && result.passed() == 0 && result.mistakes.empty());
    }

    void aProgramThatTakesTooMuchMemoryIsStopped() {
        const Student student;
        // Each of three processes stays below the limit.
        student.write("engine.py",
                      forEachRequest("os.fork() and os.fork(); kept = b'x' * 250_000_000; "
                                     "import time; time.sleep(60)"));
        VERIFY_CONTAINS(faultOf(student.grade("move")), "more than 512 MB of memory");
        student.write(
            "engine.py",
            "kept = b'x' * 300_000_000\n" +
                solutionFile("engine.py").replace("from __future__ import annotations", ""));
        VERIFY_NO_FAULT(faultOf(student.grade("move")));
    }

    void aMissingProgramIsNamed() {
        Grader grader({"no-such-program"}, {}, [] { return false; });
        VERIFY_CONTAINS(faultOf(grader.grade(stageNamed("move"), 1)),
                        "“no-such-program” could not be started");
        QCOMPARE(grader.grade(stageNamed("walls"), 1).tally(), "not tried");
    }

    void printingIsShownAndIsNoAnswer() {
        const Student student;
        student.write(
            "engine.py",
            solutionFile("engine.py")
                .replace(
                    "    old = body.velocity\n",
                    "    old = body.velocity\n    import sys\n"
                    "    print('hello', 3.5, [1], b'\\xff', sep='\\n', file=sys.__stdout__)\n"));
        const StageResult result = student.grade("move");
        VERIFY_NO_FAULT(faultOf(result));
        VERIFY_CONTAINS(result.outcomes[3].printed, "hello\n3.5\n[1]");
    }

    void troubleInOneStageSparesTheNext() {
        const Student student;
        student.write(
            "engine.py",
            solutionFile("engine.py").replace("old = body.velocity\n", "while True: pass\n"));
        Grader grader = student.grader(shortLimits);
        VERIFY_CONTAINS(faultOf(grader.grade(stageNamed("move"), 1)), "endless loop");
        VERIFY_NO_FAULT(faultOf(grader.grade(stageNamed("walls"), 1)));
    }

    void noProcessIsLeftBehind() {
        const Student student;
        student.write("engine.py", spawner());
        Grader grader = student.grader(shortLimits);
        for (const char* stage : {"move", "walls"}) {
            VERIFY_CONTAINS(faultOf(grader.grade(stageNamed(stage), 1)), "endless loop");
            QCOMPARE(idsIn(student).size(), 3);
            QTRY_VERIFY(std::ranges::none_of(idsIn(student), isAlive));
        }
        QCOMPARE(grader.grade(stageNamed("bounds"), 1).tally(), "not tried");
    }

    void norWhenTheCommandIsInterrupted() {
        const Student student;
        student.write("engine.py", spawner());
        QProcess process;
        startGrading(process, student, {});
        QTRY_COMPARE_WITH_TIMEOUT(idsIn(student).size(), 3, 20'000);
        QVERIFY(std::ranges::all_of(idsIn(student), isAlive));
        process.terminate();
        QVERIFY(process.waitForFinished());
        QTRY_VERIFY(std::ranges::none_of(idsIn(student), isAlive));
    }

    void theCommandReportsInJson() {
        const Student student;
        student.write("engine.py", solutionFile("engine.py").replace("(1 + e)", "e"));
        QProcess process;
        startGrading(process, student,
                     {"--json", "--stage", "bounds", "--stage=impulse", "--seed=5"});
        QVERIFY(process.waitForFinished());
        QCOMPARE(process.exitCode(), 1);
        const QJsonArray results =
            QJsonDocument::fromJson(process.readAllStandardOutput())["stages"].toArray();
        QCOMPARE(results.size(), 2);
        QCOMPARE(results[0]["stage"].toString(), "bounds");
        QVERIFY(results[0]["passed"].toInt() > 20 && results[0]["failed"] == 0 &&
                results[0]["mistake"].isNull());
        QVERIFY(results[1]["failed"].toInt() > 20);
        VERIFY_CONTAINS(results[1]["mistake"].toString(), "e where it needs 1 + e");

        startGrading(process, student, {"--stage", "overlap"});
        QVERIFY(process.waitForFinished());
        QCOMPARE(process.exitCode(), 0);
        startGrading(process, student, {"--stage", "sat"});
        QVERIFY(process.waitForFinished());
        QCOMPARE(process.exitCode(), 2);
        VERIFY_CONTAINS(QString(process.readAllStandardError()), "the stages are move, walls");
    }
};

REGISTER_TEST(MisbehaviourTest)
#include "misbehaviour_test.moc"
