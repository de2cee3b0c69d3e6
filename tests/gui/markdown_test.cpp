#include "gui/export/web/prose_html.h"
#include "gui/presenter/captions.h"
#include "gui/text/prose_document.h"
#include "gui/theme/theme.h"
#include "lessons/reading/lesson_file.h"
#include "lessons/text/stated_numbers.h"
#include "lessons/writing/lesson_source.h"
#include "tests/support/checks.h"

#include <QTextBlock>
#include <future>

using namespace impulselab;
using namespace impulselab::test;

/// The window, the web page, the checker and the editor all read a lesson's Markdown alike.
class MarkdownTest : public QObject {
    Q_OBJECT

    static constexpr auto header = "---\nversion: 1\ntitle: T\n---\n";

    /// Its blocks, with "@" for a formula and "/" for a line break.
    static QString inWindow(const QString& markdown) {
        ProseDocument document;
        document.setDefaultFont(theme::textFont());
        document.setProse(markdown);
        QStringList blocks;
        for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
            blocks.append(block.text());
        }
        return blocks.join('|')
            .replace(QChar::ObjectReplacementCharacter, '@')
            .replace(QChar::LineSeparator, '/')
            .replace(QChar(0x2002), ' ');
    }

    /// Each page's title, with the kinds of its blocks.
    static QString outlineInWords(const QString& pages) {
        Faults faults;
        QStringList words;
        for (const PageOutline& page : outlineOf(header + pages, faults).pages) {
            words.append(page.title);
            std::ranges::transform(page.blocks, std::back_inserter(words), &Block::kind);
        }
        return faults.isEmpty() ? words.join(' ') : listOf(faults);
    }

