#include "gui/export/web/web_lesson.h"
#include "lessons/reading/lesson_file.h"
#include "tests/support/checks.h"
#include "tests/support/web_lesson.h"

using namespace impulselab;
using namespace impulselab::test;

class WebPageTest : public QObject {
    Q_OBJECT

    static double numberIn(const QString& words) {
        return QString(words).replace(u'−', '-').simplified().section(' ', 0, 0).toDouble();
    }

private slots:
    void textStaysText() {
        const QByteArray nasty =
            R"(</script><img src=x onerror="document.title='hit'"> %1 %5 & <!--)";
        const QTemporaryDir folder;
        QFile::copy(PROJECT_ROOT "/lessons/course/bounce/ball.json", folder.filePath("ball.json"));
        const QByteArray lesson =
            QByteArray(
                "---\nversion: 1\ntitle: @\nword: ball = @\n---\n## @\nA ball. @ [a](javascript:x) "
                "![@](http://example.invalid/a.png)\n```lab\nscene: ball.json\nrun: when step >= "
                "2\n"
                "slider: ball.mass from 1 to 3, @\n```\n```predict\nwrong: @\nreply: @\nright: b\n"
                "hint: @\n```\n@\n")
                .replace("@", nasty);
        const QString page =
            writeFile(folder.filePath("page.html"),
                      webPageOf(loadLesson(writeFile(folder.filePath("lesson.md"), lesson))));
        Browser browser({360, 740}, folder.path());
        browser.open(page);
        browser.click(".hint");
        QCOMPARE(browser.text("main").count(nasty), 5);
        browser.click(".choice");
        VERIFY_CONTAINS(browser.text(".conclusion"), nasty);
        QCOMPARE(browser.text("main").count(nasty), 7);
        QCOMPARE(browser.evaluate("document.title"), QString(nasty));
        QCOMPARE(browser.evaluate("document.querySelector('dfn').title"), QString(nasty));
        QCOMPARE(browser.evaluate("document.querySelectorAll('a, img').length"), 0);
        QCOMPARE(browser.evaluate("performance.getEntriesByType('resource').length"), 0);
    }

    void numbersAndTheChartsCursorFollowTheClip_data() {
        QTest::addColumn<Browser::Kind>("kind");
        QTest::newRow("Chromium") << Browser::Kind::Chromium;
        QTest::newRow("Firefox") << Browser::Kind::Firefox;
    }

    void numbersAndTheChartsCursorFollowTheClip() {
        QFETCH(Browser::Kind, kind);
        WebLesson page("## Fall\n{{ball.vy | m/s}} and $y = {{ball.y}}$\n```lab\nscene: ball.json\n"
                       "view: -2, -1 to 2, 3\nshow: velocity\nrun: when step >= 36\n```\n",
                       kind);
        QList<double> cursors;
        QList<double> heights;
        for (const double time : {0.0, 0.3, 0.6}) {
            page.seek(time / 0.6);
            QCOMPARE(numberIn(page.text(".clock")), time);
            QVERIFY(std::abs(numberIn(page.text(".text")) + 9.81 * time) < 0.01);
            const QString height =
                page.evaluate("document.querySelector('math').textContent").toString();
            QVERIFY(std::abs(numberIn(height.section('=', 1)) - (2 - 4.905 * time * time)) < 0.01);
            cursors.append(
                page.evaluate("document.querySelector('.cursor').offsetLeft").toDouble());

            // The mean row of the ball's pixels, which are the only warm ones.
            heights.append(
                page.evaluate("(canvas => { let sum = 0, count = 0; canvas.getContext('2d')"
                              ".getImageData(0, 0, canvas.width, canvas.height).data.forEach((red, "
                              "i, all) => { if (i % 4 === 0 && red - all[i + 2] > 40) { sum += i / "
                              "4 / canvas.width; ++count; } }); return sum / count; })"
                              "(document.querySelector('canvas'))")
                    .toDouble());
        }
        QVERIFY(cursors[1] > cursors[0] + 50);
        QVERIFY(std::abs(cursors[1] - (cursors[0] + cursors[2]) / 2) <= 1);
        QVERIFY(std::abs((heights[2] - heights[0]) / (heights[1] - heights[0]) - 4) < 0.1);
    }

