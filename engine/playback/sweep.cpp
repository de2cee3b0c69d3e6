#include "engine/playback/sweep.h"

#include "engine/playback/expression.h"
#include "engine/scene/property_path.h"

namespace impulselab {
namespace {

double valueOfRun(const Sweep& sweep, int run, const PropertyInfo& info) {
    const double value =
        std::lerp(sweep.from, sweep.to, static_cast<double>(run) / (sweep.runs - 1));
    return info.kind == ValueKind::Whole ? std::round(value) : value;
}

std::optional<double> measure(const Scene& scene, const Sweep& sweep,
                              const std::function<bool()>& cancelled) {
    const Expression until(sweep.until, bodyNames(scene));
    const Expression result(sweep.result, bodyNames(scene));
    std::optional<double> found;
    const auto look = [&](const WorldState& state) {
        if (!found && until.holds({state})) {
            found = result.evaluate({state});
        }
    };
    try {
        World world = makeWorld(scene);
        look(world.state());
        while (!found && world.state().time < sweep.longest && !cancelled()) {
            world.step({.atImpact = look});
            look(world.state());
        }
    } catch (const std::runtime_error&) {
        return std::nullopt; // One run that blows up is a gap in the curve, not the end of it.
    }
    return found && std::isfinite(*found) ? found : std::nullopt;
}

} // namespace

void checkSweep(const Scene& scene, const Sweep& sweep) {
    if (sweep.runs < 2 || sweep.runs > Sweep::mostRuns) {
        throw std::invalid_argument("a sweep takes from 2 to 10,000 runs");
    }
    if (sweep.from == sweep.to) {
        throw std::invalid_argument("the range is empty; give it two different ends");
    }
    try {
        Scene copy = scene;
        const PropertyInfo info = findProperty(copy, sweep.property).info;
        info.checked(sweep.from);
        info.checked(sweep.to);
    } catch (const SceneError& problem) {
        throw std::invalid_argument(sweep.property + ": " + problem.what());
    }
    measure(scene, sweep, [] { return true; }); // Only to read the two expressions.
}

void runSweep(const Scene& scene, const Sweep& sweep,
              const std::function<void(const SweepPoint&)>& onPoint,
              const std::function<bool()>& cancelled) {
    checkSweep(scene, sweep);
    Scene varied = scene;
    const BoundProperty property = findProperty(varied, sweep.property);
    for (int run = 0; run < sweep.runs; ++run) {
        const double value = valueOfRun(sweep, run, property.info);
        property.set(value);
        const std::optional<double> result = measure(varied, sweep, cancelled);
        if (cancelled()) {
            return;
        }
        onPoint({value, result});
    }
}

} // namespace impulselab
