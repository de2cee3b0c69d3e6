#include "engine/scene/scene_file.h"

#include "engine/scene/limits.h"
#include "engine/scene/object_reader.h"
#include "engine/scene/text_encoding.h"
#include "engine/scene/tolerant_json.h"

#include <fmt/core.h>

#include <fstream>
#include <set>

namespace impulselab {
namespace {

using nlohmann::json;

template <class Owner>
std::vector<std::string_view> namesOf(std::span<const Property<Owner>> table) {
    std::vector<std::string_view> names;
    for (const Property<Owner>& property : table) {
        names.push_back(property.info.name);
    }
    return names;
}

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
        walls->finish({"min", "max"});
    }
    if (std::optional<ObjectReader> ray = world.object("ray")) {
        ray->readInto(settings.ray.emplace(), rayProperties());
        ray->finish({"from", "to"});
    }
    world.finish();
    return settings;
}

ShapeSpec readShape(ObjectReader shape) {
    ShapeSpec spec{static_cast<ShapeKind>(shape.type(shapeWords))};
    shape.readInto(spec, shapeProperties(spec.kind));
    if (spec.kind != ShapeKind::Polygon) {
        shape.finish(namesOf(shapeProperties(spec.kind)));
        return spec;
    }
    const PropertyInfo vertex{
        "", ValueKind::Vector, "m", {-limits::coordinate, limits::coordinate}};
    shape.each("vertices", limits::vertices, [&](const json& item, const std::string& path) {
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
    joint.finish({"a", spec.kind == JointKind::Spring ? "stiffness" : "a"});
    return spec;
}

Explosion readEvent(ObjectReader event) {
    Explosion explosion;
    event.readInto(explosion, eventProperties());
    if (std::optional<ObjectReader> blast = event.object("explosion")) {
        blast->readInto(explosion, explosionProperties());
        blast->finish(namesOf(explosionProperties()));
    }
    event.finish({"time", "explosion"});
    return explosion;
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
    file.each("joints", limits::fileBytes, [&](const json& item, const std::string& path) {
        scene.joints.push_back(readJoint({item, path}));
    });
    file.each("events", limits::fileBytes, [&](const json& item, const std::string& path) {
        scene.explosions.push_back(readEvent({item, path}));
    });
    if (const json* presentation = file.take("presentation")) {
        scene.presentation = presentation->dump();
    }
    file.finish({"bodies"});
    nameTheNameless(scene.bodies);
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
    std::error_code ignored;
    if (std::filesystem::is_directory(file, ignored)) {
        throw SceneError(file.string() + ": this is a folder; name a scene file in it");
    }
    std::ifstream stream(file, std::ios::binary);
    if (!stream) {
        throw SceneError(fmt::format("{}: cannot open the file: {}", file.string(),
                                     std::generic_category().message(errno)));
    }
    // Reading stops just past the limit, however large the file is.
    std::string bytes;
    std::array<char, 65'536> block{};
    while (stream && bytes.size() <= limits::fileBytes) {
        stream.read(block.data(), block.size());
        bytes.append(block.data(), stream.gcount());
    }
    return parseScene(bytes, file.string());
}

} // namespace impulselab
