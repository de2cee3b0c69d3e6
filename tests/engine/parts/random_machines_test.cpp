#include "engine/dynamics/queries.h"
#include "engine/scene/scene_file.h"
#include "tests/support/checks.h"
#include "tests/support/random_worlds.h"
#include "tests/support/scenes.h"

using namespace impulselab;
using namespace impulselab::test;

namespace {

/// Scenes of all the parts, whose bodies start apart. Those with even seeds are isolated.
class MachineMaker {
public:
    explicit MachineMaker(unsigned seed) : dice_(seed), isIsolated_(seed % 2 == 0) {}

    Scene make() {
        std::vector<BodySpec> bodies(2 + upTo(5));
        for (int i = 0; i < std::ssize(bodies); ++i) {
            const std::div_t cell = std::div(i, 3);
            bodies[i] = bodyAt({cell.rem - 1.0, cell.quot - 0.5});
        }
        const int count = static_cast<int>(bodies.size());
        if (!isIsolated_) {
            bodies.push_back(surroundings());
        }
        Scene scene = sceneOf(bodies, isIsolated_ ? Vec2{} : Vec2{0, -g});
        // A tree, so that no motor or driver is set against a rigid loop.
        for (int i = 0; i < count; ++i) {
            const int other = upTo(i + 1) - 1;
            if (happens(0.6) && (other >= 0 || !isIsolated_)) {
                scene.joints.push_back(
                    jointOf(scene.bodies[i], other < 0 ? nullptr : &scene.bodies[other]));
            }
        }
        if (!isIsolated_ && happens(0.3)) {
            scene.changes = {
                {dice_.between(0, 1), {{"b0.force", dice_.within(5)}, {"b1.mass", 2.0}}}};
            scene.explosions = {{dice_.within(2), 3, 1, dice_.between(0, 1)}};
        }
        return scene;
    }

private:
    bool happens(double share) { return dice_.between(0, 1) < share; }
    int upTo(int end) { return static_cast<int>(dice_.between(0, end)); }

    BodySpec bodyAt(Vec2 place) {
        ShapeSpec shape = happens(0.1) ? point() : dice_.shape(dice_.between(0.1, 0.35));
        if (happens(0.3)) {
            shape = {ShapeKind::Outline};
            for (int i = 0; i < 8; ++i) {
                shape.vertices.push_back(dice_.between(0.1, 0.4) *
                                         Mat22::rotation(i * std::numbers::pi / 4).column1);
            }
        }
        BodySpec body =
            moving(shape, place + dice_.within(0.05), dice_.within(3) - place,
                   std::clamp(dice_.between(-0.3, 1.1), 0.0, 1.0),
                   std::max(0.0, dice_.between(-0.3, 0.8)), std::pow(10, dice_.between(-1, 1)));
        body.angularVelocity = dice_.between(-4, 4);
        body.sticky = happens(0.1) && isIsolated_;
        if (happens(0.3)) {
            body.staticFriction = body.friction + dice_.between(0, 0.4);
        }
        if (!isIsolated_ && happens(0.3)) {
            body.airDrag = dice_.between(0, 0.3);
            body.force = body.mass * dice_.within(5);
            body.torque = body.mass * dice_.between(-0.1, 0.1);
        }
        return body;
    }

    BodySpec surroundings() {
        BodySpec bowl = fixed({.kind = ShapeKind::Arc,
                               .radius = 2,
                               .thickness = 0.1,
                               .fromDegrees = dice_.between(100, 230),
                               .toDegrees = dice_.between(310, 440)},
                              {}, dice_.between(0, 0.8));
        if (happens(0.3)) {
            bowl.type = BodyType::Kinematic;
            bowl.shape.fromDegrees = 0;
            bowl.shape.toDegrees = 360;
            bowl.angularVelocity = dice_.between(-2, 2);
        }
        return bowl;
    }

    JointSpec jointOf(const BodySpec& a, const BodySpec* b) {
        JointSpec joint{static_cast<JointKind>(upTo(7)), a.name, b == nullptr ? "" : b->name};
        const Vec2 there =
            b == nullptr ? a.position + Vec2{0, 0.6} + dice_.within(0.3) : b->position;
        const bool hasPoint =
            a.shape.kind == ShapeKind::Point || (b != nullptr && b->shape.kind == ShapeKind::Point);
        if (hasPoint || (joint.kind == JointKind::Pulley && isIsolated_)) {
            joint.kind = JointKind::Rope;
        }
        if (joint.hasTwoAnchors()) {
            joint.anchorA = a.position + dice_.within(hasPoint ? 0 : 0.05);
            joint.anchorB = there;
        }
        if (joint.kind == JointKind::Hinge) {
            joint.anchorA = midpoint(a.position, there);
            if (happens(0.5)) {
                joint.limitsDegrees = Vec2{dice_.between(-60, 0), dice_.between(0, 60)};
            }
            joint.motor = happens(0.5) ? Motor{dice_.between(-4, 4), dice_.between(0, 3)} : Motor{};
        } else if (joint.kind == JointKind::Spring) {
            joint.stiffness = a.mass * std::pow(10, dice_.between(1, 3));
            joint.damping = happens(0.5) ? a.mass : 0;
            joint.acts = static_cast<SpringActs>(upTo(3));
        } else if (joint.kind == JointKind::Rope) {
            joint.length = length(there - joint.anchorA.value_or(a.position)) +
                           std::max(0.0, dice_.between(-0.5, 0.5));
        } else if (joint.kind == JointKind::Pulley) {
            joint.overA = a.position + Vec2{0, 1} + dice_.within(0.3);
            joint.overB = there + Vec2{0, 1} + dice_.within(0.3);
        } else if (joint.kind == JointKind::Slider) {
            joint.axis = dice_.within(1);
        }
        return joint;
    }

