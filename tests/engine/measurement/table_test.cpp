#include "engine/measurement/columns.h"
#include "engine/measurement/peak_lists.h"
#include "engine/measurement/restitution.h"
#include "engine/measurement/zip_file.h"
#include "tests/support/checks.h"
#include "tests/support/film.h"

using namespace impulselab;
using namespace impulselab::test;

class TableTest : public QObject {
    Q_OBJECT

    /// Such as "t (s): 0 0.5 | y: 1 -", with a dash for an empty cell.
    static QString summaryOf(const QByteArray& bytes) {
        QStringList columns;
        for (const Column& column : parseTable(bytes.toStdString(), "data").columns) {
            columns.append(QString::fromStdString(headingOf(column)) + ':');
            for (const double value : column.values) {
                columns.back() += ' ' + (std::isnan(value) ? "-" : shown(value));
            }
        }
        return columns.join(" | ");
    }

    static QString refusalOf(const QByteArray& bytes) {
        return messageOf<DataError>([&] { summaryOf(bytes); });
    }

    static QByteArray zipOf(const std::map<std::string, std::string>& files) {
        return QByteArray::fromStdString(impulselab::zipOf(files));
    }

    /// Empty if it is not plain that the table lists peaks.
    static std::vector<MeasuredPeak> plainPeaksOf(const char* text) {
        const Table table = parseTable(text, "").columns;
        const std::size_t column = heightColumnsOf(table).at(0);
        return listsPeaks(table, column) ? peaksIn(table, column) : std::vector<MeasuredPeak>();
    }

private slots:
    void aLayoutIsRead_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("wanted");
        const auto add = [](const char* name, const char* bytes, const char* wanted) {
            QTest::newRow(name) << QByteArray(bytes) << QString(wanted);
        };
        const char* bare = "t: 0 0.5 | y: 1.25 -0.012";
        const char* withUnits = "Time (s): 0 0.5 | Height (m): 1.25 -0.012";
        add("Tracker, tabs", "mass_A\r\nt\ty\r\n0,0\t1,25E0\r\n5,0E−1\t−1,2E−2\r\n", bare);
        add("Tracker, commas", ",mass A,\nt,y,\n0.0,1.25\n0.5,-1.2E-2\n", bare);
        add("Tracker, spaces", "t y\n0,0 1,25\n0,5 -0,012\n", bare);
        add("commas both ways", "t,y\n0,000000E0,1,250000E0\n5,000000E-1,-1,200000E-2\n", bare);
        add("lined up", "  t      y\n 0.0   1.25\n 0.5  -0.012\n", bare);
        add("a comment for a heading", "# t y\n0 1.25\n# lost it\n0.5 -0.012\n", bare);
        add("settings above", "rate,30\nmass,0.057\nt,y\n0,1.25\n0.5,-0.012\nfilmed at noon\n",
            bare);
        add("padded", "2026;;\n;;\n;t;y\n;0;1,25\n;;\n;0,5;-1,2E-02\n;;\n", bare);
        add("a note under the headings", "t\ty\ntrack 1 of 3\n0\t1.25\n0.5\t-0.012\n", bare);
        add("a note among the numbers", "t;y\n0;1,25\nball was hidden here;\n0,5;-0,012\n", bare);
        add("a stray quotation mark", "5\" ball\nt,y\n0,1.25\n0.5,-0.012\n", bare);
        add("phyphox", "\"Time (s)\";\"Height (m)\"\n0,0E0;1,25E0\n5,0E-1;-1,2E-2\n", withUnits);
        add("quoted decimal commas", "Time [s],Height/m\n0,\"1,25\"\n\"0,5\",\"-0,012\"\n",
            withUnits);
        add("a row of units", "Time,Height\ns,m\n0,1.25\n0.5,-0.012\n", withUnits);
        add("wide brackets", "Time（s）,Height（m）\n0,1.25\n0.5,-0.012\n", withUnits);
        add("a dash for no unit", "n,h\n-,mm\n0,2.5\n", "n: 0 | h (mm): 2.5");
        add("dashes for no units", "t,y\n-,-\n0,1.25\n0.5,-0.012\n", bare);
        add("units in words", "Time in s;Height in m\n0;1,25\n0,5;-0,012\n", withUnits);
        add("spaces in headings", "Time (s) Height (m)\n0 1.25\n0.5 -0.012\n", withUnits);
        add("unmarked frames", "t\tx\ty\n0\t1\t2\n1\t\t\n2\tNaN\t3\n",
            "t: 0 1 2 | x: 1 - - | y: 2 - 3");
        add("several tracks", "#multi:\n,A,B,\nt,y,y,\n0.5,1,2\n", "t: 0.5 | y, A: 1 | y, B: 2");
        add("Capstone", "\xEF\xBB\xBF\"Angle, Ch 1 (rad) Run #1\",\"Time (s) Run #2\"\n0.5,1\n,2\n",
            "Angle, Ch 1 Run #1 (rad): 0.5 - | Time Run #2 (s): 1 2");
        add("Graphical Analysis", "Data Set 1:Time(s),Data Set 1:y(m)\n0.5,1\n",
            "Data Set 1:Time (s): 0.5 | Data Set 1:y (m): 1");
        add("Logger Pro's text",
            "Vernier Format 2\nball.cmbl 1/2/2026 10:00:00 .\nRun "
            "1\nTime\tPosition\nt\tx\ns\tm\n\n0\t1.5\n\n"
            "Vernier Format 2\nball.cmbl 1/2/2026 10:00:00 "
            ".\nLatest\nTime\tPosition\nt\tx\ns\tm\n\n0\t2.5\n",
            "Time (s), Run 1: 0 | Position (m), Run 1: 1.5 | Time (s), Latest: 0 | Position (m), "
            "Latest: 2.5");
        add("one column", "100\n62\n38,5\n", ": 100 62 38.5");
        add("one column, all commas", "1,00\n0,62\n", ": 1 0.62");
        add("typed with units", "100 cm\n38,5cm\n", "(cm): 100 38.5");
        add("wide digits", "t,y\n０,１．２５\n0.5,－０.012\n", bare);
        add("whole numbers", "n,h\n0,100\n1,62\n", "n: 0 1 | h: 100 62");
        add("thousands", "t;h\n0,5;1.250,5\n1;1 100,25\n", "t: 0.5 1 | h: 1250.5 1100.25");
        add("a column of words", "t,note\n0.5,up\n1,\n", "t: 0.5 1 | note: - -");
    }
    void aLayoutIsRead() {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, wanted);
        QCOMPARE(summaryOf(bytes), wanted);
    }

    void whatCannotBeToldIsNamed_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("cause");
        const auto add = [](const char* name, const QByteArray& bytes, const char* cause) {
            QTest::newRow(name) << bytes << QString(cause);
        };
        add("empty", " \n", "data: it is empty");
        add("only words", "t,y\n", "no numbers");
        add("a slip", "t,y\n0,1\n0.1,abc\n0.2,0.8\n", R"(line 3, column 2: "abc")");
        add("a slip in the first row", "t,y\n0.O,1\n0.1,1\n0.2,2\n", R"(line 2, column 1: "0.O")");
        add("a slip with no heading", "1OO\n62\n38\n", R"("1OO")");
        add("a word for a time", "t,x,y\nabc,1,2\n0.1,1,2\n", R"(line 2, column 1: "abc")");
        add("a word before a time", "t,y\n0,1\nabout 0.1,1\n0.2,2\n", R"(line 3, column 1)");
        add("a word in one column", "h\n100\nlost\n38\n", R"(line 3, column 1: "lost")");
        add("a sheet's error", "t,y\n#DIV/0!,1\n0.5,1\n1,2\n", "#DIV/0!");
        add("one column or two", "100,5\n62,5\n", "decimal mark or stand between");
        add("a decimal comma among commas", "t,y\n0.0,1.2\n0.1,0,8\n", "line 3");
        add("thousands or not", "t;h\n0;1.200\n1;950\n", R"("1.200" could)");
        add("two units", "100 cm\n0.6 m\n", "use one unit");
        add("a gap among spaces", " 0.1  1  2\n 0.2     3\n", "which is missing");
        add("an open quotation mark", "t,y\n0.1,1\n0.2,\"2\n0.3,3\n", "never closes");
        add("an old workbook", "\xD0\xCF\x11\xE0", "save the sheet as CSV");
        add("a broken zip", "PK\x03\x04 and no more", "damaged");
        add("too many rows", QByteArray("1\n").repeated(200'001), "200,000 rows");
        add("too many columns", QByteArray("1.5,").repeated(1001), "1,000 columns");
        add("too large", QByteArray((qsizetype{16} << 20U) + 1, '1'), "16 MB");
    }
    void whatCannotBeToldIsNamed() {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, cause);
        VERIFY_CONTAINS(refusalOf(bytes), cause);
    }

    void aZipGivesItsTablesSideBySide() {
        QCOMPARE(summaryOf(zipOf({{"Echo.csv", "\"t (s)\"\n1\n"},
                                  {"Idle.csv", "\"t (s)\"\n"},
                                  {"Raw.csv", "\"d (m)\"\n2\n3\n"},
                                  {"meta/time.csv", "event\n7\n"}})),
                 "t (s), Echo: 1 | d (m), Raw: 2 3");
        VERIFY_CONTAINS(refusalOf(zipOf({{"[Content_Types].xml", ""}})), "save the sheet as CSV");
        VERIFY_CONTAINS(refusalOf(zipOf({{"ball.trk", ""}})), "Tracker");
        VERIFY_CONTAINS(refusalOf(zipOf({{"a.csv", std::string(17 << 20U, '1')}})),
                        "unpacks to more");
    }

    void columnsAreChosenOnlyWherePlain() {
        using Columns = std::vector<std::size_t>;
        Table table = parseTable(Film{}.text("\t"), "").columns;
        table.insert(table.begin() + 1, {.values = std::vector(table[0].values.size(), 0.25)});
        QCOMPARE(heightColumnsOf(table), Columns{2});
        QCOMPARE(timesFor(table, 2), Columns{0});

        const Table runs =
            parseTable(Film{}.text("t\ty") + Film{.drop = 1}.text("t\ty"), "").columns;
        QCOMPARE(timesFor(runs, 3), Columns{2});
        VERIFY_CONTAINS(
            messageOf<DataError>([&] { onlyOne(runs, heightColumnsOf(runs), "height", ""); }),
            R"(2 "y, Run 1", 4 "y, Run 2")");
    }

    void peaksAreToldFromAFall() {
        const auto heightsOf = [](const char* text) {
            std::vector<double> heights;
            std::ranges::transform(plainPeaksOf(text), std::back_inserter(heights),
                                   &MeasuredPeak::height);
            return heights;
        };
        const std::vector peaks{100.0, 62.0, 38.0};
        QCOMPARE(heightsOf("100 62 38"), peaks);
        QCOMPARE(heightsOf("n\th\n0\t100\n1\t62\n2\t38\n"), peaks);
        QCOMPARE(heightsOf("Bounce 1 (s),Height 1 (m),Bounce 2 (s),Height 2 (m),Energy 2,Height 3 "
                           "(m)\n0,100,0.7,62,62,38"),
                 peaks);
        QVERIFY(heightsOf("t\th\n0\t100\n1\t62\n2\t38\n").empty());
        VERIFY_CONTAINS(messageOf<DataError>([&] { heightsOf("n;h\n0;100\n1;\n2;38\n"); }),
                        "missing");
        QCOMPARE(heightsOf("Bounce,Time (s),Height\n0,0,100\n1,0.8,62\n2,1.4,38\n"), peaks);
        for (const char* text : {"Bounce,h\n1,100\n2,62\n4,24\n", "n,h\n1,100\n2,62\n4,24\n"}) {
            VERIFY_CONTAINS(messageOf<DataError>([&] { heightsOf(text); }), "bounce 3 is missing");
        }
    }

    void rowsOfOtherExperimentsAreNotOneDrop() {
        QVERIFY(plainPeaksOf("Trial,Rebound\n1,65\n2,64\n3,63\n").empty());
        QVERIFY(plainPeaksOf("Ball,Height\nTennis,56\nGolf,50\n").empty());
        QVERIFY(plainPeaksOf("200\t128\n150\t96\n100\t64\n").empty());
    }

    void dropsWithTheirReboundsGiveE() {
        for (const char* text : {"Drop height (cm),Rebound height (cm)\n200,128\n150,96\n100,64\n",
                                 "No.;Bounce;Height dropped\n1;32;50\n2;64;100\n3;96;150\n",
                                 "Trial,h0,h1\n1,100,65\n2,100,64\n3,100,63\n"}) {
            VERIFY_NEAR(restitutionOf(plainPeaksOf(text)).overall.value, 0.8, 1e-9);
        }
        // The standard error of the mean of 60, 64 and 68.
        VERIFY_NEAR(plainPeaksOf("drop,up\n100,60\n100,64\n100,68\n").at(1).uncertainty,
                    4 / std::sqrt(3), 1e-9);
        VERIFY_CONTAINS(messageOf<DataError>([] {
                            plainPeaksOf("Ball,Drop,Rebound\nTennis,100,56\nGolf,100,80\n");
                        }),
                        "disagree");
        VERIFY_CONTAINS(messageOf<DataError>([] { plainPeaksOf("drop,up\n1,64\n2.5,96\n"); }),
                        "cannot come back");
    }

    void aSeriesOfColumnsIsTriesOrLaterBounces() {
        for (const char* text : {"Drop,Bounce 1,Bounce 2\n100,63,64\n50,33,32\n",
                                 "Drop,Bounce 1,Bounce 2\n100,64,40.96\n50,32,20.48\n",
                                 "Drop 1,Drop 2,Drop 3\n100,100,100\n63,65,64\n"}) {
            VERIFY_NEAR(restitutionOf(peaksIn(parseTable(text, "").columns, 2)).overall.value, 0.8,
                        1e-9);
        }
    }
};

REGISTER_TEST(TableTest)
#include "table_test.moc"
