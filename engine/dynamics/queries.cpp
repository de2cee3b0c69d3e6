#include "engine/dynamics/queries.h"

#include "engine/dynamics/pass.h"

namespace impulselab {

Inspection inspect(const WorldState& world) {
    Workspace work;
    placeShapes(world, work);
    Inspection found;
    found.boxTests = searchPairs(world, work, {});
    for (const BodyPair pair : work.pairs) {
        const ShapePair shapes{work.placed[pair.a], work.placed[pair.b]};
        const Separation separation = separate(shapes, 0);
        if (separation.gap >= 0) {
            continue;
        }
        Overlap overlap{pair, separation.normal, -separation.gap, {}};
        const Manifold manifold = findManifold(shapes, separation, 0);
        const double rounding = Tolerance{}.meet();
        for (int i = 0; i < manifold.count; ++i) {
            const Touch touch = manifold.measurePoint(i, shapes.a.transform, shapes.b.transform);
            if (touch.gap <= rounding) {
                overlap.points.push_back(touch.point);
            }
        }
        found.overlaps.push_back(std::move(overlap));
    }
    found.boxes = std::move(work.boxes);
    found.candidates = std::move(work.pairs);
    return found;
}

std::vector<RayHit> raycast(const WorldState& world, const Segment& ray, RayMode mode,
                            Observer* observer) {
    Workspace work;
    placeShapes(world, work);
    buildTree(world, work, {});
    return castRay(ray, mode, work.tree, work.placed, Trace(observer));
}

} // namespace impulselab
