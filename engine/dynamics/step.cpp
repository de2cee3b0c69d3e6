// A step of the world: it falls into islands, and each is taken through the step by its own method.
// game/step.cpp and exact/exact_step.cpp have the two methods.

#include "engine/dynamics/step.h"

#include "engine/dynamics/common/outside.h"
#include "engine/dynamics/islands/choice.h"
#include "engine/dynamics/islands/sleep.h"

namespace impulselab {
namespace {

void numberIslands(WorldState& world, std::span<ScheduledIsland> islands) {
    int number = 0;
    for (ScheduledIsland& island : islands) {
        island.number = island.bodies.empty() ? 0 : ++number;
        for (const BodyId id : island.bodies) {
            world.memory[id].island = number;
            world.memory[id].treatment = island.treatment;
        }
    }
}

void rememberForNextStep(WorldState& world, const ScheduledIsland& island) {
    countTimeAtRest(world, island, island.treatment);
    rememberChoice(world, island);
    for (const BodyId id : island.bodies) {
        BodyMemory& memory = world.memory[id];
        memory.pushed = false;
        memory.force = {};
        memory.torque = 0;
    }
    for (const BodyId id : island.driven) {
        world.memory[id].pushed = false;
    }
    // An island that reached the cap may have halved its passes without end.
    const double longestPass =
        island.treatment == Treatment::Exact ? island.exact.longestPass : world.settings.dt;
    for (const int joint : island.joints) {
        for (const BodyId id : {world.joints[joint].pair.a, world.joints[joint].pair.b}) {
            if (world.isDynamic(id)) {
                world.memory[id].longestPass = longestPass;
            }
        }
    }
}

void countWork(WorldState& world, Islands& islands) {
    world.counts.passes = islands.passCount();
    world.counts.islands = 0;
    world.counts.approximateIslands = 0;
    for (const ScheduledIsland& island : islands.all()) {
        if (!island.bodies.empty()) {
            ++world.counts.islands;
            world.counts.approximateIslands += island.treatment == Treatment::Approximate ? 1 : 0;
        }
    }
    world.cappedSteps += world.counts.approximateIslands > 0 ? 1 : 0;
}

std::vector<History*> historiesOf(std::span<ScheduledIsland> islands) {
    std::vector<History*> histories;
    for (ScheduledIsland& island : islands) {
        for (History& history : island.historiesOfParts) {
            histories.push_back(&history);
        }
        if (!island.history.isEmpty()) {
            histories.push_back(&island.history);
        }
    }
    return histories;
}

/// Keeps the new welds of the attempts that counted, in an order that does not depend on which
/// island ran first.
void settleWelds(WorldState& world, std::size_t jointsAtStart,
                 std::span<const ScheduledIsland> islands) {
    if (world.joints.size() == jointsAtStart) {
        return;
    }
    std::vector<Joint> welds;
    for (const ScheduledIsland& island : islands) {
        for (const int joint : island.joints) {
            if (std::cmp_greater_equal(joint, jointsAtStart)) {
                welds.push_back(world.joints[joint]);
            }
        }
    }
    world.joints.resize(jointsAtStart);
    world.joints.insert(world.joints.end(), welds.begin(), welds.end());
}

} // namespace

void runStep(WorldState& world, StepMemory& memory, const StepListeners& listeners) {
    const Ledger ledger = world.ledger;
    const double time = world.time;
    const std::size_t jointCount = world.joints.size();
    Workspace& work = memory.work;
    work.prepare(world);
    work.keepsHistory = static_cast<bool>(listeners.atImpact);
    work.whileWorking = listeners.whileWorking;

    Islands islands(world, memory);
    islands.run();
    numberIslands(world, islands.all());
    // Only now is it known which attempts counted, so a listener is given those over again.
    if (listeners.observer != nullptr || listeners.afterPhase) {
        showStep(world, work, islands, listeners);
    }
    islands.gatherResults();
    countWork(world, islands);
    world.time = time;
    dropFiredExplosions(world);

    if (listeners.atImpact) {
        History::replay(world, ledger, historiesOf(islands.all()), work.drivers,
                        listeners.atImpact);
    }
    world.impactCount += std::ssize(world.impacts);
    world.lastImpact = world.impacts.empty() ? world.lastImpact : world.impacts.back();
    for (const ScheduledIsland& island : islands.all()) {
        rememberForNextStep(world, island);
    }
    work.drivers.finish(world);
    settleWelds(world, jointCount, islands.all());
}

} // namespace impulselab