private slots:
    void theWindowAndThePageShowTheSame_data() {
        QTest::addColumn<QString>("markdown");
        QTest::addColumn<QString>("window");
        QTest::addColumn<QString>("page");
        const auto row = [](const char* name, const QString& markdown, const QString& window,
                            QString page) {
            QTest::newRow(name) << markdown << window
                                << page.replace("@@", "<math display=block>X</math>")
                                       .replace("@", "<math>X</math>")
                                       .replace("X", "<mrow><mi>x</mi></mrow>");
        };
        row("bullets", "- **a**\n- `b<c`", "• a|• b<c",
            "<ul><li><strong>a</strong></li><li><code>b&lt;c</code></li></ul>");
        row("formula in an item", "1. a\n   $$x$$\n   b\n1. c\n\n   d\n1. e",
            "1. a|@|b|2. c|d|3. e", "<ol><li>a @@ b</li><li>c<p>d</p></li><li>e</li></ol>");
        row("formula between items", "1. a\n\n$$x$$\n\n2. b\n3. c", "1. a|@|2. b|3. c",
            "<ol><li>a</li></ol><p>@@</p><ol start=2><li>b</li><li>c</li></ol>");
        row("nested lists", "9. a\n   - b\n10.\n11. c", "9. a|• b|10. |11. c",
            "<ol start=9><li>a<ul><li>b</li></ul></li><li></li><li>c</li></ol>");
        row("code", "```\nif x:\n\n  y\n```", "if x:||  y", "<pre>if x:\n\n  y\n</pre>");
        row("tildes", "~~~\n## $x$ <b>\n~~~", "## $x$ <b>", "<pre>## $x$ &lt;b&gt;\n</pre>");
        row("long fence", "````\n```\n$x$\n````\n$x$", "```|$x$|@",
            "<pre>```\n$x$\n</pre><p>@</p>");
        row("fence in an item", "- a\n\n  ```\n  m*g*h\n  ```", "• a|m*g*h",
            "<ul><li>a<pre>m*g*h\n</pre></li></ul>");
        row("item that ends a fence", "- ```\n  a\n```\nb\n```\n$x$", "• a|b|@",
            "<ul><li><pre>a\n</pre></li></ul><pre>b\n</pre><p>@</p>");
        row("open fence", "```\n$x$ a<b", "$x$ a<b", "<pre>$x$ a&lt;b\n</pre>");
        row("indented formula", "a\n\n    $x$", "a|@", "<p>a</p><p>@</p>");
        row("table", "a|b\n-|-:\n$x$|c\n\nd", "|a|b|@|c|d",
            "<table><tr><td><strong>a</strong></td><td style=text-align:right><strong>b</strong>"
            "</td></tr><tr><td>@</td><td style=text-align:right>c</td></tr></table><p>d</p>");
        row("quote and breaks", "> a  \n> b\\\n> c\n> d", "a/b/c d",
            "<blockquote><p>a<br>b<br>c d</p></blockquote>");
        row("scripts", "v<sub>*i*</sub> x<sup>2</sup>\n<sub>", "vi x2 <sub>",
            "<p>v<sub><em>i</em></sub> x<sup>2</sup> &lt;sub&gt;</p>");
        row("HTML", "<div>\n*a* <!-- b --> &lt;", "<div> a <!-- b --> <",
            "<p>&lt;div&gt; <em>a</em> &lt;!-- b --&gt; &lt;</p>");
        row("arithmetic", "m*g*(h), ρ*g*μ, $5 or $6, ~1 to ~2",
            "m*g*(h), ρ*g*μ, $5 or $6, ~1 to ~2", "<p>m*g*(h), ρ*g*μ, $5 or $6, ~1 to ~2</p>");
        row("links", "[a](https://example.org) [b](#big ball) ![c](/etc/my file)", "a b [c]",
            "<p>a b [c]</p>");
        const QString rare = "\uF8F01\uF8F1 \uE000";
        row("rare characters", "$x$ " + rare, "@ " + rare, "<p>@ " + rare + "</p>");
    }

    void theWindowAndThePageShowTheSame() {
        QFETCH(QString, markdown);
        QTEST(inWindow(markdown).replace(" |@", "|@"), "window");
        QTEST(htmlOf(markdown), "page");
    }

    void aFractionBecomesMathMl() {
        QCOMPARE(htmlOf("$\\frac{v^2}{g}$"),
                 "<p><math><mrow><mfrac><mrow><msup><mi>v</mi><mtext>2</mtext>"
                 "</msup></mrow><mrow><mi>g</mi></mrow></mfrac></mrow></math></p>");
        QCOMPARE(htmlOf("$x$ \uFDD00\uFDD1").count("<math>"), 1);
        VERIFY_CONTAINS(htmlOf("$\\text{\uF8F07\uF8F1}$"), "<mtext>\uF8F07\uF8F1</mtext>");
    }

    void onlyTheLessonsOwnLinksAreLinks() {
        const Glossary glossary{{{"free fall"}, "\"Gravity\" alone."}};
        const QString markdown =
            "`free fall` [free fall](#big ball) [free\nfall](https://example.org) free fall";
        ProseDocument document(glossary);
        document.setDefaultFont(theme::textFont());
        document.setProse(markdown);
        QCOMPARE(document.links().size(), 2);
        QCOMPARE(document.links()[0].target, "#big ball");
        QCOMPARE(document.links()[1].target, "?\"Gravity\" alone.");
        QCOMPARE(htmlOf(markdown, glossary),
                 "<p><code>free fall</code> free fall <dfn tabindex=0 "
                 "title=\"&quot;Gravity&quot; alone.\">free fall</dfn> free fall</p>");
    }

    void pagesAndBlocksAreFoundOutsideCode_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("outline");
        const auto row = [](const char* name, const QString& text, const QString& outline) {
            QTest::newRow(name) << "## A\n" + text + "\n## B\n" << outline;
        };
        row("backticks", "```\n## x\n```", "A B");
        row("tildes", "~~~\n## x\n~~~", "A B");
        row("long fence", "````\n```lab\n```\n## x\n````", "A B");
        row("long fence around one", "````\n```\n````", "A B");
        row("fence on an item's line", "- ```\n  x\n  ```", "A B");
        row("code on one line", "```x```\n## x\n```", "A B");
        row("after quoted code", "> ```\n> x\n> ```\n  ```\n  ```", "A B");
        row("after a list", "- a\n```lab\n```", "A lab B");
        row("after HTML", "<div>\n```lab\n```", "A lab B");
        row("indented", "\t ``` Task \n     ```", "A task B");
        row("closed by a shorter fence", "````\nx\n```", "A B");
        row("closed by a named fence", "```\nx\n```python", "A B");
        row("never closed", "```\nx", "A");
        row("tildes never closed", "~~~\nx", "A B");
        row("rows of tildes", "~~~~\n\n## x\n~~~~\n", "A x B");
        row("tildes across two whole pages", "```lab\n```\n~~~\n## x\n~~~\n```lab\n```",
            "A lab x lab B");
        row("tildes around a block", "~~~\n```lab\n```\n~~~", "A lab B");
    }

    void pagesAndBlocksAreFoundOutsideCode() {
        QFETCH(QString, text);
        QTEST(outlineInWords(text), "outline");
    }

    void halfTypedCodeSwallowsNoPage() {
        for (const QString typed :
             {"~~~py\n## x", "````\n```", "```lab", "- ```", "````\n```\n## x"}) {
            LessonSource source(header + QString("## A\n## B\n~~~\ny\n~~~\n## C\n````\nz\n````\n"));
            source.setText(0, typed);
            QVERIFY2(source.pageCount() == 3, qPrintable(typed));
            QCOMPARE(source.title(1), "B");
        }
    }

    void theCheckerPassesOverCodeAndNamesTheLine() {
        const QString code = "<div>\n~~~\n$\\no$ 12 m [a](#nobody) ![b](b.png)\n~~~\n";
        QVERIFY(measuresIn(code).isEmpty());
        QVERIFY(picturesNamedIn(code).isEmpty());
        for (const QString mistake : {"$\\no$", "[a](#nobody)"}) {
            int line = 0;
            try {
                parseLiveText(code + mistake, {});
            } catch (const TextError& error) {
                line = error.linesIn;
            }
            QCOMPARE(line, 4);
        }
    }

    /// Stored answers hold these words.
    void aQuestionKeepsItsWords() {
        QCOMPARE(withoutMarkup("**so** m*g*h"), "so m*g*h");
        Page page;
        page.text.start = "**Is *v*<sub>1</sub> _still_ m*g*h, $x^2$ \\* [it](#a b)?** Say.";
        QCOMPARE(page.question(), "Is v<sub>1</sub> _still_ m*g*h, x^2 \\* it?");
        page.text.start = "Choose.\n\n1. `a`\n2. ![b](b.png) &amp; c";
        QCOMPARE(page.question(), "1. a 2. b &amp; c");
    }

    void captionsLeaveCodeAsideAndKeepAnItemWhole() {
        const QString item = QString("word ").repeated(35) + "\n\n    More.\n";
        const QString markdown = "1.  " + item + "2.  " + item + "\n    ~~~\n    x\n    ~~~\n";
        QCOMPARE(htmlOf(asideIn(markdown)), "<pre>x\n</pre>");
        const QStringList captions = captionsOf(markdown);
        QCOMPARE(captions.size(), 2);
        VERIFY_CONTAINS(htmlOf(captions[1]), "<ol start=2>");
        QVERIFY(htmlOf(captions[1]).endsWith("<p>More.</p></li></ol>"));
    }

    void endlessNestingAndHugeTablesKeepTheirWords() {
        VERIFY_CONTAINS(htmlOf(QString(50'000, '>') + "deep"), "deep");
        const QString wide = QString("a|").repeated(5000) + '\n' + QString("-|").repeated(5000);
        QVERIFY(htmlOf(wide + QString("\nb").repeated(5000)).size() < 50'000);
    }

    void severalThreadsGetTheSamePage() {
        const auto convert = [] {
            QSet<QString> pages;
            for (int round = 0; round < 200; ++round) {
                pages << htmlOf("a ~~b~~ c");
            }
            return pages;
        };
        std::future<QSet<QString>> other = std::async(std::launch::async, convert);
        const QSet<QString> own = convert();
        QCOMPARE(own + other.get(), QSet<QString>{"<p>a <s>b</s> c</p>"});
    }
};

REGISTER_TEST(MarkdownTest)
#include "markdown_test.moc"
