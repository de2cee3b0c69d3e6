// Bounds: put a box around each body, since boxes are far cheaper to compare than shapes.

#include "engine/collision/time_of_impact.h"
#include "engine/dynamics/pass.h"

namespace impulselab {

void placeShapes(const WorldState& world, Workspace& work) {
    work.placed.resize(world.bodies.size());
    work.boxes.resize(world.bodies.size());
    for (BodyId id = 0; id < world.bodyCount(); ++id) {
        work.placed[id].place(world.bodies[id].shape, world.bodies[id].pose);
        work.boxes[id] = work.placed[id].bounds();
    }
}

void fitBounds(Pass& pass) {
    pass.trace(event::PhaseStarted{Phase::Bounds});
    placeShapes(pass.world, pass.work);

    // Contacts can turn gravity's pull in any direction, so the box allows for it all round.
    const double fall = length(pass.world.settings.gravity) * pass.duration * pass.duration / 2;
    std::int64_t sweptCount = 0;
    for (BodyId id = 0; id < pass.world.bodyCount(); ++id) {
        const Body& body = pass.world.bodies[id];
        Aabb& box = pass.work.boxes[id];
        const bool swept = pass.world.settings.continuous && !body.isStatic();
        if (swept) {
            const Path path{body.pose, body.velocity};
            box = sweptBounds(box, {body.shape, path}, pass.duration).grown(fall);
            ++sweptCount;
        }
        // Half the touching band each, so that shapes which only just touch are still found.
        box = box.grown(Tolerance::of(body.shape).touch / 2);
        pass.trace(event::BoxFitted{id, box, swept});
    }
    pass.trace(event::PhaseEnded{Phase::Bounds, sweptCount, pass.world.bodyCount()});
}

} // namespace impulselab
