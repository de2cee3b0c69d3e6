#include "tests/bench/benchmarks.h"
#include "tests/support/scenes.h"

#include <QString>

#include <iostream>

namespace impulselab::bench {
namespace {

using namespace test;

void reportError(const char* what, double error) {
    std::cout << "| " << what << " | " << QString::number(std::abs(error), 'e', 0).toStdString()
              << " |\n";
}

double fifthBounceError() {
    World world = makeWorld(sceneOf({ground(), moving(circle(0.1), {0, 2.1}, {}, 0.8)}));
    while (world.state().impactCount < 5) {
        world.step();
    }
    return lengthSquared(world.state().lastImpact.afterB.linear) / (2 * g) /
               (2 * std::pow(0.8, 10)) -
           1;
}

double energyDrift(const Scene& scene, double scale) {
    World world = makeWorld(scene);
    const double start = world.state().energy();
    runFor(world, 60);
    return (world.state().energy() - start) / scale;
}

/// Points on rods, 2 m long in all, let go level.
double chainDrift(int links) {
    Scene scene = sceneOf(std::vector(links, moving(point(), {})));
    for (int i = 0; i < links; ++i) {
        scene.bodies[i].position = {2.0 * (i + 1) / links, 0};
        scene.joints.push_back({JointKind::Rod,
                                scene.bodies[i].name,
                                i == 0 ? "" : scene.bodies[i - 1].name,
                                {},
                                Vec2{2.0 * i / links, 0}});
    }
    return energyDrift(scene, g * (links + 1));
}

double towerSag() {
    std::vector<BodySpec> bodies{ground(0.6)};
    for (int level = 0; level < 10; ++level) {
        bodies.push_back(moving(box(1, 1), {0.01 * (level % 3), level + 0.5}, {}, 0, 0.6));
    }
    return length(after(60, sceneOf(bodies)).body(10).pose.position - bodies[10].position);
}

} // namespace

void accuracy() {
    std::cout << "| Measure | Error |\n|---|---|\n";
    reportError("Height of the fifth bounce, e = 0.8 (relative)", fifthBounceError());
    const World rolled = after(2, sceneOf({ground(0.9), moving(circle(0.3), {0, 0.3}, {}, 0, 0.9)},
                                          {g / 2, -g * std::sqrt(0.75)}));
    reportError("Distance that a disc rolls down 30° in 2 s (relative)",
                rolled.body(1).pose.position.x / (2 * g / 3) - 1);
    const Scene gas = crowd(1, 7, 1, 0);
    reportError("Energy of 49 elastic shapes under gravity, after 60 s (relative)",
                energyDrift(gas, makeWorld(gas).state().energy()));
    reportError("Energy of a pendulum let go level, after 60 s (share of its swing)",
                chainDrift(1));
    reportError("The same with 2 links", chainDrift(2));
    reportError("The same with 10 links", chainDrift(10));
    reportError("Top of a tower of ten 1 m boxes, after 60 s (m)", towerSag());

    World pile = makeWorld(crowd(1, 7, 0.3, 0.5));
    const double start = booksOf(pile.state());
    runFor(pile, 10);
    reportError("Numerical entries, 49 shapes falling into a pile (share of the losses)",
                pile.state().ledger.numerical() / pile.state().ledger.lost());
    reportError("Energy that its ledger does not explain (share of the losses)",
                (booksOf(pile.state()) - start) / pile.state().ledger.lost());
}

} // namespace impulselab::bench
