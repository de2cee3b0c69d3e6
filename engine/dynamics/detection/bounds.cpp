// Bounds: put a box around each body, since boxes are far cheaper to compare than shapes.

#include "engine/dynamics/detection/detection.h"

namespace impulselab {

void fitBounds(Pass& pass) {
    if (pass.island.isSurveyed) {
        return;
    }
    placeShapes(pass.world, pass.work, pass.island.members);
    std::int64_t sweptCount = 0;
    for (const BodyId id : pass.island.members) {
        Aabb& box = pass.work.boxes[id];
        const bool swept = sweepBox(pass.world, pass.world.bodies[id], pass.island.timeLeft, box);
        sweptCount += swept ? 1 : 0;
        pass.trace(event::BoxFitted{id, box, swept});
    }
    pass.report(sweptCount, std::ssize(pass.island.members));
}

} // namespace impulselab
