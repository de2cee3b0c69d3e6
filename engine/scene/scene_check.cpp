#include "engine/scene/limits.h"
#include "engine/scene/measurement_file.h"
#include "engine/scene/scene_file.h"

#include <algorithm>
#include <fmt/format.h>
#include <span>

namespace impulselab {
namespace {

template <class Owner>
void checkAll(const Owner& owner, std::span<const Property<Owner>> table, std::string_view place) {
    for (const Property<Owner>& property : table) {
        try {
            if (!property.isGiven || property.isGiven(owner)) {
                property.info.checked(property.get(owner));
            }
        } catch (const SceneError& problem) {
            throw SceneError(fmt::format("{}.{}: {}", place, property.info.name, problem.what()));
        }
    }
}

void checkBody(const BodySpec& body) {
    if (body.name.empty()) {
        throw SceneError("a body has no name; give it one");
    }
    checkAll(body, bodyProperties(), body.name);
    checkAll(body.shape, shapeProperties(body.shape.kind), body.name);
    if (body.shape.vertices.size() > mostVerticesOf(body.shape.kind)) {
        throw SceneError(fmt::format("{}: there are too many vertices: the limit is {}; use fewer",
                                     body.name, mostVerticesOf(body.shape.kind)));
    }
    const Aabb allowed = Aabb{}.grown(limits::coordinate);
    if (!std::ranges::all_of(body.shape.vertices, [&](Vec2 at) { return allowed.contains(at); })) {
        throw SceneError(body.name + ": a vertex lies past the limit of 1e6 m; make it smaller");
    }
}

/// No file of this scene is larger. It is much quicker to find than the real size.
std::size_t mostBytesOf(const Scene& scene) {
    constexpr std::size_t forObject = 1200;
    constexpr std::size_t forPoint = 60;
    constexpr std::size_t forLetter = 6;
    std::size_t objects = scene.bodies.size() + scene.joints.size() + scene.explosions.size() +
                          scene.changes.size() + limits::changes;
    std::size_t points = 0;
    std::size_t letters = scene.title.size() + scene.description.size() + scene.presentation.size();
    std::size_t longestName = 0;
    for (const BodySpec& body : scene.bodies) {
        points += body.shape.vertices.size();
        letters += body.name.size();
        longestName = std::max(longestName, body.name.size());
    }
    for (const Measurement& measurement : scene.measurements) {
        points += measurement.readings.points().size() + 3 * measurement.peaks.size();
        letters += measurement.name.size() + measurement.quantity.size() +
                   measurement.finding.size() + measurement.doubt.size();
    }
    letters += longestName * (2 * scene.joints.size() + limits::changes);
    return forObject * objects + forPoint * points + forLetter * letters;
}

void checkFileSize(const Scene& scene) {
    // The window adds the view, the charts and a film's place when it saves.
    constexpr std::size_t room = limits::fileBytes - std::size_t{128} * 1024;
    if (mostBytesOf(scene) > room && writeScene(scene).size() > room) {
        throw SceneError("the scene's file would be larger than the limit of 16 MB; use fewer "
                         "bodies, corners or readings");
    }
}

} // namespace

void checkScene(const Scene& scene) {
    if (scene.bodies.size() > limits::bodies) {
        throw SceneError(
            fmt::format("there are too many bodies: the limit is {}; use fewer", limits::bodies));
    }
    checkAll(scene.world, worldProperties(), "world");
    if (scene.world.walls) {
        checkAll(*scene.world.walls, wallProperties(), "world.walls");
    }
    if (scene.world.ray) {
        checkAll(*scene.world.ray, rayProperties(), "world.ray");
    }
    std::ranges::for_each(scene.bodies, checkBody);
    for (const JointSpec& joint : scene.joints) {
        checkAll(joint, jointProperties(joint.kind), "joint");
    }
    for (const Explosion& explosion : scene.explosions) {
        checkAll(explosion, eventProperties(), "explosion");
        checkAll(explosion, explosionProperties(), "explosion");
    }
    for (const ChangeSpec& change : scene.changes) {
        checkAll(change, changeProperties(), "change");
    }
    checkMeasurements(scene.measurements);
    checkFileSize(scene);
    makeWorld(scene);
}

} // namespace impulselab
