#include "engine/playback/event_facts.h"
#include "engine/scene/property_path.h"
#include "engine/scene/scene_file.h"
#include "tests/support/checks.h"
#include "tests/support/scenes.h"

using namespace impulselab;
using namespace impulselab::test;

namespace {

constexpr double stepTime = 1.0 / 60;

Scene inGame(Scene scene, int substeps = 1, OverlapTreatment overlap = OverlapTreatment::Correct) {
    scene.world.method = Method::Game;
    scene.world.substeps = substeps;
    scene.world.overlap = overlap;
    return scene;
}

Scene sunkBall() {
    return sceneOf({ground(), moving(circle(0.5), {0, 0.4})}, {});
}

/// The furthest that a mass on a spring gets in 0.5 s, in times its first stretch.
double reachOfSpring(Scene (*choose)(Scene), double omegaTimesStep) {
    Scene scene = sceneOf({moving(point(), {1000.001, 0})}, {});
    scene.joints = {{JointKind::Spring, "b0", "", {}, Vec2{}}};
    scene.joints[0].length = 1000;
    scene.joints[0].stiffness = std::pow(omegaTimesStep / stepTime, 2);
    World world = makeWorld(choose(scene));
    double furthest = 0;
    for (int step = 0; step < 30; ++step) {
        world.step();
        furthest = std::max(furthest, std::abs(world.body(0).pose.position.x - 1000));
    }
    return furthest / 0.001;
}

} // namespace

class GameMethodTest : public QObject {
    Q_OBJECT

private slots:
    void aSettingOfTheGameMethodChoosesIt() {
        QCOMPARE(Settings{}.methodInUse(), Method::Exact);
        QCOMPARE(Settings{.integrator = Integrator::Verlet}.methodInUse(), Method::Exact);
        for (const char* choice :
             {"integrator=explicitEuler", "continuous=false", "iterations=10", "substeps=2",
              "warmStarting=false", "overlap=soft", "positionCorrection=false"}) {
            const QString name = QString(choice).section('=', 0, 0);
            Scene scene = sunkBall();
            assign(scene, std::string("world.") + choice);
            QCOMPARE(scene.world.methodInUse(), Method::Game);
            QCOMPARE(parseScene(writeScene(scene), "scene"), scene);
            scene.world.method = Method::Exact;
            VERIFY_CONTAINS(messageOf<SceneError>([&] { makeWorld(scene); }),
                            "world." + name + " is a setting of the game method");
            VERIFY_CONTAINS(messageOf<std::invalid_argument>([&] { World(scene.world).step(); }),
                            name);
        }
    }

    void onlyTheNewKeysNeedVersion3() {
        Scene scene = sunkBall();
        scene.world.continuous = false;
        VERIFY_CONTAINS(QString::fromStdString(writeScene(scene)), R"("version": 1)");
        VERIFY_CONTAINS(QString::fromStdString(writeScene(inGame(scene))), R"("version": 3)");
    }

    void aBodyFallsBySemiImplicitEulerInEachSubstep() {
        for (const int substeps : {1, 4, 64}) {
            const World world = after(1, inGame(sceneOf({moving(point(), {})}), substeps));
            const double count = 60 * substeps;
            VERIFY_NEAR(world.body(0).pose.position.y, -g * (count + 1) / (2 * count), 1e-10);
            QCOMPARE(world.state().counts.passes, substeps);
            QCOMPARE(world.state().cappedSteps, 0);
        }
    }

    void verletFollowsTheParabolaAndLeavesARestingBoxAtRest() {
        Scene scene =
            inGame(sceneOf({ground(), moving(box(1, 1), {0, 0.5}), moving(point(), {5, 9})}));
        scene.world.integrator = Integrator::Verlet;
        const World world = after(1, scene);
        VERIFY_NEAR(world.body(2).pose.position.y, 9 - g / 2, 1e-12);
        VERIFY_NEAR(world.body(1).velocity.linear, Vec2{}, 1e-9);
        VERIFY_NEAR(world.state().ledger.numerical(), 0.0, 1e-9);
    }

    void aSpringIsStableOnlyUpToItsLimitUnlessItIsSoft() {
        const auto euler = [](Scene scene) { return inGame(std::move(scene)); };
        const auto verlet = [](Scene scene) {
            scene.world.integrator = Integrator::Verlet;
            return inGame(scene);
        };
        const auto soft = [](Scene scene) {
            return inGame(std::move(scene), 1, OverlapTreatment::Soft);
        };
        // Semi-implicit Euler's orbit reaches 1 / √(1 − (ω·dt)² / 4).
        QVERIFY(reachOfSpring(euler, 1.9) < 1 / std::sqrt(1 - 1.9 * 1.9 / 4) + 1e-6);
        QVERIFY(reachOfSpring(verlet, 1.9) < 1 + 1e-6);
        QVERIFY(reachOfSpring(euler, 2.1) > 1000 && reachOfSpring(verlet, 2.1) > 1000);
        QVERIFY(reachOfSpring(soft, 100) < 1);
    }

