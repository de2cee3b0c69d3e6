#include "tests/support/checks.h"

#include <QDir>
#include <QTemporaryDir>

using namespace impulselab::test;

class LayersTest : public QObject {
    Q_OBJECT

private slots:
    void anIncludeMayOnlyPointDown_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QByteArray>("line");
        QTest::addColumn<bool>("isAllowed");
        const auto row = [](const char* file, const char* line, bool isAllowed) {
            QTest::addRow("%s %s", file, line) << QString(file) << QByteArray(line) << isAllowed;
        };
        row("gui/canvas/overlays/a.cpp", "#include \"gui/session/session.h\"", true);
        row("gui/app/a.cpp", "#include \"engine/math/vec2.h\"", true);
        row("gui/session/a.h", "#include \"gui/canvas/camera.h\"", false);
        row("gui/session/a.h", "#  include <gui/canvas/camera.h>", false);
        row("gui/session/a.h", "#include \"../canvas/camera.h\"", false);
        row("gui/session/a.h", "#include \"gui/session/../canvas/camera.h\"", false);
        row("gui/app/a.cpp", "#include \"engine/cli/commands.h\"", false);
        row("lessons/model/a.h", "#include \"lessons/reading/outline.h\"", false);
        row("lessons/progress/a.h", "#include \"gui/theme/theme.h\"", false);
        row("engine/math/a.h", "#include \"engine/trace/trace.h\"", false);
        row("engine/dynamics/exact/linear/a.h", "#include \"engine/dynamics/state/body.h\"", true);
        row("engine/dynamics/a.cpp", "#include \"engine/dynamics/islands/islands.h\"", true);
        row("engine/dynamics/game/a.h", "#include \"engine/dynamics/exact/solver.h\"", false);
        row("engine/dynamics/state/a.h", "#include \"engine/dynamics/common/pass.h\"", false);
        row("engine/dynamics/islands/a.h", "#include \"engine/dynamics/world.h\"", false);
        row("gui/a.cpp", "#include <vector>", false);
        row("gui/panels/a.cpp", "#include <vector>", false);
    }

    void anIncludeMayOnlyPointDown() {
        QFETCH(const QString, file);
        QFETCH(const QByteArray, line);
        QFETCH(const bool, isAllowed);
        const QTemporaryDir root;
        QVERIFY(QDir(root.path()).mkpath(QFileInfo(file).path()));
        writeFile(root.filePath(file), line + '\n');

        QProcess check;
        check.start(qEnvironmentVariable("CMAKE_PROGRAM", "cmake"),
                    {"-DROOT=" + root.path(), "-P", PROJECT_ROOT "/cmake/CheckLayers.cmake"});
        QVERIFY(check.waitForFinished());
        QCOMPARE(check.exitCode() == 0, isAllowed);
        QCOMPARE(check.readAllStandardError().contains(file.toUtf8()), !isAllowed);
    }
};

REGISTER_TEST(LayersTest)
#include "layers_test.moc"
