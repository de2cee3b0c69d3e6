#include "engine/scene/scene.h"

#include "engine/scene/spelling.h"

#include <fmt/core.h>

#include <map>
#include <numbers>

namespace impulselab {
namespace {

using BodyIds = std::map<std::string_view, BodyId>;

BodyIds indexNames(const Scene& scene) {
    BodyIds ids;
    for (BodyId id = 0; id < std::ssize(scene.bodies); ++id) {
        const std::string& name = scene.bodies[id].name;
        if (name == "world" || name == "none" ||
            std::ranges::find(wallNames, name) != wallNames.end()) {
            throw SceneError(
                fmt::format("bodies[{}].name: \"{}\" is reserved; choose another name", id, name));
        }
        const auto [earlier, isNew] = ids.emplace(name, id);
        if (!isNew && !name.empty()) {
            throw SceneError(fmt::format(
                "bodies[{}].name: {} is already the name of bodies[{}]; give each body its own", id,
                inQuotes(name), earlier->second));
        }
    }
    return ids;
}

BodyId endOfJoint(const Scene& scene, const BodyIds& ids, const std::string& name,
                  const std::string& place) {
    const auto found = ids.find(name);
    if (found == ids.end()) {
        throw SceneError(fmt::format("{}: no body is named {}{}", place, inQuotes(name),
                                     suggestion(name, bodyNames(scene))));
    }
    return found->second;
}

Joint makeJoint(const Scene& scene, std::size_t index, const BodyIds& ids,
                const std::vector<Body>& bodies) {
    const JointSpec& spec = scene.joints[index];
    const std::string place = fmt::format("joints[{}]", index);
    const BodyPair pair{endOfJoint(scene, ids, spec.a, place + ".a"),
                        spec.b.empty() ? noBody : endOfJoint(scene, ids, spec.b, place + ".b")};
    if (pair.a == pair.b) {
        throw SceneError(place + ": a and b are the same body; name another, or leave b out to fix "
                                 "that end to the world");
    }
    const bool isHinge = spec.kind == JointKind::Hinge;
    if (pair.b == noBody && !isHinge && !spec.anchorB) {
        throw SceneError(
            place +
            ": with no b, the other end needs a place in the world; add \"anchorB\": [x, y]");
    }
    const Transform a = Transform::of(bodies[pair.a].pose);
    const Transform b = pair.b == noBody ? Transform{} : Transform::of(bodies[pair.b].pose);
    const Vec2 anchorA = spec.anchorA.value_or(a.position);
    const Vec2 anchorB = isHinge ? anchorA : spec.anchorB.value_or(b.position);
    if (spec.kind == JointKind::Rod && anchorA == anchorB) {
        throw SceneError(place + ": the rod has no length; move its anchors apart, or use a hinge");
    }
    return {spec.kind,
            pair,
            a.toLocal(anchorA),
            b.toLocal(anchorB),
            spec.length.value_or(length(anchorB - anchorA)),
            spec.stiffness,
            spec.damping};
}

} // namespace

Shape ShapeSpec::make() const {
    switch (kind) {
    case ShapeKind::Circle:
        return Shape::circle(radius);
    case ShapeKind::Box:
        return Shape::box(width, height);
    case ShapeKind::Polygon:
        return Shape::polygon(vertices);
    case ShapeKind::Point:
        break;
    }
    return Shape::point();
}

Body BodySpec::make() const {
    Body body{shape.make(), pose(), {velocity, angularVelocity}, type, mass, restitution,
              friction,     drag};
    body.pose.position = Transform::of(body.pose).toWorld(body.shape.centroid());
    return body;
}

std::vector<std::string> bodyNames(const Scene& scene) {
    std::vector<std::string> names;
    names.reserve(scene.bodies.size() + wallNames.size());
    for (const BodySpec& body : scene.bodies) {
        names.push_back(body.name);
    }
    if (scene.world.walls) {
        names.insert(names.end(), wallNames.begin(), wallNames.end());
    }
    return names;
}

World makeWorld(const Scene& scene) {
    if (const std::optional<Walls>& walls = scene.world.walls;
        walls && std::min(walls->inside.extent().x, walls->inside.extent().y) <= 0) {
        throw SceneError(
            "world.walls: there is no room between them; put max above and to the right of min");
    }
    const BodyIds ids = indexNames(scene);
    std::vector<Body> bodies;
    for (const BodySpec& spec : scene.bodies) {
        try {
            bodies.push_back(spec.make());
        } catch (const std::invalid_argument& problem) {
            throw SceneError(
                fmt::format("bodies[{}].shape.vertices: {}", bodies.size(), problem.what()));
        }
        if (const Body& body = bodies.back(); !std::isfinite(
                body.inverseMass() + body.inverseInertia() + body.shape.inertiaPerMass())) {
            throw SceneError(fmt::format("bodies[{}]: it is too small or too light to compute "
                                         "with; make it larger or heavier",
                                         bodies.size() - 1));
        }
    }
    std::vector<Joint> joints;
    joints.reserve(scene.joints.size());
    for (std::size_t i = 0; i < scene.joints.size(); ++i) {
        joints.push_back(makeJoint(scene, i, ids, bodies));
    }
    World world(scene.world, std::move(bodies), std::move(joints));
    for (const Explosion& explosion : scene.explosions) {
        world.addExplosion(explosion);
    }
    return world;
}

Scene sceneAt(const Scene& start, const WorldState& world) {
    Scene scene = start;
    scene.world = world.settings;
    for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
        const Body& body = world.bodies[i];
        BodySpec& spec = scene.bodies[i];
        if (body.pose != spec.make().pose) { // One that has not moved keeps its round numbers.
            spec.position = Transform::of(body.pose).toWorld(-body.shape.centroid());
            spec.angleDegrees = std::remainder(body.pose.angle * 180 / std::numbers::pi, 360);
        }
        spec.velocity = body.velocity.linear;
        spec.angularVelocity = body.velocity.angular;
    }
    for (std::size_t i = 0; i < scene.joints.size(); ++i) {
        JointSpec& spec = scene.joints[i];
        const Segment anchors = world.anchorsOf(world.joints[i]);
        spec.anchorA = anchors.from;
        if (spec.kind != JointKind::Hinge) {
            spec.anchorB = anchors.to;
        }
        if (spec.kind == JointKind::Spring) {
            spec.length = world.joints[i].length;
        }
    }
    scene.explosions = world.explosions;
    for (Explosion& explosion : scene.explosions) {
        explosion.time = std::max(0.0, explosion.time - world.time);
    }
    return scene;
}

} // namespace impulselab
