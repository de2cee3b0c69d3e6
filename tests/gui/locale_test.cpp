#include "gui/text/words.h"
#include "gui/user/translations.h"
#include "lessons/reading/lesson_file.h"
#include "tests/support/checks.h"
#include "tests/support/scenes.h"
#include "tests/support/window_driver.h"

#include <QLineEdit>

using namespace impulselab;
using namespace impulselab::test;

class LocaleTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

private slots:
    void cleanup() { QLocale::setDefault(QLocale::system()); }

    void everyLocaleReadsBackWhatItShows() {
        for (const QLocale& locale : QLocale::matchingLocales(
                 QLocale::AnyLanguage, QLocale::AnyScript, QLocale::AnyTerritory)) {
            QLocale::setDefault(locale);
            for (const double value : {0.0, -9.81, 0.125, 1.25, -2.5e-7, 3e12, 2000.0}) {
                for (const QString& text : {editableNumber(value, 6), formatNumber(value)}) {
                    QVERIFY2(readTypedNumber(text) == value,
                             qPrintable(locale.name() + ' ' + text));
                }
            }
            for (const int count : {2000, 12'345'678}) {
                QVERIFY2(readTypedNumber(locale.toString(count)) == count,
                         qPrintable(locale.name()));
            }
            QCOMPARE(readTypedNumber("0.750"), 0.75);
            QCOMPARE(readTypedNumber("-1,5"), -1.5);
        }
    }

    void theWindowWorksIn_data() {
        QTest::addColumn<QString>("name");
        for (const char* name : {"he_IL", "ar_EG", "fa_IR", "sv_SE", "ps_AF"}) {
            QTest::newRow(name) << name;
        }
    }

    void theWindowWorksIn() {
        const QFETCH(QString, name);
        QLocale::setDefault(QLocale(name));
        QObject translators;
        installTranslations(translators);
        WindowDriver user;
        QCOMPARE(user.window().layoutDirection(), Qt::LeftToRight);
        user.window().openScene(sceneOf({moving(circle(0.5), {-1.5, 0}, {1e-7, 0}, 0, 0, 1e6)}));
        auto* box = user.find<QWidget>("b0.position").findChild<QLineEdit*>();
        box->setFocus();
        QTest::keyClick(box, Qt::Key_End);
        box->insert(QLocale().toString(2));
        QTest::keyClick(box, Qt::Key_Return);
        QCOMPARE(user.playback().scene().bodies[0].position.x, -1.52);
        user.window().session().seek(600);
        QVERIFY(user.waitForPause());
        QVERIFY(!user.window().grab().isNull());
    }

    void aFirstChoiceOfEnglishIsKept() {
        const QString lesson = writeFile(folder_.filePath("lesson.md"),
                                         readFile(PROJECT_ROOT "/tests/data/lesson-v1/lesson.md"));
        QVERIFY(QFile::copy(PROJECT_ROOT "/tests/data/lesson-v1/ball.json",
                            folder_.filePath("ball.json")));
        writeFile(folder_.filePath("lesson.de.md"), readFile(lesson).replace("Dropping", "Fallen"));
        const auto titleWith = [&](const char* languages) {
            qputenv("LANGUAGE", languages);
            qputenv("LC_ALL", "de_DE.UTF-8");
            runBuilt("impulselab", {"--render", folder_.filePath("sheet.pdf"), lesson});
            qunsetenv("LANGUAGE");
            qunsetenv("LC_ALL");
            return textOfPdf(folder_.filePath("sheet.pdf")).section(' ', 0, 0);
        };
        QCOMPARE(titleWith("en_US:en:de"), "Dropping");
        QCOMPARE(titleWith("fr:de:en"), "Fallen");
    }
};

REGISTER_TEST(LocaleTest)
#include "locale_test.moc"
