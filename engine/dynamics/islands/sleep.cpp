#include "engine/dynamics/islands/sleep.h"

#include "engine/dynamics/common/outside.h"
#include "engine/dynamics/detection/detection.h"

namespace impulselab {
namespace {

constexpr double timeToFallAsleep = 0.5; ///< In s.

/// How far a body at rest may move in that time, in times the grazing tolerance. That makes 1 mm/s
/// for a body of ordinary size. The game method leaves ten times as much jitter.
constexpr double restingTravel = 0.5;
constexpr double restingTravelInGame = 5;

double speedOfRim(const Body& body, const Velocity& velocity) {
    const double reach = std::max(body.shape.cornerReach(), body.shape.radius());
    return length(velocity.linear) + std::abs(velocity.angular) * reach;
}

bool isAtRest(const Body& body, Treatment treatment) {
    const bool usesGame = treatment == Treatment::Game || treatment == Treatment::Approximate;
    return speedOfRim(body, body.velocity) * timeToFallAsleep <=
           Tolerance::of(body.shape).graze() * (usesGame ? restingTravelInGame : restingTravel);
}

Velocity difference(const Velocity& after, const Velocity& before) {
    return {after.linear - before.linear, after.angular - before.angular};
}

/// However slow it still is, a body under a net force is not at rest. Such a force changes its
/// velocity by the same amount in every step, which jitter and fading motion do not.
bool isUnderNetForce(const WorldState& world, BodyId id) {
    const Body& body = world.bodies[id];
    const BodyMemory& memory = world.memory[id];
    const double dt = world.settings.dt;
    const Velocity gained = difference(body.velocity, memory.velocityAtRest);
    const Velocity atThisRate =
        blend({}, difference(body.velocity, memory.lastVelocity), memory.timeAtRest / dt - 1);
    return speedOfRim(body, gained) > Tolerance::of(body.shape).negligibleSpeed(timeToFallAsleep) &&
           2 * speedOfRim(body, difference(gained, atThisRate)) < speedOfRim(body, gained);
}

} // namespace

bool maySleep(const WorldState& world, const Island& island) {
    const auto isStill = [&](BodyId id) {
        const Body& body = world.bodies[id];
        return body.oscillation.amplitude == Vec2{} && body.velocity == Velocity{};
    };
    return world.settings.sleeping && std::ranges::all_of(island.driven, isStill) &&
           std::ranges::all_of(island.bodies, [&](BodyId id) {
               return world.memory[id].timeAtRest >= timeToFallAsleep &&
                      !isReachedByBlast(world, id);
           });
}

Phases sleepingStep(Pass& pass) {
    co_yield Phase::Bounds;
    fitBounds(pass);
    co_yield Phase::Broad;
    findCandidates(pass);
    co_yield Phase::Narrow;
    keepContacts(pass);
    co_yield Phase::Move;
    for (const BodyId id : pass.island.bodies) {
        Body& body = pass.world.bodies[id];
        pass.island.ledger.solverError -= body.kineticEnergy();
        body.velocity = {};
    }
    pass.duration = pass.island.timeLeft;
    pass.advanceClock();
}

bool isAtRest(const WorldState& world, const Island& island, Treatment treatment) {
    return std::ranges::all_of(island.bodies,
                               [&](BodyId id) { return isAtRest(world.bodies[id], treatment); });
}

void countTimeAtRest(WorldState& world, const Island& island, Treatment treatment) {
    // Overlap that is still being pushed out is motion too.
    const bool rests =
        world.settings.sleeping && isAtRest(world, island, treatment) &&
        std::ranges::none_of(island.contacts, [&](const Contact& contact) {
            return world.settings.positionCorrection && -contact.gap() > 2 * contact.slop;
        });
    for (const BodyId id : island.bodies) {
        BodyMemory& memory = world.memory[id];
        if (memory.timeAtRest == 0) {
            memory.velocityAtRest = world.bodies[id].velocity;
        }
        memory.timeAtRest = rests ? memory.timeAtRest + world.settings.dt : 0;
        if (memory.timeAtRest >= timeToFallAsleep && treatment != Treatment::Asleep &&
            isUnderNetForce(world, id)) {
            memory.timeAtRest = 0;
        }
        memory.lastVelocity = world.bodies[id].velocity;
    }
}

} // namespace impulselab
