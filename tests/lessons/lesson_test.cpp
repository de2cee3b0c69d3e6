#include "lessons/checking/lesson_check.h"
#include "lessons/playing/page_run.h"
#include "lessons/reading/built_in.h"
#include "lessons/reading/lesson_file.h"
#include "lessons/text/live_text.h"
#include "lessons/text/number_text.h"
#include "tests/support/checks.h"
#include "tests/support/scenes.h"

#include <QScopeGuard>
#include <QStringEncoder>
#include <QTemporaryDir>

using namespace impulselab;
using namespace impulselab::test;

namespace {

/// The example in the guide, so that the guide cannot go stale.
QByteArray example() {
    const QString text = readFile(PROJECT_ROOT "/docs/lessons.md");
    return text.section("````markdown\n", 1).section("````", 0, 0).toUtf8();
}

} // namespace

class LessonTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    Lesson load(const QByteArray& text) {
        return loadLesson(writeFile(folder_.filePath("own/lesson.md"), text));
    }

    static QString faultsIn(const Lesson& lesson) { return listOf(checkLesson({lesson, {}})); }

private slots:
    void initTestCase() {
        QVERIFY(QDir(folder_.path()).mkdir("own"));
        QVERIFY(QFile::copy(PROJECT_ROOT "/lessons/course/bounce/ball.json",
                            folder_.filePath("own/ball.json")));
        QVERIFY(QFile::copy(PROJECT_ROOT "/lessons/course/bounce/ball.json",
                            folder_.filePath("outside.json")));
    }

    void noPageOfTheCourseIsApproximate() {
        QStringList approximate;
        for (const QString& file : courseFiles()) {
            for (const Page& page : loadLesson(file).pages) {
                for (const bool solved : {false, true}) {
                    PageRun run(page);
                    if (page.prediction) {
                        run.predict(0);
                    }
                    if (solved && !page.task) {
                        continue;
                    }
                    if (solved) {
                        run.applySolution();
                    }
                    if (playToStop(run).playback.state().cappedSteps > 0) {
                        approximate.append(page.title);
                    }
                }
            }
        }
        VERIFY_NO_FAULT(approximate.join(", "));
    }

    void theCourseAgreesWithTheEngine() {
        QCOMPARE(courseFiles().size(), 40);
        for (const QString& file : courseFiles()) {
            const Lesson lesson = loadLesson(file);
            QCOMPARE(faultsIn(lesson), "");
            QVERIFY(std::ranges::any_of(
                lesson.pages, [](const Page& page) { return page.prediction.has_value(); }));
            QVERIFY(std::ranges::any_of(lesson.pages,
                                        [](const Page& page) { return page.task.has_value(); }));
            QVERIFY(lesson.pages.size() >= 5 && lesson.pages.size() <= 14);
            for (const Page& page : lesson.pages) {
                QVERIFY2(!page.asks() || !page.hints.isEmpty(), qPrintable(page.title));
            }
        }
    }

    void theEnginePathStepsThroughTheGameMethod() {
        for (const QString& file : courseFiles(CoursePath::Engine)) {
            for (const Page& page : onPath(loadLesson(file), CoursePath::Engine).pages) {
                const bool showsTheEngine =
                    page.stepSize || !page.stage.empty() ||
                    page.panels.testAnyFlags(Panels(Panel::Phases) | Panel::Explain |
                                             Panel::Source | Panel::Steps);
                const Settings& world = page.setup.scene.world;
                QVERIFY2(world.methodInUse() == Method::Game ||
                             (world.method == Method::Exact && !showsTheEngine),
                         qPrintable(page.title));
            }
        }
    }

    void aSharedPageIsCheckedWithTheMethodOfEachPath() {
        Lesson lesson = loadLesson(":/lessons/course/bounce/lesson.md");
        lesson.pages[1].setup.scene.world.method.reset();
        const auto methodOn = [&](CoursePath path) {
            return onPath(lesson, path).pages[1].setup.scene.world.methodInUse();
        };
        QCOMPARE(methodOn(CoursePath::Physics), Method::Exact);
        QCOMPARE(methodOn(CoursePath::Engine), Method::Game);
        VERIFY_CONTAINS(faultsIn(lesson), "with the game method, this states 0.5");
    }

    void theCheckPlaysTheCopyThatRunsBeside() {
        const auto faultsWith = [&](const QByteArray& directions) {
            return faultsIn(load(example().replace("select: ball", directions)));
        };
        const QByteArray beside = "beside: ball.mass = 3\n";
        QCOMPARE(faultsWith(beside + "check: ball.mass == 1\ncheck: ball.mass == 3 in the copy"),
                 "");
        VERIFY_CONTAINS(faultsWith(beside + "check: ball.mass == 1 in the copy"), "does not hold");
        VERIFY_CONTAINS(faultsWith("check: ball.mass == 1 in the copy"), "has no copy");
        VERIFY_CONTAINS(messageOf<LessonError>([&] { faultsWith("beside: bal.mass = 3"); }), "bal");
        VERIFY_CONTAINS(messageOf<LessonError>([&] {
                            faultsWith("set: world.substeps = 2\nbeside: world.method = exact");
                        }),
                        "a setting of the game method");
    }

    void theGuidesExamplePassesHoweverItIsSaved() {
        for (const QByteArray& bytes :
             {example(), QByteArray("\xEF\xBB\xBF" + example().replace("\n", "\r\n")),
              QByteArray(QStringEncoder(QStringEncoder::Utf16BE, QStringEncoder::Flag::WriteBom)(
                  QString::fromUtf8(example())))}) {
            const Lesson lesson = load(bytes);
            QCOMPARE(lesson.pages.size(), 2U);
            QCOMPARE(faultsIn(lesson), "");
        }
    }

    void theCheckFindsWhatIsWrong() {
        const auto faultsWith = [&](const char* before, const char* after) {
            return faultsIn(load(example().replace(before, after)));
        };
        VERIFY_CONTAINS(faultsWith("answer: 6.3", "answer: 9.8"), "the engine measures 6.26");
        VERIFY_CONTAINS(faultsWith("run: when impacts >= 1", "run: when impacts < 0"),
                        "never arrives");
        VERIFY_CONTAINS(faultsWith("restitution = 0.5", "restitution = 0.9"),
                        "does not meet the goal");
        VERIFY_CONTAINS(faultsWith("lost_impact > 14", "lost_impact > 1"),
                        "before the student does anything");
        VERIFY_CONTAINS(faultsWith("states: 2 m = ball.y", "check: ball.y == 3"), "does not hold");
        VERIFY_CONTAINS(faultsWith("2 m", "3 m"), "this states 3, but the engine gives 2");
        VERIFY_CONTAINS(faultsWith("drops 2 m", "drops 2.5 m"), "nothing backs the \"2.5 m\"");
        VERIFY_CONTAINS(faultsWith("from 0 to 1", "from 0.6 to 1"), "no control on the page");
    }

    void theCheckFailsAChoiceThatIsMarkedWrongly() {
        QByteArray text = readFile(PROJECT_ROOT "/lessons/course/bounce/lesson.md");
        QCOMPARE(faultsIn(load(text)), "");
        text.replace("right: 0.5 m", "wrong: 0.5 m").replace("wrong: 1 m", "right: 0.5 m");
        const QString faults = faultsIn(load(text));
        VERIFY_CONTAINS(faults, "marked right, but the engine disagrees");
        VERIFY_CONTAINS(faults, "marked wrong, but the engine agrees");
    }

    void nothingOutsideTheFolderIsRead() {
        QVERIFY(QFile::link(folder_.filePath("outside.json"), folder_.filePath("own/link.json")));
        for (const QString& name :
             {QString("../outside.json"), QString("../none.json"), QString("link.json"),
              folder_.filePath("outside.json"), QString(":/lessons/course/bounce/ball.json")}) {
            VERIFY_CONTAINS(messageOf<LessonError>(
                                [&] { load(example().replace("ball.json", name.toUtf8())); }),
                            "its own folder");
        }
    }

    void whatIsPastALimitIsRefused() {
        const auto refusal = [&](const QByteArray& more) {
            return messageOf<LessonError>([&] { load(example() + more); });
        };
        VERIFY_CONTAINS(refusal(QByteArray(300'000, 'x')), "256 kB");
        VERIFY_CONTAINS(refusal(QByteArray("## Page\n").repeated(99)), "at most 100 pages");
        VERIFY_CONTAINS(refusal("```lab\n" + QByteArray("select: ball\n").repeated(100) + "```"),
                        "100 directions");
        VERIFY_CONTAINS(refusal('$' + QByteArray("{ ").repeated(500) + "x$"), "nests too deeply");
    }

    void aTranslationIsFoundByLanguage() {
        const QString original = folder_.filePath("own/lesson.md");
        const QString general = writeFile(folder_.filePath("own/lesson.pt.md"), "");
        const QString brazilian = writeFile(folder_.filePath("own/lesson.pt_BR.md"), "");
        const auto restore = qScopeGuard([before = QLocale()] { QLocale::setDefault(before); });
        for (const auto& [language, file] :
             {std::pair("pt_BR", brazilian), {"pt_PT", general}, {"de_DE", original}}) {
            QLocale::setDefault(QLocale(language));
            QCOMPARE(inUsersLanguage(original), file);
        }
    }

    void mistakesAreNamedWithTheirLine() {
        const auto refusal = [&](const char* before, const char* after) {
            return messageOf<LessonError>([&] { load(example().replace(before, after)); });
        };
        const qsizetype line = example().left(example().indexOf("show:")).count('\n') + 1;
        VERIFY_CONTAINS(
            refusal("show:", "shw:"),
            QString(R"(lesson.md: line %1: unknown direction "shw"; did you mean "show"?)")
                .arg(line));
        VERIFY_CONTAINS(refusal("version: 1", "version: 3"), "version 3");
        VERIFY_CONTAINS(refusal("ball.json", "gone.json"), "gone.json: cannot open");
        VERIFY_CONTAINS(refusal("from 0 to 1", "from 0 to 1,500"), "could mean two things");
        VERIFY_CONTAINS(refusal("show: energy", "chart: E\nplot: 0,5 * energy, half"), "a point");
        const qsizetype later = example().left(example().indexOf("It landed")).count('\n') + 1;
        for (const char* mistake : {"{{tim}}", "[it](#bal)", "$\\fract{1}{2}$"}) {
            VERIFY_CONTAINS(refusal("It landed", mistake), QString("line %1: ").arg(later));
        }
        VERIFY_CONTAINS(refusal("from 0 to 1", "from 0 to 2"), "from 0 to 1");
        VERIFY_CONTAINS(refusal("| s}}", "| s"), "never closes");
        VERIFY_CONTAINS(refusal("measured:", "hint:"), "a prediction needs");
    }

    void aDecimalCommaAndAQuotedNameAreRead() {
        writeFile(folder_.filePath("own/odd.json"),
                  R"({"bodies": [{"name": "a, b|c", "shape": {"type": "point"}}]})");
        const Page page = load(R"md(---
version: 1
title: Odd
---
## One
{{"a, b|c".mass}}
```lab
scene: odd.json
slider: "a, b|c".restitution from 0,1 to 0,9, Bounce
slider: "a, b|c".mass from 1 to 2,5
mark: y = 1,5, top
label: "a, b|c", it
chart: Speed
plot: 2 * "a, b|c".vy, twice
```)md")
                              .pages.at(0);
        QCOMPARE(page.sliders.at(0).min, 0.1);
        QCOMPARE(page.sliders.at(0).max, 0.9);
        QCOMPARE(page.sliders.at(0).label, "Bounce");
        QCOMPARE(page.sliders.at(1).max, 2.5);
        QCOMPARE(page.marks.at(0).label, "top");
        QCOMPARE(page.charts.at(0).curves.at(0).label, "twice");
        QCOMPARE(page.text.at({makeWorld(page.setup.scene).state()}).trimmed(), "1");
    }

    void liveValuesShowTheEnginesNumbers() {
        const World world = after(1, sceneOf({moving(point(), {})}));
        const LiveText text = parseLiveText("{{b0.vy | m}} at step {{step}}, {{0 || 1}}", {"b0"});
        QCOMPARE(text.at({world.state()}), "−9.81\u00A0m at step 60, 1");
    }

    void numbersHaveThreeDigitsAndReadBackWithAComma() {
        QCOMPARE(formatNumber(9.996), "10.0");
        QCOMPARE(formatNumber(-0.012345), "−0.0123");
        QCOMPARE(formatNumber(1.5e-7), "1.50×10⁻⁷");
        QCOMPARE(formatNumber(3e-16), "0");
        QCOMPARE(readTypedNumber(" 0,75 "), 0.75);
        QVERIFY(!readTypedNumber("lots"));
    }
};

REGISTER_TEST(LessonTest)
#include "lesson_test.moc"
