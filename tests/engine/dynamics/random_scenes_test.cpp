#include "engine/scene/scene_file.h"
#include "tests/support/checks.h"
#include "tests/support/scenes.h"

#include <QTest>
#include <algorithm>
#include <stdexcept>
#include <vector>

using namespace impulselab;
using namespace impulselab::test;

namespace {

bool chance(Dice& dice, double share) {
    return dice.between(0, 1) < share;
}

/// Bodies may start on top of each other, or outside the walls.
BodySpec randomBody(Dice& dice) {
    BodySpec body =
        moving(chance(dice, 0.1) ? point() : dice.shape(std::pow(10, dice.between(-1.5, 0.2))),
               dice.within(3), dice.within(std::pow(10, dice.between(-1, 2))),
               chance(dice, 0.3) ? 1 : dice.between(0, 1), dice.between(0, 1.5),
               std::pow(10, dice.between(-2, 2)));
    body.angleDegrees = dice.between(0, 360);
    if (body.shape.kind != ShapeKind::Point) {
        body.angularVelocity = dice.between(-10, 10);
        if (chance(dice, 0.15)) {
            return fixed(body.shape, body.position, body.friction);
        }
    }
    body.drag = chance(dice, 0.2) ? dice.between(0, 3) : 0;
    return body;
}

Scene randomScene(unsigned seed) {
    Dice dice(seed);
    const auto upTo = [&](int end) { return static_cast<int>(dice.between(0, end)); };
    std::vector<BodySpec> bodies(2 + upTo(7));
    std::ranges::generate(bodies, [&] { return randomBody(dice); });
    Scene scene = sceneOf(bodies, dice.within(12));
    scene.world.dt = std::pow(10, dice.between(-2.7, -1.3));
    scene.world.integrator =
        chance(dice, 0.3) ? static_cast<Integrator>(upTo(3)) : Integrator::Verlet;
    scene.world.continuous = chance(dice, 0.8);
    scene.world.warmStarting = chance(dice, 0.9);
    scene.world.positionCorrection = chance(dice, 0.9);
    if (chance(dice, 0.3)) {
        scene.world.substeps = 1 + upTo(4);
        scene.world.overlap = static_cast<OverlapTreatment>(upTo(3));
    }
    if (chance(dice, 0.7)) {
        scene.world.walls = Walls{{{-4, -4}, {4, 4}}, dice.between(0, 1), dice.between(0, 1)};
    }
    for (std::size_t i = 0; i + 1 < bodies.size() && chance(dice, 0.4); ++i) {
        JointSpec joint{static_cast<JointKind>(upTo(3)), scene.bodies[i].name,
                        scene.bodies[i + 1].name};
        if (joint.kind == JointKind::Hinge) {
            joint.anchorA = midpoint(bodies[i].position, bodies[i + 1].position);
        } else if (joint.kind == JointKind::Spring) {
            joint.stiffness = dice.between(1, 30) * std::min(bodies[i].mass, bodies[i + 1].mass);
        }
        scene.joints.push_back(joint);
    }
    if (chance(dice, 0.3)) {
        scene.explosions = {{dice.within(3), 3, dice.between(0, 5), dice.between(0, 0.1)}};
    }
    return scene;
}

/// Returns the fault. A scene that a file could not hold has none, and does not count.
QString run(const Scene& scene, int& valid) {
    if (!messageOf<SceneError>([&] { checkScene(scene); }).isEmpty()) {
        return {};
    }
    ++valid;
    World world = makeWorld(scene);
    const double books = booksOf(world.state());
    double largest = 1;
    const QString failure = messageOf<std::runtime_error>([&] {
        for (int step = 0; step < 30; ++step) {
            largest = std::max({largest, world.state().kineticEnergy(),
                                std::abs(world.state().potentialEnergy())});
            world.step();
        }
    });
    return failure.isEmpty()
               ? faultUnlessNear(booksOf(world.state()), books,
                                 1e-9 * std::max(largest, world.state().kineticEnergy()))
               : failure;
}

} // namespace

/// Set RANDOM_SCENES for a longer run.
class RandomScenesTest : public QObject {
    Q_OBJECT

private slots:
    void everyRunStaysFiniteAndItsBooksClose() {
        const int wanted = std::max(100, qEnvironmentVariableIntValue("RANDOM_SCENES"));
        QStringList faults;
        int valid = 0;
        for (int seed = 0; valid < wanted; ++seed) {
            QVERIFY(seed < 2 * wanted);
            if (const QString fault = run(randomScene(seed), valid); !fault.isEmpty()) {
                faults.append(QString("seed %1: %2").arg(seed).arg(fault));
            }
        }
        QVERIFY2(faults.isEmpty(),
                 qPrintable(QString::number(faults.size()) + " faults\n" + faults.join('\n')));
    }

    /// In an approximate linkage, friction can still act in the substep in which its contact opens.
    void theLastFrictionOfAContactIsInTheLedger() {
        int valid = 0;
        VERIFY_NO_FAULT(run(randomScene(544), valid));
        QCOMPARE(valid, 1);
    }
};

REGISTER_TEST(RandomScenesTest)

#include "random_scenes_test.moc"
