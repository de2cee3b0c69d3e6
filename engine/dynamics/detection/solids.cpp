// Static bodies that touch make one solid, so a track or a tiled floor has no seams.

#include "engine/dynamics/detection/detection.h"

namespace impulselab {
namespace {

/// Joining tests each edge of a body against each edge of its neighbours. This many tests take
/// about half a second, and a scene that needs more is left as it is.
constexpr std::size_t mostEdgeTests = 30'000'000;

/// A curve takes about as long to test as a box.
std::size_t edgesToTest(const PlacedShape& shape) {
    return std::max<std::size_t>(shape.vertices.size(), 4);
}

/// A body that something may pass through hides nothing, since that thing would find a hole there.
std::vector<BodyId> solidBodiesOf(const WorldState& world) {
    std::vector<bool> canBePassed(world.bodies.size());
    for (const Joint& joint : world.joints) {
        if (!letsBodiesCollide(joint) && joint.pair.b != noBody && joint.kind != JointKind::Weld) {
            canBePassed[joint.pair.a] = canBePassed[joint.pair.b] = true;
        }
    }
    std::vector<BodyId> bodies;
    for (BodyId id = 0; id < world.bodyCount(); ++id) {
        if (world.bodies[id].isStatic() && !world.bodies[id].isPoint() && !canBePassed[id]) {
            bodies.push_back(id);
        }
    }
    return bodies;
}

} // namespace

void joinStaticBodies(WorldState& world) {
    for (Body& body : world.bodies) {
        body.shape.setJoinedSurface(nullptr);
    }
    const std::vector<BodyId> bodies = solidBodiesOf(world);
    std::vector<PlacedShape> placed(bodies.size());
    std::vector<SolidPart> parts;
    std::vector<Aabb> boxes;
    std::vector<BodyId> places;
    Aabb all;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        const Body& body = world.bodies[bodies[i]];
        placed[i].place(body.shape, body.pose);
        parts.push_back({&body.shape, &placed[i]});
        boxes.push_back(placed[i].bounds().grown(Tolerance::of(body.shape).graze()));
        places.push_back(static_cast<BodyId>(i));
        all = merged(all, boxes.back());
    }
    Quadtree tree;
    tree.build(boxes, places, all, {});
    std::size_t edgeTests = 0;
    for (const BodyId place : places) {
        tree.forEachNear(boxes[place], [&](BodyId other) {
            if (other != place && boxes[other].overlaps(boxes[place])) {
                parts[place].neighbours.push_back(other);
                edgeTests += edgesToTest(placed[place]) * edgesToTest(placed[other]);
            }
        });
        if (edgeTests > mostEdgeTests) {
            return;
        }
    }
    std::vector<Surface> surfaces = findSurfaces(parts);
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        if (!parts[i].neighbours.empty()) {
            world.bodies[bodies[i]].shape.setJoinedSurface(
                std::make_shared<const Surface>(std::move(surfaces[i])));
        }
    }
}

} // namespace impulselab