    Dice dice_;
    bool isIsolated_;
};

/// The game method is of the first order, so with short steps and many iterations it must come near
/// to the exact one. The soft form needs shorter substeps, because it damps a spring in proportion
/// to the substep.
Scene withMethod(Scene scene, std::optional<OverlapTreatment> game) {
    if (game) {
        scene.world.dt /= 16;
        scene.world.substeps = game == OverlapTreatment::Soft ? 4 : 2;
        scene.world.iterations = 100;
        scene.world.overlap = *game;
    }
    return scene;
}

QString faultOfMachine(unsigned seed, std::optional<OverlapTreatment> game) {
    const Scene scene = withMethod(MachineMaker(seed).make(), game);
    if (parseScene(writeScene(scene), "machine") != scene) {
        return "its file reads back differently";
    }
    World world = makeWorld(scene);
    World heard = world;
    const WorldState start = world.state();
    const WorldState& now = world.state();
    double breach = 0;
    double overlap = 0;
    for (int step = 0; step < (game ? 90 * 16 : 90); ++step) {
        world.step();
        breach = std::max(breach, widestJointGap(now));
        for (const Overlap& each : inspect(now).overlaps) {
            overlap = std::max(overlap, each.depth);
        }
        if (EventLog log; seed % 5 == 0) {
            heard.step({&log, [](const WorldState&) {}});
        }
    }
    const double energy = now.mostEnergyInPlay;
    const double momentum = std::sqrt(2 * energy * now.mass());
    const bool isIsolated = scene.world.gravity == Vec2{};
    const double ofRigidJoints = game ? 5e-3 : 1e-3;
    // A soft joint is a spring, which gives under a blow.
    const double widestAllowed = game == OverlapTreatment::Soft ? 0.05 : ofRigidJoints;
    const std::map<QString, bool> faults{
        {"listening changes it", seed % 5 == 0 && !identical(now, heard.state())},
        {"its books do not close", !(std::abs(booksOf(now) - booksOf(start)) < 1e-9 * energy)},
        {"numerical " + shown(numericalShare(now)), numericalShare(now) > (game ? 0.1 : 0.02)},
        {"losses are negative", std::min({now.ledger.lostToImpacts, now.ledger.lostToFriction,
                                          now.ledger.lostToDamping}) < -1e-3 * energy},
        {"approximate", now.cappedSteps > 0},
        {"a joint is out by " + shown(breach), breach > widestAllowed},
        {"overlap of " + shown(overlap), overlap > 5e-3},
        {"momentum", isIsolated && length(now.momentum() - start.momentum()) > 1e-9 * momentum},
        {"angular momentum " + shown((now.angularMomentum() - start.angularMomentum()) / momentum),
         isIsolated &&
             std::abs(now.angularMomentum() - start.angularMomentum()) > 2e-3 * momentum}};
    QStringList found;
    for (const auto& [fault, isThere] : faults) {
        found += isThere ? QStringList{fault} : QStringList{};
    }
    return found.join(", ");
}

} // namespace

/// Set RANDOM_SCENES for a longer run.
class RandomMachinesTest : public QObject {
    Q_OBJECT

private slots:
    void everyMachineKeepsTheLaws_data() {
        using Game = std::optional<OverlapTreatment>;
        QTest::addColumn<Game>("game");
        QTest::newRow("exact") << Game();
        QTest::newRow("game") << Game(OverlapTreatment::Correct);
        QTest::newRow("game, soft") << Game(OverlapTreatment::Soft);
    }

    void everyMachineKeepsTheLaws() {
        QFETCH(const std::optional<OverlapTreatment>, game);
        int faults = 0;
        for (int seed = 0;
             seed < std::max(game ? 24 : 60, qEnvironmentVariableIntValue("RANDOM_SCENES"));
             ++seed) {
            if (const QString fault = faultOfMachine(seed, game); !fault.isEmpty()) {
                qWarning("seed %d: %s", seed, qPrintable(fault));
                ++faults;
            }
        }
        QCOMPARE(faults, 0);
    }
};

REGISTER_TEST(RandomMachinesTest)

#include "random_machines_test.moc"