    /// Implicit Euler divides an oscillator's energy by 1 + (ω·h)² in each substep.
    void aSoftSpringLosesWhatImplicitEulerPredictsAndReportsItAsError() {
        const double omega = 10;
        Scene scene = sceneOf({moving(point(), {2.5, 0})}, {});
        scene.joints = {{JointKind::Spring, "b0", "", {}, Vec2{}}};
        scene.joints[0].length = 2;
        scene.joints[0].stiffness = omega * omega;
        const double atStart = omega * omega * 0.5 * 0.5 / 2;
        for (const int substeps : {1, 8, 64}) {
            const World world = after(1, inGame(scene, substeps, OverlapTreatment::Soft));
            const double turn = omega * stepTime / substeps;
            const double left = atStart / std::pow(1 + turn * turn, 60 * substeps);
            VERIFY_NEAR(world.state().ledger.numerical(), left - atStart, 1e-9);
            QCOMPARE(world.state().ledger.lostToDamping, 0.0);
        }
    }

    /// Kane's example: Newton's rule of restitution makes energy when friction grips a corner.
    void aGrippedCornerGainsWhatNewtonsRulePredictsAndReportsItAsError() {
        const Vec2 arm = Mat22::rotation(std::numbers::pi / 4) * Vec2{-0.5, -0.01};
        BodySpec rod = moving(box(1, 0.02), -arm, {1, -1}, 1, 1);
        rod.angleDegrees = 45;
        Scene scene = inGame(sceneOf({ground(1), rod}, {}));
        scene.world.iterations = 100;
        World world = makeWorld(scene);
        world.step();

        // The impulse changes the corner's velocity from (1, −1) to (0, 1). Only its part along the
        // floor does work, at a mean speed of 0.5 m/s.
        const double inertia = (1 + 0.02 * 0.02) / 12;
        const double along = 1 + arm.y * arm.y / inertia;
        const double across = 1 + arm.x * arm.x / inertia;
        const double coupling = -arm.x * arm.y / inertia;
        const double frictionImpulse =
            (-across - 2 * coupling) / (along * across - coupling * coupling);
        QVERIFY(frictionImpulse > 0);
        VERIFY_NEAR(world.state().ledger.numerical(), 0.5 * frictionImpulse, 1e-9);
    }

    void aBounceHasItsRestitutionAndItsLoss() {
        for (const int substeps : {1, 7}) {
            for (const OverlapTreatment overlap :
                 {OverlapTreatment::Correct, OverlapTreatment::Baumgarte, OverlapTreatment::Soft}) {
                World world = makeWorld(
                    inGame(sceneOf({ground(), moving(circle(0.25), {0, 3}, {}, 0.7, 0, 2)}),
                           substeps, overlap));
                runFor(world, 1);
                QCOMPARE(world.state().impactCount, 1);
                const Impact& impact = world.state().lastImpact;
                const double speed = impact.approachSpeed;
                VERIFY_NEAR(speed, std::sqrt(2 * g * 2.75), 2 * g * stepTime);
                VERIFY_NEAR(impact.partingSpeed, 0.7 * speed, 0.7 * g * stepTime);
                VERIFY_NEAR(world.state().ledger.lostToImpacts,
                            speed * speed - std::pow(impact.partingSpeed, 2), 1e-9);
            }
        }
    }

    void aSlowContactDoesNotBounce() {
        for (const auto& [speed, parting] : {std::pair(0.45, 0.0), {0.55, 0.55}}) {
            World world = makeWorld(
                inGame(sceneOf({ground(), moving(circle(0.5), {0, 0.6}, {0, -speed}, 1)}, {})));
            runFor(world, 1);
            VERIFY_NEAR(world.body(1).velocity.linear.y, parting, 1e-12);
        }
    }

    void frictionHoldsUpToItsStaticLimitAndThenSlides() {
        for (const auto& [push, acceleration] : {std::pair(0.55 * g, 0.0), {0.65 * g, 0.35 * g}}) {
            Scene scene = inGame(sceneOf({ground(0.3), moving(box(2, 0.2), {0, 0.1}, {}, 0, 0.3)}));
            scene.bodies[0].staticFriction = scene.bodies[1].staticFriction = 0.6;
            scene.bodies[1].force = {push, 0};
            // It has static friction for the step in which it breaks loose.
            VERIFY_NEAR(
                after(1, scene).body(1).velocity.linear.x,
                acceleration * (1 - stepTime) + (acceleration > 0 ? 0.05 * g * stepTime : 0), 1e-3);
        }
    }

