#include "tests/support/film.h"
#include "tests/support/scenes.h"
#include "tests/support/table_commands.h"

using namespace impulselab;
using namespace impulselab::test;

/// Tables as students leave them: every number is read, or a notice says that it was left out.
class TypedTablesTest : public QObject {
    Q_OBJECT

private slots:
    void noNumberIsLostSilently_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("wanted");
        QTest::addColumn<QString>("notice");
        const auto add = [](const char* name, const char* bytes, const char* wanted,
                            const char* notice = "") {
            QTest::newRow(name) << QByteArray(bytes) << QString(wanted) << QString(notice);
        };
        const char* two = "t: 0 0.5 1 | y: 3 2.5 -1";
        const char* three = "t: 1 2 3 | x: 120 125 131 | y: 340 338 330";
        add("tabs on most rows", "t\ty\n0\t3\n0.5 2.5\n1\t-1\n", two);
        add("spaces on most rows", "t y\n0 3\n0.5\t2.5\n1   -1\n", two);
        add("tabs in the headings only", "t\ty\n0 3\n0.5 2.5\n1 -1\n", two);
        add("spaces in the headings only", "t y\n0\t3\n0.5\t2.5\n1\t-1\n", two);
        add("headings of several words", "Time (s)   Ball height (m)\n0\t3\n0.5\t2.5\n",
            "Time: 0 0.5 | Ball height: 3 2.5");
        add("a tab and then spaces", "0\t1.5 2.5\n1\t3.5 4.5\n", ": 0 1 | : 1.5 3.5 | : 2.5 4.5");
        add("pixels that look like thousands", "t\tx\ty\n1\t120 340\n2\t125 338\n3\t131 330\n",
            three);
        add("a row that looks like thousands", "t\ty\n1\t250\n2 240\n3\t220\n",
            "t: 1 2 3 | y: 250 240 220");
        add("real thousands", "t\ty\n0\t1 250,5\n1\t980,5\n", "t: 0 1 | y: 1250.5 980.5");
        add("real thousands in one column", "h\n1 250\n980\n620\n", "h: 1250 980 620");
        add("tabs that line the columns up", "t\ty\n0\t\t3\n0.500000\t2.5\n1\t\t-1\n", two);
        add("a row that starts with a tab", "t\ty\n0\t3\n\t0.5\t2.5\n1\t-1\n", two);
        add("empty cells that are meant", "t\ta\tb\n0\t1\t\n1\t\t2\n", "t: 0 1 | a: 1 - | b: - 2");

