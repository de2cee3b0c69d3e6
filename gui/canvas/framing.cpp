#include "gui/canvas/framing.h"

#include "engine/playback/event_facts.h"
#include "gui/session/focus.h"

#include <ranges>

namespace impulselab {
namespace {

Aabb boundsOf(const Body& body) {
    return PlacedShape(body.shape, body.pose).bounds();
}
double sizeOf(const Aabb& box) {
    return std::max(box.extent().x, box.extent().y);
}

} // namespace

Aabb regionOfInterest(const WorldState& world) {
    std::optional<Aabb> moving;
    std::optional<Aabb> all;
    const auto include = [](std::optional<Aabb>& region, const Aabb& box) {
        region = merged(region.value_or(box), box);
    };
    for (BodyId id = 0; id < world.firstWall(); ++id) {
        const Aabb box = boundsOf(world.bodies[id]);
        include(all, box);
        if (!world.bodies[id].isStatic()) {
            include(moving, box);
        }
    }
    for (const Joint& joint : world.joints) {
        // A body can swing to anywhere around the joint's other end.
        const Segment anchors = world.anchorsOf(joint);
        const double reach = length(world.poseOf(joint.pair.a).position - anchors.to);
        const Aabb swing{anchors.to - Vec2{reach, joint.pair.b == noBody ? reach : 1.5 * reach},
                         anchors.to + Vec2{reach, 0}};
        include(all, swing);
        include(moving, swing);
    }

    if (const std::optional<Beam>& ray = world.settings.ray) {
        include(all, merged({ray->from, ray->from}, {ray->to, ray->to}));
        moving = all;
    }

    Aabb region = all.value_or(Aabb{});
    if (world.settings.walls) {
        region = world.settings.walls->inside;
    } else if (moving) {
        // A very long floor would leave the action too small to see.
        const auto gapTo = [&](const Body& body) {
            return length(PlacedShape(body.shape, body.pose).nearestTo(moving->centre()) -
                          moving->centre());
        };
        double reach = 2 * length(moving->extent());
        if (std::ranges::any_of(world.bodies, &Body::isStatic)) {
            reach = std::max(
                reach, 1.5 * gapTo(std::ranges::min(
                                 world.bodies | std::views::filter(&Body::isStatic), {}, gapTo)));
        }
        region = intersection(region, moving->grown(reach));
    }
    const double size = sizeOf(region);
    return region.grown(size > 0 ? size / 7 : 1);
}

std::optional<Aabb> closeUpOf(const Playback& playback) {
    const Inside* inside = playback.inside();
    if (inside == nullptr || inside->phase.phase <= Phase::Broad) {
        return std::nullopt;
    }
    // An event about no body keeps the view of the one before it, so that the camera holds still.
    int index = focusOf(*inside, playback.selected());
    while (index > 0 && bodiesOf(inside->phase.entries[index].event).a == noBody) {
        --index;
    }
    const Event& event =
        inside->phase.entries[index > 0 ? index : inside->phase.highlight(playback.selected())]
            .event;
    const BodyPair pair = bodiesOf(event);
    if (pair.a == noBody || std::holds_alternative<event::Exploded>(event)) {
        return std::nullopt;
    }
    const std::vector<Body>& bodies = inside->phase.atStart.bodies;
    Aabb small = boundsOf(bodies[pair.a]);
    Aabb large = pair.b == noBody ? small : boundsOf(bodies[pair.b]);
    if (sizeOf(small) > sizeOf(large)) {
        std::swap(small, large);
    }
    // Of a floor, only the part under the body matters.
    Aabb region = sizeOf(large) > 4 * sizeOf(small) ? small : merged(small, large);
    if (const event::Push* push = pushOf(event)) {
        region = merged(region,
                        merged({push->pointOnA, push->pointOnA}, {push->pointOnB, push->pointOnB}));
    }
    if (sizeOf(region) == 0) {
        return std::nullopt;
    }
    return region.grown((sizeOf(region) > 1.5 * sizeOf(small) ? 0.6 : 1.3) * sizeOf(region));
}

Camera cameraOn(const Aabb& region, QSizeF size, const std::optional<Aabb>& closeUp) {
    // It may draw back a little too, to make room for an axis beside two large shapes.
    const double farthest = 0.6 * Camera::fitting(region, size).scale;
    Camera camera = Camera::fitting(closeUp.value_or(region), size);
    camera.scale = std::max(camera.scale, farthest);
    return camera;
}

} // namespace impulselab
