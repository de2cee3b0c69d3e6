#include "tests/support/checks.h"
#include "tests/support/window_driver.h"

#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QTableWidget>

using namespace impulselab;
using namespace impulselab::test;

class PastedResultsTest : public QObject {
    Q_OBJECT

    const QString sample_ = readFile(PROJECT_ROOT "/tests/data/results-text-v1.txt");
    const QString written_ = readFile(PROJECT_ROOT "/tests/data/results-text-v1-written.txt");

    static QStringList filesIn(const QString& folder) {
        return QDir(folder).entryList(QDir::Files);
    }

private slots:
    void withNoFolderItAsksForOneAndKeepsWhatWasPasted() {
        const QTemporaryDir home;
        const QString folder = home.filePath("class");
        QDir().mkpath(folder);
        WindowDriver user;
        QApplication::clipboard()->setText(sample_);
        user.pickFromMenus("Paste students' results…");
        user.find<QFileDialog>().reject();
        user.refocus();
        VERIFY_CONTAINS(user.text("classNews"), "kept only if you choose a folder");

        user.click("pasteResults");
        user.chooseFile(folder);
        QCOMPARE(user.find<QTableWidget>("classTable").item(0, 1)->text(),
                 "✓ done: Restitution = 0.5");
        QCOMPARE(filesIn(folder), QStringList{"Ada Student - Dropping a ball.json"});
    }

    void theKeysPasteIntoAnOpenFolderAndEachOutcomeIsTold() {
        const QTemporaryDir folder;
        WindowDriver user;
        user.window().loadFile(folder.path());
        user.refocus();
        const auto paste = [&](const QString& text) {
            QApplication::clipboard()->setText(text);
            WindowDriver::key(Qt::CTRL | Qt::Key_V);
            return user.text("classNews");
        };
        VERIFY_CONTAINS(paste("Hello"), "it holds no results");
        VERIFY_CONTAINS(paste(sample_.left(200)), "its end is cut off");
        QVERIFY(filesIn(folder.path()).isEmpty());
        VERIFY_CONTAINS(paste(sample_), "Saved in");

        const QString news = paste(written_ + sample_ + sample_.left(200));
        for (const char* words :
             {"Saved in", "Already in the folder: Ada Student.", "its end is cut off"}) {
            VERIFY_CONTAINS(news, words);
        }
        QCOMPARE(filesIn(folder.path()).size(), 2);
        QCOMPARE(user.find<QComboBox>("classLesson").currentText(), "Energy");
        QCOMPARE(user.find<QLabel>("writtenAnswer").text(), "It became heat\nand “sound”.");
    }
};

REGISTER_TEST(PastedResultsTest)
#include "pasted_results_test.moc"