    void positionCorrectionRemovesAFifthAndGivesNoSpeed() {
        const World world = after(3 * stepTime, inGame(sunkBall()));
        VERIFY_NEAR(world.body(1).pose.position.y, 0.495 - 0.095 * std::pow(0.8, 3), 1e-12);
        QCOMPARE(world.body(1).velocity.linear, Vec2{});
    }

    void baumgartesBiasLeavesTheBodyFlying() {
        const World world = after(1, inGame(sunkBall(), 1, OverlapTreatment::Baumgarte));
        const double speed = 0.2 * 0.095 / stepTime;
        VERIFY_NEAR(world.body(1).velocity.linear.y, speed, 1e-12);
        VERIFY_NEAR(world.state().ledger.correctionError, speed * speed / 2, 1e-12);
    }

    void aSoftContactPushesOutAndRelaxesToRest() {
        const World world = after(1, inGame(sunkBall(), 4, OverlapTreatment::Soft));
        VERIFY_NEAR(world.body(1).pose.position.y, 0.5, 1e-6);
        VERIFY_NEAR(world.body(1).velocity.linear, Vec2{}, 1e-12);
    }

    void withoutPositionCorrectionEveryTreatmentLeavesTheOverlap() {
        for (const OverlapTreatment overlap :
             {OverlapTreatment::Correct, OverlapTreatment::Baumgarte, OverlapTreatment::Soft}) {
            Scene scene = inGame(sunkBall(), 2, overlap);
            scene.world.positionCorrection = false;
            QCOMPARE(after(0.5, scene).body(1).pose.position.y, 0.4);
        }
    }

    void withContinuousOnABulletStopsAtAThinWall() {
        for (const Integrator integrator :
             {Integrator::SemiImplicitEuler, Integrator::ExplicitEuler, Integrator::Verlet}) {
            Scene scene = inGame(
                sceneOf({fixed(box(0.02, 4), {}), moving(circle(0.02), {-7, 0}, {200, 0})}, {}));
            scene.world.integrator = integrator;
            VERIFY_NEAR(after(0.2, scene).body(1).pose.position.x, -0.03, 1e-9);
        }
    }

    void aStruckBodyIsNotDrivenThroughAThinWall() {
        const World world = after(
            0.5, inGame(sceneOf({fixed(box(0.02, 4), {}), moving(circle(0.05), {-0.5, 0}, {}, 1),
                                 moving(circle(0.05), {-1.5, 0}, {90, 0}, 1)},
                                {})));
        QVERIFY(world.body(1).pose.position.x < 0 && world.body(2).pose.position.x < 0);
    }

    void aLiftCarriesItsLoadAndDoesTheWork() {
        Scene scene = inGame(sceneOf({moving(box(2, 0.2), {0, -0.1}, {0, 0.4}),
                                      moving(box(1, 1), {0, 0.5}, {0, 0.4}, 0, 0, 3)}),
                             3);
        scene.bodies[0].type = BodyType::Kinematic;
        const World world = after(2, scene);
        VERIFY_NEAR(world.body(1).pose.position.y, 1.3, 1e-9);
        VERIFY_NEAR(world.state().ledger.workIn, 3 * g * 0.8, 1e-8);
    }

    void stickyBodiesGoOnAsOne() {
        Scene scene = inGame(sceneOf(
            {moving(circle(0.2), {-1, 0}, {3, 0}, 1), moving(circle(0.2), {}, {}, 1, 0, 2)}, {}));
        scene.bodies[0].sticky = true;
        const World world = after(1, scene);
        QCOMPARE(world.state().joints.size(), 1U);
        VERIFY_NEAR(world.body(1).velocity.linear, (Vec2{1, 0}), 1e-9);
        VERIFY_NEAR(world.state().ledger.lostToImpacts, 3.0, 1e-9);
    }

    void eachImpulseStartsFromTheVelocitiesThatTheLastOneLeft() {
        for (const OverlapTreatment overlap : {OverlapTreatment::Correct, OverlapTreatment::Soft}) {
            World world = after(0.7, inGame(crowd(2, 4, 0.3, 0.5), 2, overlap));
            std::vector<Velocity> velocities;
            std::ranges::transform(world.state().bodies, std::back_inserter(velocities),
                                   &Body::velocity);
            EventLog log;
            world.step({&log});
            QVERIFY(log.all<event::FrictionPushed>().size() > 50);
            for (const Event& event : log.events) {
                // A move only reports the velocities that the substep has led to.
                for (const event::VelocityChange* change : velocityChangesOf(event)) {
                    if (change != nullptr && !std::holds_alternative<event::BodyMoved>(event)) {
                        VERIFY_NEAR(change->before.linear, velocities[change->body].linear, 1e-12);
                        velocities[change->body] = change->after;
                    }
                }
            }
            for (BodyId id = 0; id < world.state().bodyCount(); ++id) {
                QCOMPARE(velocities[id], world.body(id).velocity);
            }
        }
    }
};

REGISTER_TEST(GameMethodTest)
#include "game_method_test.moc"
