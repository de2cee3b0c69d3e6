#include "engine/dynamics/common/outside.h"

namespace impulselab {
namespace {

/// Returns whether it reached the body.
bool blast(Pass& pass, const Explosion& explosion, BodyId id) {
    Body& body = pass.world.bodies[id];
    const Vec2 nearest = pass.work.placed[id].nearestTo(explosion.position);
    const double distance = length(nearest - explosion.position);
    const Vec2 point = distance > 0 ? nearest : body.pose.position;
    if (distance >= explosion.radius || point == explosion.position) {
        return false;
    }
    const Velocity before = body.velocity;
    const Vec2 direction = normalized(point - explosion.position);
    const double impulse = laws::blastImpulse(explosion.impulse, distance, explosion.radius);
    pass.island.ledger.workIn += applyImpulse(body, point, impulse * direction);
    pass.trace(event::Exploded{{id, before, body.velocity},
                               explosion.position,
                               explosion.radius,
                               explosion.impulse,
                               distance,
                               point,
                               direction,
                               impulse});
    return true;
}

} // namespace

void slowPointsOnFloor(Pass& pass, const std::function<bool(const Contact&)>& hits) {
    WorldState& world = pass.world;
    const double floorKeeps = world.settings.walls ? world.settings.walls->floorKeeps : 1;
    if (floorKeeps == 1) {
        return;
    }
    const BodyId floor = world.firstWall() + static_cast<int>(Wall::Bottom);
    for (const Contact& contact : pass.island.contacts) {
        Body& body = world.bodies[contact.pair.a];
        if (contact.pair.b != floor || !body.isPoint()) {
            continue;
        }
        const bool rests =
            pass.opensStep() && contact.touches() &&
            std::abs(body.velocity.linear.y) <= contact.slowSpeed(0, world.settings.dt);
        if (rests || hits(contact)) {
            const Velocity before = body.velocity;
            pass.island.ledger.lostToFriction -= applyImpulse(
                body, body.pose.position, {body.mass * before.linear.x * (floorKeeps - 1), 0});
            pass.trace(event::FloorSlowed{{contact.pair.a, before, body.velocity}, floorKeeps});
        }
    }
}

double applyImpulse(Body& body, Vec2 point, Vec2 impulse) {
    const Vec2 arm = point - body.pose.position;
    const Vec2 before = body.velocity.at(arm);
    body.velocity = laws::afterImpulse(body.velocity,
                                       {body.inverseMass(), body.inverseInertia(), arm}, impulse);
    return dot(impulse, midpoint(before, body.velocity.at(arm)));
}

bool takePushes(Pass& pass) {
    Island& island = pass.island;
    island.hasJumped = false;
    if (!pass.opensStep()) {
        return false;
    }
    for (const Explosion& explosion : pass.world.explosions) {
        if (pass.world.isDue(explosion.time)) {
            for (const BodyId id : island.bodies) {
                island.hasJumped = blast(pass, explosion, id) || island.hasJumped;
            }
        }
    }
    const auto wasPushed = [&](BodyId id) { return pass.world.memory[id].pushed; };
    return island.hasJumped || std::ranges::any_of(island.bodies, wasPushed) ||
           std::ranges::any_of(island.driven, wasPushed);
}

bool isReachedByBlast(const WorldState& world, BodyId id) {
    return std::ranges::any_of(world.explosions, [&](const Explosion& explosion) {
        const Body& body = world.bodies[id];
        return world.isDue(explosion.time) &&
               length(PlacedShape(body.shape, body.pose).nearestTo(explosion.position) -
                      explosion.position) < explosion.radius;
    });
}

void dropFiredExplosions(WorldState& world) {
    std::erase_if(world.explosions,
                  [&](const Explosion& explosion) { return world.isDue(explosion.time); });
}

} // namespace impulselab
