#include "gui/export/web/web_lesson.h"
#include "gui/teaching/class_view.h"
#include "lessons/playing/page_run.h"
#include "lessons/reading/built_in.h"
#include "lessons/reading/lesson_file.h"
#include "lessons/sharing/class_results.h"
#include "tests/support/checks.h"
#include "tests/support/web_lesson.h"

using namespace impulselab;
using namespace impulselab::test;

class WebStudentTest : public QObject {
    Q_OBJECT

    /// What a student who knows the answer does on a page. It comes from the lesson, and not from
    /// the exported page: a list of [what to do, where, with what].
    static QJsonArray actionsOn(const Page& page) {
        if (page.prediction) {
            const double right = page.prediction->rightGuess();
            return {page.prediction->number
                        ? QJsonArray{"type", ".guess", page.prediction->textOf(right)}
                        : QJsonArray{"press", ".choice", right}};
        }
        if (!page.task) {
            return page.isWritten
                       ? QJsonArray{QJsonValue(QJsonArray{"write", "textarea", "My words"})}
                       : QJsonArray();
        }
        PageRun solved(page);
        solved.applySolution();
        QJsonArray actions;
        const auto add = [&](const char* action, const char* part, const QJsonValue& value) {
            actions.append(QJsonArray{
                action, QString(".control:nth-child(%1) %2").arg(actions.size() + 1).arg(part),
                value});
        };
        for (const Options& options : page.options) {
            add("press", "button", solved.chosenOf(options));
        }
        for (const Slider& slider : page.sliders) {
            add("type", ".value", solved.valueOf(slider));
        }
        for (const Draggable& handle : page.handles) {
            const PropertyValue value = solved.valueOf(handle);
            if (const auto* vector = std::get_if<Vec2>(&value)) {
                add("pressWords", "button",
                    QString("(%1, %2)").arg(vector->x).arg(vector->y).replace('-', u'−'));
            } else {
                add("type", ".value", std::get<double>(value));
            }
        }
        if (page.task->solutionStop) {
            actions.append(QJsonArray{"step", ".stepOn"});
        }
        return actions;
    }

private slots:
    void aStudentCanDoEveryPredictionAndTask_data() {
        QTest::addColumn<CoursePath>("path");
        QTest::addColumn<Browser::Kind>("kind");
        QTest::newRow("physics in Firefox") << CoursePath::Physics << Browser::Kind::Firefox;
        QTest::newRow("engine in Chromium") << CoursePath::Engine << Browser::Kind::Chromium;
    }

    void aStudentCanDoEveryPredictionAndTask() {
        QFETCH(CoursePath, path);
        QFETCH(Browser::Kind, kind);
        const QTemporaryDir pages;
        const QTemporaryDir inbox;
        Browser browser({360, 740}, inbox.path(), kind);
        const QString student = readFile(PROJECT_ROOT "/tests/support/web_student.js");
        int questions = 0;
        for (const QString& file : courseFiles(path)) {
            const Lesson lesson = onPath(loadLesson(file), path);
            const QByteArray html = webPageOf(lesson);
            QVERIFY2(html.size() < 2'000'000, qPrintable(lesson.id));
            browser.open(writeFile(pages.filePath(lesson.id + ".html"), html));
            QJsonArray actions;
            for (const Page& page : lesson.pages) {
                actions.append(actionsOn(page));
                questions += page.asks() ? 1 : 0;
            }
            QCOMPARE(lesson.id + ": " +
                         browser
                             .evaluate(QString("(() => { %1; return doLesson(%2); })()")
                                           .arg(student, QJsonDocument(actions).toJson()))
                             .toString(),
                     lesson.id + ": ");
            const qsizetype saved = QDir(inbox.path()).entryList({"*.json"}).size();
            browser.type("#student", "Ada");
            browser.click(".save");
            QTRY_COMPARE(QDir(inbox.path()).entryList({"*.json"}).size(), saved + 1);
        }

        QWidget parent;
        const ClassView view(readClass(inbox.path()), inbox.path(), &parent);
        auto* lessons = view.findChild<QComboBox*>();
        const auto* table = view.findChild<QTableWidget*>();
        int shown = 0;
        for (int lesson = 0; lesson < lessons->count(); ++lesson) {
            lessons->setCurrentIndex(lesson);
            QCOMPARE(table->rowCount(), 1);
            for (int column = 0; column < table->columnCount(); ++column, ++shown) {
                const QString cell = table->item(0, column)->text();
                QVERIFY2(cell.startsWith(u'✓') || cell.contains("My words"), qPrintable(cell));
            }
        }
        QCOMPARE(shown, questions);
    }
};

REGISTER_TEST(WebStudentTest)
#include "web_student_test.moc"