        add("a summary table", "t\ty\n0\t3\n0.5\t2.5\n1\t-1\n\nTrack\tLength\tFrames\n1\t12.5\t3\n",
            two, "Lines 6 to 7");
        add("a summary with spaces", "t y\n0 3\n0.5 2.5\n1 -1\nTrack Length Frames\n1 12.5 3\n",
            two, "Lines 5 to 6");
        add("a summary with commas", "t,y\n0,3\n0.5,2.5\n1,-1\nTrack,Length,Frames\n7,12.5,3\n",
            two, "Lines 5 to 6");
        add("a summary as wide as the table", "t;y\n0;3\n0,5;2,5\n1;-1\nMean;Spread\n0,7;2\n", two,
            "Lines 5 to 6");
        add("many statistics", "t,y\n0,3\n0.5,2.5\n1,-1\nMean,1.5\nSD,2.2\nMin,-1\nMax,3\n", two,
            "Lines 5 to 8");
        add("a table of settings above", "rate\tmass\n30\t0.057\nt\ty\n0\t3\n0.5\t2.5\n1\t-1\n",
            two, "Lines 1 to 2");
        add("a footnote", "t\ty\n0\t3\n0.5\t2.5\n1\t-1\n* the last one was blurred\t\n", two);
        add("a footnote with a number", "h\n100\n62\nmeasured with a 2 m rule\n", "h: 100 62",
            "Line 4");
        add("a numbered footnote", "t y\n0 3\n0.5 2.5\n1 -1\n1) hard to see\n", two, "Line 5");
        add("a label among tabs", "t\ty\n0\t3\nTrack\t2\n0.5\t2.5\n1\t-1\n", two, "Line 3");
        add("a label among spaces", "t y\n0 3\nfirst bounce\n0.5 2.5\n1 -1\n", two);
        add("a label where time starts again", "t\ty\n0\t3\n1\t2\nTrack 2\n0\t4\n1\t3\n",
            "t, Run 1: 0 1 | y, Run 1: 3 2 | t, Track 2: 0 1 | y, Track 2: 4 3");
        add("flags", "t\ty\n0\t3\n0.5\t2.5*\n1\t-1 *\n", two, "marked with *");
        add("flags among spaces", "t x y\n1 120 * 340\n2 125 338\n3 131 330 *\n", three,
            "marked with *");
        add("ImageJ",
            "t\tx\ty\tFlag\nTracks 1 to 1\n1\t120\t340\t \n2\t125\t338\t*\n3\t131\t330\t \n\n"
            "Track\tLength\tDistance traveled\tNr of Frames\n1:\t15.1\t14.9\t3\n",
            "t: 1 2 3 | x: 120 125 131 | y: 340 338 330 | Flag: - - -", "Lines 7 to 8");
        add("a column that cannot be read", "t,y\n0.5,1.2±0.1\n1,0.9±0.1\n", "t: 0.5 1 | y: - -",
            "Column 2");
        add("a number among the headings", "Start\t100\n1\t62\n2\t38\n", "Start: 1 2 | 100: 62 38",
            "Line 1");
        add("Excel on Windows", "Dur\xE9\x65 (s);a (m/s\xB2)\n0;9,8\n", "Dur\uFFFDe: 0 | a: 9.8",
            "heading");
        add("a bad byte at the very end", "t;y\n0;3\n0,5;2,5\n1;-1\ncaf\xE9", two);
    }
    void noNumberIsLostSilently() {
        QFETCH(const QByteArray, bytes);
        QFETCH(const QString, wanted);
        QFETCH(const QString, notice);
        const TableRun run("table", bytes);
        QCOMPARE(run.columns(), wanted);
        VERIFY_CONTAINS(run.notices(), notice);
        QCOMPARE(run.notices().isEmpty(), notice.isEmpty());
    }

    void anyMixtureOfTabsAndSpacesReadsAlike() {
        const std::array gaps{"\t", " ", "   ", " \t", "\t ", "\t\t"};
        Dice dice(5);
        for (int round = 0; round < 30; ++round) {
            const auto line = [&](const QStringList& cells) {
                QString text = cells.front();
                for (const QString& cell : cells.mid(1)) {
                    text += gaps.at(static_cast<int>(dice.between(0, gaps.size()))) + cell;
                }
                return text.toUtf8() + '\n';
            };
            QByteArray text = line({"t", "x", "y"});
            QStringList wanted{"t:", "x:", "y:"};
            for (int row = 1; row <= 6; ++row) {
                const QStringList cells{
                    shown(row), shown(std::round(dice.between(100, 999))),
                    shown(std::round(dice.between(-999, 999)) / (1 + round % 2))};
                text += line(cells);
                for (int column = 0; column < 3; ++column) {
                    wanted[column] += ' ' + cells[column];
                }
            }
            QVERIFY2(TableRun("table", text).columns() == wanted.join(" | "), text);
        }
    }

    void aFileOfAnotherKindIsNamed_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("words");
        const QByteArray zeros(3, '\0');
        QTest::newRow("MP4") << zeros + " ftypisom" << "a video";
        QTest::newRow("a long MP4") << zeros + " ftypisom" + QByteArray(17 << 20, 'x') << "a video";
        QTest::newRow("AVI") << "RIFF1" + zeros + "AVI LIST" << "a video";
        QTest::newRow("WebM") << "\x1A\x45\xDF\xA3" + zeros << "a video";
        QTest::newRow("Tracker") << QByteArray("<?xml version=\"1.0\"?>\n<object "
                                               "class=\"org.opensourcephysics.cabrillo.tracker."
                                               "TrackerPanel\">\n<property>1.5</property>")
                                 << "Tracker";
        QTest::newRow("JPEG") << "\xFF\xD8\xFF\xE0" + zeros << "a picture";
        QTest::newRow("PDF") << QByteArray("%PDF-1.4\n1 0 obj\n0 0\n") << "a PDF";
        QTest::newRow("anything else") << "1" + zeros << "not text";
    }
    void aFileOfAnotherKindIsNamed() {
        QFETCH(const QByteArray, bytes);
        QFETCH(const QString, words);
        VERIFY_CONTAINS(TableRun("table", bytes).errors, words);
    }

    void aColumnThatIsNoHeightHasNoRestitution() {
        for (const char* heading : {"a (m/s^2)", "Acceleration z", "Force (N)", "U (V)", "speed"}) {
            const QByteArray text =
                QByteArray::fromStdString(Film{}.text(std::string("t\t") + heading));
            VERIFY_CONTAINS(TableRun("bounces", text).errors, "not a height");
            VERIFY_CONTAINS(TableRun("bounces", text, {"--height", "2"}).errors, "not a height");
        }
    }

    void peaksThatWereLeftOutAreReported() {
        const Film first{.seconds = 5, .noise = 0.001};
        QCOMPARE(
            TableRun("bounces", QByteArray::fromStdString(Film{.noise = 0.001}.text())).notices(),
            "");
        std::string text = first.text();
        for (const Vec2 reading : Film{.drop = 0.8, .held = 0.3}.readings()) {
            text += std::to_string(reading.x + 5) + '\t' + std::to_string(reading.y) + '\n';
        }
        const TableRun run("bounces", QByteArray::fromStdString(text));
        VERIFY_NEAR(run.json["restitution"].toDouble(), 0.75, 0.005);
        VERIFY_CONTAINS(run.notices(), "clear peaks were left out");
    }

    void aHeightThatPhyphoxCalculatedIsLeftOut() {
        // The app has Height 0 from the next two, as h1² / h2.
        const TableRun run("bounces",
                           "Bounce 0 (s),Height 0 (m),Bounce 1 (s),Height 1 (m),Bounce 2 (s),"
                           "Height 2 (m)\n1.5,1.0000123,2.22,0.6400123,2.80,0.4096107\n");
        QCOMPARE(run.json["peaks"].toArray().size(), 2);
        VERIFY_NEAR(run.json["restitution"].toDouble(), 0.8, 1e-4);
        QVERIFY(run.json["uncertainty"].toDouble() > 3e-4);
        VERIFY_CONTAINS(run.notices(), "Height 0");
    }
};

REGISTER_TEST(TypedTablesTest)
#include "typed_tables_test.moc"