    /// The ball lands at 6.26 m/s whatever its mass, but not from any height.
    void aConclusionGoesWhenASettingMakesItFalse() {
        WebLesson page(
            "## Land\n**How fast?**\n```lab\nscene: ball.json\nrun: when impacts >= 1\n"
            "options: ball.mass, Mass: 1 = light; 2 = heavy\n"
            "slider: ball.position.y from 1 to 3, Height\n```\n"
            "```predict\nanswer: 6.26 m/s\nwithin: 0.05\nmeasured: impact_approach\n```\n"
            "This mass of {{ball.mass | kg}} lands at 6.26 m/s.\n");
        QVERIFY(!page.text("main").contains("Height"));
        page.enter(".guess", "6.3");
        page.seek(1);
        VERIFY_CONTAINS(page.text(".verdict"), "Right.");
        QCOMPARE(page.text("[aria-pressed=true]"), "light");
        QCOMPARE(page.evaluate("document.querySelector('.value').value"), "2");
        page.click(".setting:nth-child(2)");
        VERIFY_CONTAINS(page.text(".conclusion"), "This mass of 2.00 kg lands at 6.26");
        page.enter(".value", "3");
        QVERIFY(!page.text("main").contains("6.26"));
        page.click(".firstSetting");
        VERIFY_CONTAINS(page.text(".conclusion"), "This mass of 1.00 kg lands at 6.26");
    }

    void aClickAfterOpeningAGlossaryWordIsNotLost() {
        WebLesson page("## Fall\nThe ball falls. **Which way?**\n```lab\nscene: ball.json\n"
                       "run: when step >= 2\n```\n```predict\nwrong: Up\nright: Down\n```\n",
                       Browser::Kind::Chromium, {360, 740});
        page.click("dfn");
        VERIFY_CONTAINS(page.evaluate("getComputedStyle(document.querySelector('dfn'), "
                                      "'::after').content")
                            .toString(),
                        "A round body");
        page.click(".choice:nth-child(2)");
        QCOMPARE(page.resultOf(0), "right: Down");
    }

    void thePictureAndBothChartsFitSmallScreens() {
        WebLesson page("## Fall\nIt falls.\n```lab\nscene: ball.json\nshow: energy, velocity\n"
                       "run: when step >= 30\n```\n");
        const auto edgeOf = [&](const QString& selector, const QString& edge) {
            return page
                .evaluate(QString("Math.max(...[...document.querySelectorAll('%1')].map(each => "
                                  "each.getBoundingClientRect().%2))")
                              .arg(selector, edge))
                .toDouble();
        };
        for (const QSize size :
             {QSize(1366, 657), QSize(1024, 640), QSize(740, 330), QSize(320, 560)}) {
            page.resize(size);
            QVERIFY(page.evaluate("document.documentElement.scrollWidth").toInt() <= size.width());
            QVERIFY(edgeOf("figure", "bottom") <= size.height());
            QVERIFY(edgeOf("figure", "width") >= 260);
            QVERIFY(size.width() < 1000 || edgeOf(".chart", "bottom") <= size.height());
        }
    }

    /// The crate has two axes and the wedge three, of which the last has the gap.
    void steppingKeepsToThePhaseThatThePageIsAbout() {
        const QTemporaryDir folder;
        const QString page = folder.filePath("page.html");
        QCOMPARE(runBuilt("impulselab", {"--render", page, "--lesson", "separating-axes"}).errors,
                 "");
        Browser browser({360, 740}, folder.path());
        browser.open(page, 3);
        QStringList captions{browser.text(".caption p")};
        while (!browser.evaluate("document.querySelector('.stepBack').disabled").toBool()) {
            browser.click(".stepBack");
            captions.append(browser.text(".caption p"));
        }
        QCOMPARE(captions.removeDuplicates(), 0);
        QCOMPARE(captions.filter(QRegularExpression("^Narrow")), captions);
        QCOMPARE(captions.size(), 2 + 5); // The phase and the pair each have an opening.
        VERIFY_CONTAINS(captions.front(), "Axis 5 of 5");
    }

    void aQuestionWhoseRunNeverArrivesIsRefused() {
        Lesson lesson = loadLesson(PROJECT_ROOT "/tests/data/lesson-v1/lesson.md");
        Setup& setup = lesson.pages.front().setup;
        setup.stop.emplace("when time < 0", bodyNames(setup.scene));
        VERIFY_CONTAINS(messageOf<std::runtime_error>([&] { webPageOf(lesson); }),
                        "“How fast?” cannot be");
    }
};

REGISTER_TEST(WebPageTest)
#include "web_page_test.moc"
