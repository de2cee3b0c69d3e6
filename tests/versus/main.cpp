#include "tests/support/loads.h"
#include "tests/versus/box2d_world.h"
#include "tests/versus/heap.h"

#include <algorithm>
#include <chrono>
#include <fmt/format.h>
#include <functional>
#include <vector>

// Our engine against Box2D 2.4. It prints Markdown tables, for docs/speed.md.

namespace impulselab::test {
namespace {

constexpr int steps = 600;
constexpr int stepsATurn = 10;

template <class Action>
double secondsFor(const Action& action) {
    const auto start = std::chrono::steady_clock::now();
    action();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

std::string describe(const Scene& scene, const WorldState& start, const WorldState& end) {
    const Quality quality = Quality::of(start, end);
    if (scene.world.gravity == Vec2{}) {
        return fmt::format("energy off by {:.1g}, {} escaped", quality.energyDrift,
                           quality.escaped);
    }
    const bool isPyramid = scene.bodies[1].type == BodyType::Dynamic; // A room has four walls.
    return (isPyramid ? fmt::format("sag {:.2f}%", 100 * quality.sag)
                      : fmt::format("mean speed {:.1f} mm/s", 1000 * quality.meanSpeed)) +
           fmt::format(", overlap {:.1f} mm", 1000 * quality.deepestOverlap);
}

/// The engines take short turns, so that whatever else slows the computer slows both alike.
void compare(const char* name, const Scene& scene, int runs) {
    const WorldState start = makeWorld(scene).state();
    std::vector<double> ours(runs);
    std::vector<double> theirs(runs);
    std::string qualities;
    std::size_t bytes = 0;
    std::vector<double> slowest(runs);
    std::int64_t approximate = 0;
    for (int run = 0; run < runs; ++run) {
        Box2dWorld box2d(start);
        World world = makeWorld(scene);
        for (int turn = 0; turn < steps / stepsATurn; ++turn) {
            for (int step = 0; step < stepsATurn; ++step) {
                const double seconds = secondsFor([&] { world.step(); });
                ours[run] += seconds;
                slowest[run] = std::max(slowest[run], seconds);
            }
            for (int step = 0; step < stepsATurn; ++step) {
                theirs[run] += secondsFor([&] { box2d.step(); });
            }
        }
        approximate = world.state().cappedSteps;
        qualities =
            describe(scene, start, world.state()) + " | " + describe(scene, start, box2d.state());
        bytes = heapBytes();
        world = World();
        bytes -= heapBytes();
    }
    fmt::print("| {} | {:.2f} | {:.0f} | {:.3f} | {:.1f} | {} | {:.1f} | {} |\n", name,
               1000 * median(ours) / steps, 1000 * median(slowest), 1000 * median(theirs) / steps,
               median(ours) / median(theirs), approximate, static_cast<double>(bytes) / 1e6,
               qualities);
    std::fflush(stdout);
}

} // namespace
} // namespace impulselab::test

int main(int argc, char** argv) {
    using namespace impulselab::test;
    const int runs = argc > 1 ? std::max(1, std::atoi(argv[1])) : 3;
    fmt::print("| Scene | Ours (ms) | Slowest | Box2D (ms) | Ratio | Approximate steps | MB | Our "
               "quality | Box2D's |\n|---|---|---|---|---|---|---|---|---|\n");
    compare("25 tumbling", pile(5, 0.3), runs);
    compare("49 tumbling", pile(7, 0.3), runs);
    compare("100 tumbling", pile(10, 0.3), runs);
    compare("Pit of 80", pit(80), runs);
    compare("Pit of 150", pit(150), runs);
    compare("Pyramid of 210", pyramid(20), runs);
    compare("Pyramid of 1,275", pyramid(50), runs);
    compare("Pile of 484", pile(22), runs);
    compare("Pile of 4,900", pile(70), runs);
    compare("Gas of 1,024", gas(32), runs);
    compare("Gas of 10,000", gas(100), runs);
}
