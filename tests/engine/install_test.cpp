#include "tests/support/checks.h"
#include "tests/support/scenes.h"

#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

using namespace impulselab;
using namespace impulselab::test;

namespace {

/// Returns what went wrong.
QString runCMake(const QStringList& arguments) {
    QProcess cmake;
    cmake.setProcessChannelMode(QProcess::MergedChannels);
    cmake.start(qEnvironmentVariable("CMAKE_PROGRAM", "cmake"), arguments);
    return cmake.waitForFinished(200'000) && cmake.exitCode() == 0
               ? QString()
               : "cmake failed: " + QString(cmake.readAll());
}

} // namespace

class InstallTest : public QObject {
    Q_OBJECT

private slots:
    void theExampleBuildsAgainstAnInstalledEngineWithNoQt() {
        const QTemporaryDir folder;
        const QString prefix = folder.filePath("installed");
        const QString build = folder.filePath("build");
        const QString built = PROGRAM_FOLDER "/..";
        const QString source = PROJECT_ROOT "/examples/drop";
        VERIFY_NO_FAULT(
            runCMake({"--install", built, "--component", "engine", "--prefix", prefix}));
        VERIFY_NO_FAULT(runCMake({"-S", source, "-B", build, "-DCMAKE_PREFIX_PATH=" + prefix,
                                  "-DCMAKE_DISABLE_FIND_PACKAGE_Qt6=ON"}));
        VERIFY_NO_FAULT(runCMake({"--build", build}));

        QProcess example;
        example.start(build + "/drop");
        QVERIFY(example.waitForFinished());
        const QString output = example.readAllStandardOutput();
        VERIFY_CONTAINS(output, "\ntest_axis\n");
        VERIFY_NEAR(output.section("landed at ", 1).section(' ', 0, 0).toDouble(),
                    std::sqrt(2 * g * 2), 1e-4);
    }

    void theProjectConfiguresWithNoQt() {
        const QTemporaryDir folder;
        VERIFY_NO_FAULT(
            runCMake({"-S", PROJECT_ROOT, "-B", folder.path(), "-DIMPULSELAB_WINDOW=OFF",
                      "-DCMAKE_DISABLE_FIND_PACKAGE_Qt6=ON"}));
    }
};

REGISTER_TEST(InstallTest)

#include "install_test.moc"
