#include "engine/measurement/zip_file.h"
#include "tests/support/film.h"
#include "tests/support/table_commands.h"

using namespace impulselab;
using namespace impulselab::test;

class WorkbookTest : public QObject {
    Q_OBJECT

    /// Takes each sheet's rows as XML. The shared strings are "t (s)", "y (m)" and a long one.
    /// Style 1 is a time of day, style 2 a date, and style 3 a number with a unit after it.
    static QByteArray workbookOf(const std::vector<std::string>& sheets) {
        std::map<std::string, std::string> parts{
            {"[Content_Types].xml", "<Types/>"},
            {"_rels/.rels", "<Relationships><Relationship Type='a/officeDocument' "
                            "Target='xl/workbook.xml'/></Relationships>"},
            {"xl/strings.xml", "<sst><si><t>t (s)</t></si><si><r><t>y</t></r><r><t> </t></r>"
                               "<r><t>(m)</t></r><rPh><t>sound</t></rPh></si><si><t>" +
                                   std::string(30000, 'x') + "</t></si></sst>"},
            {"xl/styles.xml",
             "<styleSheet><numFmts><numFmt numFmtId='164' formatCode='dd\\.mmm'/>"
             "<numFmt numFmtId='165' formatCode='[Red]0.0 &quot;ms&quot;'/></numFmts><cellXfs>"
             "<xf numFmtId='0'/><xf numFmtId='21'/><xf numFmtId='164'/><xf numFmtId='165'/>"
             "</cellXfs></styleSheet>"}};
        std::string list;
        std::string links = "<Relationship Id='s' Type='a/sharedStrings' Target='strings.xml'/>"
                            "<Relationship Id='y' Type='a/styles' Target='/xl/styles.xml'/>";
        for (std::size_t i = 0; i < sheets.size(); ++i) {
            const QString file = QString("sheets/%1.xml").arg(sheets.size() - i);
            list += QString("<x:sheet name='Day %1' r:id='r%1'/>").arg(i + 1).toStdString();
            links += QString("<Relationship Id='r%1' Type='a/worksheet' Target='%2'/>")
                         .arg(QString::number(i + 1), file)
                         .toStdString();
            parts["xl/" + file.toStdString()] =
                "<worksheet><sheetData>" + sheets[i] + "</sheetData></worksheet>";
        }
        parts["xl/workbook.xml"] = "<x:workbook><x:sheets>" + list + "</x:sheets></x:workbook>";
        parts["xl/_rels/workbook.xml.rels"] = "<Relationships>" + links + "</Relationships>";
        return QByteArray::fromStdString(zipOf(parts));
    }

    static std::string headings() {
        return "<row><c t='s'><v>0</v></c><c t='s'><v>1</v></c></row>";
    }

    static std::string rowOf(double time, const std::string& cell) {
        return "<row><c><v>" + std::to_string(time) + "</v></c>" + cell + "</row>";
    }

    static std::string repeated(const std::string& text, int times) {
        return QByteArray::fromStdString(text).repeated(times).toStdString();
    }

private slots:
    void aCellIsReadOrNamed_data() {
        QTest::addColumn<QString>("cell");
        QTest::addColumn<QString>("wanted");
        const auto add = [](const char* cell, const char* wanted) {
            QTest::newRow(cell) << cell << wanted;
        };
        add("<c><v>1.250</v></c>", "y: 950 1.25 620");
        add("<c><v>-1.5E-3</v></c>", "y: 950 -0.0015 620");
        add("<c><f>A3*2</f><v>2</v></c>", "y: 950 2 620");
        add("<c s='3'><v>2.5</v></c>", "y: 950 2.5 620");
        add("<c t='inlineStr'><is><t>38,5</t></is></c>", "y: 950 38.5 620");
        add("<c r='B3' s='3'/><c r='XFD3' s='3'/>", "y: 950 - 620");
        add("<c r='D3'><v>7</v></c>", "y: 950 - 620 | : - 7 -");
        add("<c t='e'><v>#N/A</v></c>", "y: 950 - 620");
        add("<c t='e'><v>#DIV/0!</v></c>", "line 3, column 2: \"#DIV/0!\"");
        add("<c t='b'><v>1</v></c>", "\"TRUE\" is not a number");
        add("<c s='1'><v>0.5</v></c>", "a date or a time");
        add("<c s='2'><v>46143</v></c>", "a date or a time");
        add("<c><f>A3*2</f><v/></c>", "\"=A3*2\" is not a number");
        add("<c t='s'><v>99</v></c>", "damaged");
        add("<c r='XFD3'><v>1</v></c>", "1,000 columns");
        add("<c>", "damaged");
    }
    void aCellIsReadOrNamed() {
        QFETCH(const QString, cell);
        QFETCH(const QString, wanted);
        const QByteArray book =
            workbookOf({headings() + rowOf(0, "<c><v>950</v></c>") + rowOf(1, cell.toStdString()) +
                        rowOf(2, "<c><v>620</v></c>")});
        VERIFY_CONTAINS(TableRun("table", book).columns(), wanted);
    }

    void theFirstSheetWithNumbersIsReadUnlessAnotherIsChosen() {
        std::string film = headings();
        for (const Vec2 reading : Film{}.readings()) {
            film += rowOf(reading.x, "<c><v>" + std::to_string(reading.y) + "</v></c>");
        }
        const QByteArray book =
            workbookOf({"", headings(), headings() + rowOf(1, "<c><v>2</v></c>"), film});
        const TableRun usual("table", book);
        QCOMPARE(usual.columns(), "t: 1 | y: 2");
        QCOMPARE(usual.json["columns"][1]["unit"], "m");
        VERIFY_CONTAINS(usual.notices(), "sheet 3, \"Day 3\"");
        VERIFY_NEAR(TableRun("bounces", book, {"--sheet", "4"}).json["restitution"].toDouble(),
                    0.75, 1e-4);
        VERIFY_CONTAINS(TableRun("table", book, {"--sheet", "2"}).errors, "no numbers");
        VERIFY_CONTAINS(TableRun("table", book, {"--sheet", "5"}).errors, "from 1 to 4");
        VERIFY_CONTAINS(TableRun("table", book, {"--sheet", "0"}).errors, "from 1 to 4");
        VERIFY_CONTAINS(TableRun("table", "1\n2\n", {"--sheet", "2"}).errors, "not a workbook");
    }

    void theLimitsHold() {
        const auto refusalOf = [](const std::string& rows) {
            return TableRun("table", workbookOf({rows})).errors;
        };
        VERIFY_CONTAINS(refusalOf(repeated("<row><c><v>1</v></c></row>", 202000)), "200,000 rows");
        VERIFY_CONTAINS(refusalOf(repeated("<row><c r='ALL1'><v>1</v></c></row>", 4100)),
                        "4 million cells");
        VERIFY_CONTAINS(refusalOf(repeated("<row><c t='s'><v>2</v></c></row>", 600)), "16 MB");
        VERIFY_CONTAINS(refusalOf(std::string(65UL << 20, ' ')), "64 MB");
    }
};

REGISTER_TEST(WorkbookTest)
#include "workbook_test.moc"
