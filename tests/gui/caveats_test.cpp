#include "gui/canvas/figure.h"
#include "tests/support/checks.h"
#include "tests/support/loads.h"
#include "tests/support/scenes.h"

#include <QBuffer>
#include <QPainter>
#include <QSvgGenerator>

using namespace impulselab;
using namespace impulselab::test;

/// What the one scene painter says about islands, and about how far to trust a run.
class CaveatsTest : public QObject {
    Q_OBJECT

    static QString drawn(const Playback& playback, Overlays overlays = {}) {
        QBuffer buffer;
        QSvgGenerator svg;
        svg.setOutputDevice(&buffer);
        QPainter painter(&svg);
        Camera camera;
        camera.size = {800, 600};
        paintFigure(painter, playback, camera, {.overlays = overlays});
        painter.end();
        return buffer.data();
    }

    static QString drawnAfter(const Scene& scene, int steps, Overlays overlays = {}) {
        Playback playback(scene);
        playback.seek(steps);
        return drawn(playback, overlays);
    }

private slots:
    void numericalErrorIsSaidOnceItPassesOnePercent() {
        // Explicit Euler gives a falling body 1/n of its kinetic energy after n steps.
        Scene scene = sceneOf({moving(circle(0.5), {})});
        scene.world.integrator = Integrator::ExplicitEuler;
        VERIFY_CONTAINS(drawnAfter(scene, 20), "Numerical error has added 5.0% of the energy");
        QVERIFY(!drawnAfter(scene, 110).contains("Numerical"));
    }

    void settlingByAHairIsNotWorthSaying() {
        QVERIFY(!drawnAfter(sceneOf({ground(), moving(box(1, 1), {0, 0.50015})}), 60)
                     .contains("Numerical"));
    }

    void anApproximateIslandIsMarked() {
        VERIFY_CONTAINS(drawnAfter(pyramid(40), 1), "Approximate");
        QVERIFY(!drawnAfter(pyramid(4), 1).contains("Approximate"));
    }

    void theOverlayShowsWhoSleeps() {
        Scene scene = sceneOf({ground(), moving(box(1, 1), {0, 0.5})});
        scene.world.sleeping = true;
        QVERIFY(!drawnAfter(scene, 10, Overlay::Islands).contains("asleep"));
        VERIFY_CONTAINS(drawnAfter(scene, 60, Overlay::Islands), "asleep");
    }

    void aLaterPassShowsItsIsland() {
        Playback playback(sceneOf({ground(), moving(circle(0.1), {0, 0.2}, {0, -10}, 1),
                                   moving(circle(0.1), {5, 0.15}, {0, -10}, 1)}));
        playback.goTo({8});
        VERIFY_CONTAINS(drawn(playback), "island 2");
        playback.goTo({16});
        VERIFY_CONTAINS(drawn(playback), "island 1");
    }
};

REGISTER_TEST(CaveatsTest)

#include "caveats_test.moc"
