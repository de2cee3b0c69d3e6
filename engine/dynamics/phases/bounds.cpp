// Bounds: put a box around each body, since boxes are far cheaper to compare than shapes.

#include "engine/dynamics/pass.h"

namespace impulselab {

void placeShapes(const WorldState& world, Workspace& work, std::span<const BodyId> bodies) {
    for (const BodyId id : bodies) {
        work.placed[id].place(world.bodies[id].shape, world.bodies[id].pose);
        work.boxes[id] = work.placed[id].bounds();
    }
}

Tally fitBounds(Pass& pass) {
    placeShapes(pass.world, pass.work, pass.island.members);

    // Contacts can turn gravity's pull in any direction, so the box allows for it all round.
    const double time = pass.island.timeLeft;
    const double fall = length(pass.world.settings.gravity) * time * time / 2;
    std::int64_t sweptCount = 0;
    for (const BodyId id : pass.island.members) {
        const Body& body = pass.world.bodies[id];
        Aabb& box = pass.work.boxes[id];
        const bool swept = pass.world.settings.continuous && !body.isStatic();
        if (swept) {
            const Path path{body.pose, body.velocity};
            box = sweptBounds(box, {body.shape, path}, time).grown(fall);
            ++sweptCount;
        }
        // Half the touching band each, so that shapes which only just touch are still found.
        box = box.grown(Tolerance::of(body.shape).touch / 2);
        pass.trace(event::BoxFitted{id, box, swept});
    }
    return {sweptCount, std::ssize(pass.island.members)};
}

} // namespace impulselab
