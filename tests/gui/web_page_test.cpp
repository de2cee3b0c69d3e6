#include "gui/export/web/prose_html.h"
#include "gui/export/web/web_lesson.h"
#include "lessons/reading/lesson_file.h"
#include "tests/support/browser.h"
#include "tests/support/checks.h"

using namespace impulselab;
using namespace impulselab::test;

class WebPageTest : public QObject {
    Q_OBJECT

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

    void aLessonOfOursFitsAPhoneAndCanBeSteppedThrough() {
        const QTemporaryDir folder;
        const QString page = folder.filePath("page.html");
        QCOMPARE(runBuilt("impulselab", {"--render", page, "--lesson", "separating-axes"}).errors,
                 "");
        QVERIFY(QFileInfo(page).size() < 10'000'000);
        Browser browser({360, 740}, folder.path());
        browser.open(page);
        for (int number = 1; number <= 10; ++number) {
            QCOMPARE(browser.text("#place"), QString("Page %1 of 10").arg(number));
            QCOMPARE(browser.evaluate("document.documentElement.scrollWidth"), 360);
            browser.click("#next");
        }

        // Two axes of the crate and three of the wedge, of which the last has the gap.
        browser.open(page, 3);
        const QString pixels = "document.querySelector('canvas').toDataURL()";
        VERIFY_CONTAINS(browser.text(".stepBack:not([hidden])"), "Step");
        const QJsonValue first = browser.evaluate(pixels);
        QString sentences;
        for (int step = 0; step < 6; ++step) {
            browser.click(".stepBack");
            sentences += browser.text(".caption");
        }
        VERIFY_CONTAINS(sentences, "Axis 5 of 5");
        VERIFY_CONTAINS(sentences, "Axis 1 of 5");
        QVERIFY(browser.evaluate(pixels) != first);
        for (int step = 0; step < 6; ++step) {
            browser.click(".stepOn");
        }
        QVERIFY(browser.evaluate(pixels) == first);
    }

    void aQuestionWhoseRunNeverArrivesIsRefused() {
        Lesson lesson = loadLesson(PROJECT_ROOT "/tests/data/lesson-v1/lesson.md");
        Setup& setup = lesson.pages.front().setup;
        setup.stop.emplace("when time < 0", bodyNames(setup.scene));
        VERIFY_CONTAINS(messageOf<std::runtime_error>([&] { webPageOf(lesson); }),
                        "“How fast?” cannot be");
    }

    void formulasListsAndCodeKeepTheirStructure() {
        QCOMPARE(htmlOf("$\\frac{v^2}{g}$"),
                 "<p><math><mrow><mfrac><mrow><msup><mi>v</mi><mtext>2</mtext>"
                 "</msup></mrow><mrow><mi>g</mi></mrow></mfrac></mrow></math></p>");
        QCOMPARE(htmlOf("- **a**\n- `b<c`\n\n```\nif x:\n\n  y\n```"),
                 "<ul><li><strong>a</strong></li><li><code>b&lt;c</code></li></ul><pre>if x:\n\n  "
                 "y\n</pre>");
    }
};

REGISTER_TEST(WebPageTest)
#include "web_page_test.moc"
