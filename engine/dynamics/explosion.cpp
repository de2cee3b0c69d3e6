#include "engine/dynamics/pass.h"

namespace impulselab {
namespace {

bool isDue(const Explosion& explosion, const WorldState& world) {
    // 30 steps of 1/60 s must count as 0.5 s, whichever way the product is rounded.
    return explosion.time <= world.time + 1e-9 * world.settings.dt;
}

void blast(Pass& pass, const Explosion& explosion, BodyId id) {
    Body& body = pass.world.bodies[id];
    const Vec2 nearest = pass.work.placed[id].nearestTo(explosion.position);
    const double distance = length(nearest - explosion.position);
    const Vec2 point = distance > 0 ? nearest : body.pose.position;
    if (body.isStatic() || distance >= explosion.radius || point == explosion.position) {
        return;
    }
    const Velocity before = body.velocity;
    const Vec2 direction = normalized(point - explosion.position);
    const double impulse = explosion.impulse * (1 - distance / explosion.radius);
    pass.world.ledger.workIn += applyImpulse(body, point, impulse * direction);
    pass.world.jolted = true;
    pass.trace(event::Exploded{{id, before, body.velocity},
                               explosion.position,
                               explosion.radius,
                               explosion.impulse,
                               distance,
                               point,
                               direction,
                               impulse});
}

} // namespace

double applyImpulse(Body& body, Vec2 point, Vec2 impulse) {
    const Vec2 arm = point - body.pose.position;
    const Vec2 before = body.velocity.at(arm);
    body.velocity.linear += body.inverseMass() * impulse;
    body.velocity.angular += body.inverseInertia() * cross(arm, impulse);
    return dot(impulse, midpoint(before, body.velocity.at(arm)));
}

bool hasExplosionDue(const WorldState& world) {
    return std::ranges::any_of(world.explosions,
                               [&](const Explosion& explosion) { return isDue(explosion, world); });
}

void fireExplosions(Pass& pass) {
    const auto due = [&](const Explosion& explosion) { return isDue(explosion, pass.world); };
    for (const Explosion& explosion : pass.world.explosions) {
        for (BodyId id = 0; due(explosion) && id < pass.world.bodyCount(); ++id) {
            blast(pass, explosion, id);
        }
    }
    std::erase_if(pass.world.explosions, due);
}

} // namespace impulselab
