#include "gui/teaching/authoring.h"
#include "lessons/checking/lesson_check.h"
#include "lessons/model/web_wording.h"
#include "lessons/playing/page_run.h"
#include "lessons/sharing/bundle.h"
#include "tests/support/checks.h"
#include "tests/support/scenes.h"
#include "tests/support/window_driver.h"

#include <QListWidget>
#include <QTemporaryDir>

using namespace impulselab;
using namespace impulselab::test;

class WebWordingTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    static constexpr const char* question = R"(```predict
right: Lower, with the ball slowed
means: ball.y < 2
reply: Look at the chart.
wrong: Higher
hint: Look at the chart. It falls.
hint: Ask a friend.
```

Look at the chart again.
)";

    /// The first page has that text and those directions. The ball has a mass of 1 kg.
    QString fileWith(const QString& text, const QString& directions, const QString& after = {}) {
        return writeFile(folder_.filePath("lesson.md"),
                         QString("---\nversion: 1\ntitle: T\n---\n## First page {#first}\n%1\n"
                                 "```lab\nscene: ball.json\nrun: when impacts >= 1\n%2\n```\n%3\n"
                                 "## Second page\nThe end.\n")
                             .arg(text, directions, after)
                             .toUtf8());
    }

    Lesson lessonWith(const QString& text, const QString& directions, const QString& after = {}) {
        return loadLesson(fileWith(text, directions, after));
    }

    QString notesOn(const QString& text, const QString& directions = {}) {
        return listOf(checkLesson({lessonWith(text, directions), {}}));
    }

    static QString atStart(const LiveText& text, const Page& page) {
        return text.at(Moment{PageRun(page).start()}).trimmed();
    }

private slots:
    void initTestCase() {
        QVERIFY(QFile::copy(PROJECT_ROOT "/lessons/course/bounce/ball.json",
                            folder_.filePath("ball.json")));
    }

    void wordsAreReplaced_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("direction");
        QTest::addColumn<QString>("wanted");
        QTest::newRow("line break") << "Now drag\nthe ball." << "drag the ball => **tap** a place"
                                    << "Now **tap** a place.";
        QTest::newRow("whole words") << "drag, dragged, drag" << "drag => pull"
                                     << "pull, dragged, pull";
        QTest::newRow("passage") << "A. Open it.\n\n- Do it.\n- Stop now. B. Stop now."
                                 << "Open ... Stop now. => Rest." << "A. Rest. B. Stop now.";
        QTest::newRow("removed in a line") << "A. B. C." << "B. =>" << "A. C.";
        QTest::newRow("removed line") << "- A\n- B\n- C" << "- B =>" << "- A\n- C";
        QTest::newRow("old live value") << "It is {{ball.y | m}} up." << "{{ball.y|m}} up => high"
                                        << "It is high.";
        QTest::newRow("new live value") << "Count." << "Count. => {{3 * ball.mass}} balls."
                                        << "3 balls.";
        QTest::newRow("names") << "[A ball](#ball) of {{ball.mass}}" << "ball => sphere"
                               << "[A sphere](#ball) of 1";
        QTest::newRow("kept") << "A b\nc d." << "A ... d. => A ... d." << "A b\nc d.";
    }

    void wordsAreReplaced() {
        QFETCH(QString, text);
        QFETCH(QString, direction);
        QFETCH(QString, wanted);
        const Lesson lesson = lessonWith(text, "web: " + direction);
        const Page onWeb = forTheWeb(lesson).pages.at(0);
        QCOMPARE(atStart(onWeb.text, onWeb), wanted);
        QCOMPARE(lesson.pages[0].text.withoutValues(),
                 lessonWith(text, {}).pages[0].text.withoutValues());
    }

    void aQuestionKeepsWhatResultsGoBy() {
        const QString text = "Look at the chart. **Where does the ball go?**";
        const Page plain = lessonWith(text, {}, question).pages[0];
        const Lesson lesson = lessonWith(
            text, "web: Look at the chart => See below\nweb: the ball => it\nweb: Ask a friend. =>",
            question);
        QCOMPARE(lesson.pages[0].question(), plain.question());
        QCOMPARE(lesson.pages[0].fingerprint, plain.fingerprint);

        const Page onWeb = forTheWeb(lesson).pages[0];
        QCOMPARE(atStart(onWeb.text, onWeb), "See below. **Where does it go?**");
        QCOMPARE(atStart(onWeb.conclusion, onWeb), "See below again.");
        QCOMPARE(onWeb.hints, QStringList{"See below. It falls."});
        const Choice right = onWeb.prediction.value_or(Prediction()).choices.value(0);
        QCOMPARE(right.reply, "See below.");
        QCOMPARE(right.text, "Lower, with the ball slowed");
        QCOMPARE(onWeb.fingerprint, plain.fingerprint);
        QCOMPARE(onWeb.id, "first");
    }

    void titlesAndLabelsAreReplaced() {
        Lesson lesson =
            lessonWith("Text.", "web: First => Opening\nweb: ball => sphere\n"
                                "slider: ball.mass from 1 to 2, Mass of the ball\n"
                                "options: ball.mass, The ball: 1 = light ball; 2 = heavy\n"
                                "mark: y = 1, ball here\nlabel: ball, my ball");
        lesson.pages[0].setup.scene.world.method = Method::Game;
        const Page page = forTheWeb(lesson).pages[0];
        QCOMPARE(page.title, "Opening page");
        QCOMPARE(page.sliders.at(0).label, "Mass of the sphere");
        QCOMPARE(page.options.at(0).items.at(0).text, "light sphere");
        QCOMPARE(page.marks.at(0).label, "sphere here");
        QCOMPARE(page.drawings.at(0).label.start, "my sphere");
        QCOMPARE(page.fingerprint, lesson.pages[0].fingerprint);
        QCOMPARE(page.setup.scene.world.methodInUse(), Method::Game);
    }

    void aPageIsLeftOut() {
        const Lesson lesson = lessonWith("Open the sandbox.", "web: leave out");
        QCOMPARE(lesson.pages.size(), 2U);
        QCOMPARE(forTheWeb(lesson).pages.size(), 1U);
        QCOMPARE(forTheWeb(lesson).pages[0].title, "Second page");
        QCOMPARE(listOf(checkLesson({lesson, {}})), "");
    }

    void aFaultNamesItsCause() {
        const auto faultOf = [&](const QString& direction, const QString& after = {}) {
            return listOf(readLessonFile(fileWith("Some text.", direction, after)).faults);
        };
        VERIFY_CONTAINS(faultOf("web: some text => x"), R"(line 10: "some text" is not on this)");
        VERIFY_CONTAINS(faultOf("web: Some text"), "OLD WORDS => NEW WORDS");
        VERIFY_CONTAINS(faultOf("web: Some => {{tim}}"), "line 10: with this page's words for the");
        VERIFY_CONTAINS(faultOf("web: First page =>"), "whole title");
        VERIFY_CONTAINS(faultOf("web: First => Second"), "another page has the same title");
        VERIFY_CONTAINS(faultOf("web: leave out", question), "cannot be left out");
        VERIFY_CONTAINS(faultOf("web: First => x", question), "only in the title");
        VERIFY_CONTAINS(faultOf("web: Higher => x", question), "only in a choice");
        VERIFY_CONTAINS(faultOf("web: friend => {{time}}", question),
                        "only in the page's own text");
        VERIFY_CONTAINS(faultOf(QString("web: text => text text\n").repeated(40)), "20 times");

        // The editor's forms read a page without its text, and need its scene.
        QVERIFY(!readLessonFile(fileWith("", "web: gone => x")).lesson.pages.at(0).isStandIn);
    }

    void aBundleKeepsTheWordsAndTheirPicture() {
        QImage picture(4, 4, QImage::Format_RGB32);
        picture.fill(Qt::red);
        QVERIFY(picture.save(folder_.filePath("red.png")));
        const QString file = fileWith("See Source.", "web: Source => ![the code](red.png)");
        const QTemporaryDir parent;
        const Bundle bundle =
            parseBundle(writeBundle(bundleOf(LessonDraft::load(file))).toStdString());
        const Page page = forTheWeb(loadLesson(unpack(bundle, parent.path()))).pages.at(0);
        QCOMPARE(atStart(page.text, page), "See ![the code](red.png).");
        QCOMPARE(QImage::fromData(page.pictures["red.png"]).size(), QSize(4, 4));
    }

    void theCheckNotesWhatTheWebLacks_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("lack");
        const QList<std::pair<const char*, const char*>> rows{
            {"Drag\n[the ball](#ball).", "way to drag"},
            {"**Source** has the code.", "Source"},
            {"Read what **Explain** says.", "Explain"},
            {"Open this scene in the sandbox.", "sandbox"},
            {"The workshop tests it.", "workshop"},
            {"Now write it.", "workshop"},
            {"Choose *File › Open*.", "menus"},
            {"Hover over the chart.", "way to point"},
            {"Click the ball.", "way to click"},
            {"Type your two heights.", "box"},
            {"Open a film.", "films"},
            {"Press Reset.", "such button"},
            {"Press Step, or the → key.", "Step button"}};
        for (const auto& [text, lack] : rows) {
            QTest::newRow(qPrintable(QString(text).simplified())) << text << lack;
        }
    }

    void theCheckNotesWhatTheWebLacks() {
        QFETCH(QString, text);
        QFETCH(QString, lack);
        VERIFY_CONTAINS(notesOn(text), "an exported web page has no " + lack);
    }

    void theCheckPassesWhatIsTrueOnTheWeb() {
        QCOMPARE(notesOn("Drag grows with speed. With air drag the ball slows. Explain why."), "");
        QCOMPARE(notesOn("Press Step.", "step: phase"), "");
        QCOMPARE(notesOn("In the Impulse Lab program, open the sandbox."), "");
        QCOMPARE(notesOn("Drag the ball.", "web: Drag => Move"), "");
        const QString accepting = "web: a sandbox => a sandbox";
        QCOMPARE(notesOn("It lands in a\nsandbox.", accepting), "");
        VERIFY_CONTAINS(notesOn("It lands in a sandbox. Open the sandbox.", accepting), "sandbox");
        VERIFY_CONTAINS(notesOn("Move it.", "web: Move => Drag"), R"("Drag it")");
    }

    void numbersInWebWordsAreChecked() {
        VERIFY_CONTAINS(notesOn("A ball.", "web: ball => 1 kg ball"), R"("1 kg")");
        QCOMPARE(notesOn("A ball.", "web: ball => 1 kg ball\nstates: 1 kg = ball.mass"), "");
    }

    void strictFailsOnlyALessonThatIsMeantForTheWeb() {
        const auto checked = [&](const QString& directions) {
            return runBuilt("impulselab", {"--check-lessons", "--strict",
                                           fileWith("Drag the ball. Rest.", directions)});
        };
        const ProgramRun older = checked({});
        QCOMPARE(older.exitCode, 0);
        VERIFY_CONTAINS(older.output, R"(advice, line 5: this page says "Drag the ball")");
        QCOMPARE(checked("web: Rest => Wait").exitCode, 1);
    }

    void theEditorGivesAdviceOnlyOnce() {
        for (const auto& [directions, wanted] : {std::pair{"", 1}, {"web: Drag => Move", 2}}) {
            WindowDriver user;
            QVERIFY(
                user.open(fileWith("Drag the ball. Open the sandbox. Press Reset.", directions)));
            user.pickFromMenus("Edit this lesson");
            const auto& list = user.find<QListWidget>("lessonFaults");
            QTRY_COMPARE(list.findItems("web page", Qt::MatchContains).size(), wanted);
        }
    }

    void theEditorsFormsKeepTheDirections() {
        WindowDriver user;
        QVERIFY(user.open(
            fileWith("Drag the ball. Rest.", "select: ball\nweb: Drag => Move",
                     QString(question).replace("hint: Ask", "web: Rest => Wait\nhint: Ask"))));
        user.pickFromMenus("Edit this lesson");
        user.choose("runUntil", "The top of the bounce of the ball");
        user.showTab("Question");
        user.choose("questionKind", "A written answer");
        WindowDriver::pick(user.find<QToolButton>("pageMenu"), "New, with this page's scene");
        const Reading reading = user.window().authoring().document().draft().read();
        QCOMPARE(listOf(reading.faults), "");
        const Page page = forTheWeb(reading.lesson).pages.at(0);
        QVERIFY(page.isWritten);
        VERIFY_CONTAINS(atStart(page.text, page), "Move the ball. Wait.");
    }
};

REGISTER_TEST(WebWordingTest)
#include "web_wording_test.moc"
