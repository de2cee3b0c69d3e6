#include "engine/scene/scene_file.h"

#include "engine/scene/limits.h"
#include "engine/scene/measurement_file.h"
#include "engine/scene/property_path.h"
#include "engine/scene/text_encoding.h"
#include "engine/scene/tolerant_json.h"

#include <fmt/format.h>

#include <set>

namespace impulselab {
namespace {

using nlohmann::json;

/// Comes first: a newer file's unknown keys are not its fault.
void checkFormat(ObjectReader& file) {
    file.value({"format", ValueKind::Choice, "", {}, {"impulselab-scene"}});
    const std::optional<PropertyValue> version =
        file.value({"version", ValueKind::Whole, "", {1, 1e9}});
    if (version && std::get<double>(*version) > sceneFormatVersion) {
        file.refuse("version", fmt::format("the file is version {} and this program reads up to "
                                           "version {}; update Impulse Lab",
                                           std::get<double>(*version), sceneFormatVersion));
    }
}

Settings readWorld(ObjectReader world) {
    Settings settings;
    world.readInto(settings, worldProperties());
    if (std::optional<ObjectReader> walls = world.object("walls")) {
        walls->readInto(settings.walls.emplace(), wallProperties());
        walls->finish();
    }
    if (std::optional<ObjectReader> ray = world.object("ray")) {
        ray->readInto(settings.ray.emplace(), rayProperties());
        ray->finish();
    }
    world.finish();
    return settings;
}

ShapeSpec readShape(ObjectReader shape) {
    ShapeSpec spec{static_cast<ShapeKind>(shape.type(shapeWords))};
    shape.readInto(spec, shapeProperties(spec.kind));
    if (!spec.hasVertices()) {
        shape.finish();
        return spec;
    }
    const PropertyInfo vertex{
        "", ValueKind::Vector, "m", {-limits::coordinate, limits::coordinate}};
    shape.each("vertices", mostVerticesOf(spec.kind),
               [&](const json& item, const std::string& path) {
                   spec.vertices.push_back(std::get<Vec2>(readValue(item, vertex, path)));
               });
    shape.finish({"vertices"});
    return spec;
}

BodySpec readBody(ObjectReader body) {
    BodySpec spec{body.text("name")};
    if (const std::optional<ObjectReader> shape = body.object("shape")) {
        spec.shape = readShape(*shape);
    }
    body.readInto(spec, bodyProperties());
    body.finish({"shape"});
    return spec;
}

JointSpec readJoint(ObjectReader joint) {
    JointSpec spec{static_cast<JointKind>(joint.type(jointWords)), joint.text("a"),
                   joint.text("b")};
    joint.readInto(spec, jointProperties(spec.kind));
    joint.finish({"a"});
    return spec;
}

/// `changed` counts the values that the file has set so far.
ChangeSpec readChange(const ObjectReader& values, double time, Scene& scene, std::size_t& changed) {
    ChangeSpec change{time, {}, scene.changes.size() + scene.explosions.size()};
    values.eachMember([&](const std::string& key, const json& value, const std::string& path) {
        if (++changed > limits::changes) {
            throw SceneError(
                fmt::format("{}: the limit is {} timed changes; use fewer", path, limits::changes));
        }
        PropertyInfo info;
        try {
            info = findProperty(scene, key).info;
        } catch (const SceneError& problem) {
            throw SceneError(fmt::format("{}: {}", path, problem.what()));
        }
        change.values.emplace_back(key, readValue(value, info, path));
    });
    return change;
}

/// The scene has its bodies and joints by now, so that a change can name them.
void readEvent(ObjectReader event, Scene& scene, std::size_t& changed) {
    Explosion explosion;
    event.readInto(explosion, eventProperties());
    std::optional<ObjectReader> blast = event.object("explosion");
    const std::optional<ObjectReader> values = event.object("set");
    event.finish();
    if (blast.has_value() == values.has_value()) {
        event.refuse("explosion", blast ? "an event has this or \"set\"; make two events of it"
                                        : "this is missing; add it, or \"set\"");
    }
    if (values) {
        scene.changes.push_back(readChange(*values, explosion.time, scene, changed));
        return;
    }
    blast->readInto(explosion, explosionProperties());
    blast->finish();
    scene.explosions.push_back(explosion);
}

void nameTheNameless(std::vector<BodySpec>& bodies) {
    std::set<std::string> taken;
    for (const BodySpec& body : bodies) {
        taken.insert(body.name);
    }
    std::size_t number = 0;
    for (BodySpec& body : bodies) {
        while (body.name.empty()) {
            std::string name = fmt::format("body{}", ++number);
            body.name = taken.contains(name) ? "" : std::move(name);
        }
    }
}

Scene readScene(const json& document) {
    ObjectReader file(document, "");
    checkFormat(file);
    Scene scene{file.text("title"), file.text("description")};
    if (const std::optional<ObjectReader> world = file.object("world")) {
        scene.world = readWorld(*world);
    }
    file.each("bodies", limits::bodies, [&](const json& item, const std::string& path) {
        scene.bodies.push_back(readBody({item, path}));
    });
    nameTheNameless(scene.bodies);
    file.each("joints", limits::fileBytes, [&](const json& item, const std::string& path) {
        scene.joints.push_back(readJoint({item, path}));
    });
    std::size_t changed = 0;
    file.each("events", limits::fileBytes, [&](const json& item, const std::string& path) {
        readEvent({item, path}, scene, changed);
    });
    file.each("measurements", limits::measurements, [&](const json& item, const std::string& path) {
        scene.measurements.push_back(readMeasurement({item, path}));
    });
    checkMeasurements(scene.measurements);
    if (const json* presentation = file.take("presentation")) {
        scene.presentation = presentation->dump();
    }
    file.finish({"bodies"});
    return scene;
}

} // namespace

Scene parseScene(std::string_view bytes, std::string_view fileName) {
    try {
        if (bytes.size() > limits::fileBytes) {
            throw SceneError("the file is larger than the limit of 16 MB; use fewer bodies");
        }
        Scene scene = readScene(parseTolerantJson(decodeText(bytes)));
        makeWorld(scene); // Only to find the faults that lie between the parts.
        return scene;
    } catch (const SceneError& problem) {
        throw SceneError(fmt::format("{}: {}", fileName, problem.what()));
    }
}

Scene loadScene(const std::filesystem::path& file) {
    return parseScene(bytesOfFile(file), nameOfFile(file));
}

} // namespace impulselab
