#include "gui/export/web/web_course.h"
#include "gui/widgets/exporting.h"
#include "lessons/reading/built_in.h"
#include "lessons/reading/lesson_file.h"
#include "tests/support/browser.h"
#include "tests/support/checks.h"
#include "tests/support/window_driver.h"

#include <QComboBox>
#include <QProgressDialog>
#include <QPushButton>

using namespace impulselab;
using namespace impulselab::test;

class WebCourseTest : public QObject {
    Q_OBJECT

    std::optional<QTemporaryDir> folder_;

    QString path(const QString& name) const {
        return folder_ ? folder_->filePath(name) : QString();
    }

    QStringList filesOfSite() const {
        return QDir(path("site")).entryList(QDir::Files | QDir::Hidden);
    }

    Lesson shortLesson(const QByteArray& id, const QByteArray& title) const {
        QFile::copy(PROJECT_ROOT "/tests/data/lesson-v1/ball.json", path("ball.json"));
        return loadLesson(
            writeFile(path("lesson.md"),
                      "---\nversion: 1\nid: " + id + "\ntitle: " + title + "\nsummary: About " +
                          id + ".\n---\n## Page of " + id +
                          "\nText.\n```lab\nscene: ball.json\nrun: when step >= 2\n```\n"));
    }

    WebCourse shortCourse(CoursePath coursePath = CoursePath::Physics) const {
        return {
            coursePath,
            {{"Motion", {shortLesson("fall", "Falling"), shortLesson("throw", "<b>Up</b> & %1")}},
             {"Energy", {shortLesson("heat", "Heat")}}}};
    }

    QString refusalOf(const WebCourse& course) const {
        return messageOf<std::runtime_error>([&] { saveWebCourse(course, path("site")); });
    }

private slots:
    void init() { folder_.emplace(); }

    void theIndexLeadsToEachLessonWhereverTheFolderIsPut() {
        saveWebCourse(shortCourse(), path("site"));
        QCOMPARE(filesOfSite(),
                 QStringList({"fall.html", "heat.html", "index.html", "throw.html"}));
        QVERIFY(QDir().rename(path("site"), path("moved")));
        Browser browser({320, 640}, path({}));
        browser.open(path("moved/index.html"));
        VERIFY_CONTAINS(browser.text("main"), "Motion 1. Falling About fall. 2. <b>Up</b> & %1 "
                                              "About throw. Energy 3. Heat About heat.");
        QCOMPARE(readFile(path("moved/index.html")).count("<script"), 0);
        QCOMPARE(browser.evaluate("document.documentElement.scrollWidth"), 320);
        browser.click("ol:last-of-type a");
        QTRY_COMPARE(browser.text("h2"), "Page of heat");
    }

    void onlyAnEarlierExportOfTheSamePathIsReplaced() {
        QDir().mkpath(path("site"));
        writeFile(path("site/notes.txt"), "mine");
        for (const QString name : {"index.html", "heat.html"}) {
            writeFile(path("site/" + name), "mine");
            VERIFY_CONTAINS(refusalOf(shortCourse()), "already has a file “" + name + "”");
            QCOMPARE(readFile(path("site/" + name)), "mine");
            QCOMPARE(filesOfSite().size(), 2);
            QFile::remove(path("site/" + name));
        }
        WebCourse course = shortCourse();
        saveWebCourse(course, path("site"));
        VERIFY_CONTAINS(refusalOf(shortCourse(CoursePath::Engine)), "“index.html”");

        course.parts[1].lessons[0] = shortLesson("heat", "Warmth");
        saveWebCourse(course, path("site"));
        QVERIFY(readFile(path("site/heat.html")).contains("Warmth"));
        QCOMPARE(readFile(path("site/notes.txt")), "mine");

        writeFile(path("site/extra.html"), "mine");
        course.parts[1].lessons.push_back(shortLesson("extra", "Extra"));
        VERIFY_CONTAINS(refusalOf(course), "“extra.html”");
    }

    void aPathHasItsOwnLessonsAndOnlyItsOwnPages() {
        for (const CoursePath coursePath : {CoursePath::Physics, CoursePath::Engine}) {
            QStringList files;
            bool hasPageForBuilders = false;
            for (const WebCourse::Part& part : webCourseOf(coursePath).parts) {
                for (const Lesson& lesson : part.lessons) {
                    files.append(lesson.files.front());
                    hasPageForBuilders |= std::ranges::any_of(lesson.pages, &Page::isForBuilders);
                }
            }
            QCOMPARE(files, courseFiles(coursePath));
            QCOMPARE(hasPageForBuilders, coursePath == CoursePath::Engine);
        }
    }

    void theWindowSuggestsTheUsersPathAndCancellingWritesNothing() {
        QDir().mkpath(path("site"));
        {
            WindowDriver user({}, "physicsPath");
            const Impatience impatience;
            user.pickFromMenus("Course as a web site…");
            QCOMPARE(user.find<QComboBox>("exportedPath").currentText(), "Physics");
            user.answer("ok");
            user.chooseFile(path("site"));
            QTRY_VERIFY(user.visible<QProgressDialog>({}) != nullptr);
            VERIFY_CONTAINS(user.find<QProgressDialog>().labelText(), "impulse-lab-physics");
            QTest::mouseClick(user.find<QProgressDialog>().findChild<QPushButton*>(),
                              Qt::LeftButton);
            QVERIFY(!isExporting(user.window()));
        }
        QVERIFY(QDir(path("site")).isEmpty());
    }

    void theCommandLineRefusesBeforeItRecords() {
        const ProgramRun noPath = runBuilt("impulselab", {"--render", path("site")});
        QCOMPARE(noPath.exitCode, 2);
        VERIFY_CONTAINS(noPath.errors, "--render FOLDER --path physics");

        writeFile(path("motion-graphs.html"), "mine");
        const ProgramRun taken =
            runBuilt("impulselab", {"--render", path({}), "--path", "physics"});
        QCOMPARE(taken.exitCode, 1);
        VERIFY_CONTAINS(taken.errors, "“motion-graphs.html”");
    }
};

REGISTER_TEST(WebCourseTest)
#include "web_course_test.moc"
