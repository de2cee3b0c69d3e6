#include "engine/scene/property_path.h"
#include "engine/scene/scene_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>
#include <span>

namespace impulselab {
namespace {

using nlohmann::json;
using Parts = std::vector<std::string>;

std::string written(const std::string& text) {
    return json(text).dump(-1, ' ', false, json::error_handler_t::replace);
}

std::string written(double number) {
    return number == 0 && std::signbit(number) ? "-0.0" : fmt::format("{}", number);
}

std::string written(bool flag) {
    return flag ? "true" : "false";
}

std::string written(Vec2 vector) {
    return '[' + written(vector.x) + ", " + written(vector.y) + ']';
}

std::string member(std::string_view key, const std::string& value) {
    return written(std::string(key)) + ": " + value;
}

std::string object(const Parts& members) {
    return fmt::format("{{{}}}", fmt::join(members, ", "));
}

std::string list(const Parts& items) {
    return fmt::format("[{}]", fmt::join(items, ", "));
}

/// One of the file's top-level values, with a line for each part.
std::string block(const Parts& parts, std::string_view brackets) {
    return parts.empty() ? std::string(brackets)
                         : fmt::format("{}\n    {}\n  {}", brackets.front(),
                                       fmt::join(parts, ",\n    "), brackets.back());
}

std::string written(const PropertyValue& value) {
    return std::visit([](const auto& held) { return written(held); }, value);
}

template <class Owner>
bool differs(const Owner& owner, const Property<Owner>& property) {
    static const Owner usual{};
    return property.isGiven ? property.isGiven(owner) : property.get(owner) != property.get(usual);
}

/// Leaves out what has its default value and is not required, and a group with only such values.
template <class Owner>
Parts with(Parts members, const Owner& owner, std::span<const Property<Owner>> table) {
    Parts group;
    bool groupDiffers = false;
    for (std::size_t i = 0; i < table.size(); ++i) {
        const Property<Owner>& property = table[i];
        const std::string_view name = property.info.group();
        if (property.isRequired || differs(owner, property)) {
            (name.empty() ? members : group)
                .push_back(member(property.info.key(), written(property.get(owner))));
            groupDiffers = groupDiffers || (!name.empty() && differs(owner, property));
        }
        if (i + 1 == table.size() || table[i + 1].info.group() != name) {
            if (std::exchange(groupDiffers, false)) {
                members.push_back(member(name, object(group)));
            }
            group.clear();
        }
    }
    return members;
}

int versionOfStart(const Scene& scene) {
    int version = scene.changes.empty() && scene.measurements.empty() ? 1 : 2;
    const auto consider = [&](const auto& owner, auto table, bool isNewKind) {
        version = std::max(version, isNewKind ? 2 : 1);
        for (const auto& property : table) {
            version =
                property.version > version && differs(owner, property) ? property.version : version;
        }
    };
    consider(scene.world, worldProperties(), false);
    version = scene.world.broadPhase > BroadPhase::BruteForce ? 3 : version;
    for (const BodySpec& body : scene.bodies) {
        consider(body, bodyProperties(),
                 body.type == BodyType::Kinematic || body.shape.kind > ShapeKind::Polygon);
    }
    for (const JointSpec& joint : scene.joints) {
        consider(joint, jointProperties(joint.kind), joint.kind > JointKind::Hinge);
    }
    for (const Measurement& measurement : scene.measurements) {
        const bool hasWords = !measurement.finding.empty() || !measurement.doubt.empty();
        version = std::max(version, measurement.mass || hasWords ? 3 : 1);
    }
    return version;
}

/// The oldest version that holds it, so that older copies of the program open it.
int versionFor(const Scene& scene) {
    if (scene.changes.empty()) {
        return versionOfStart(scene);
    }
    Scene changed = scene;
    for (const ChangeSpec& change : scene.changes) {
        for (const auto& [path, value] : change.values) {
            findProperty(changed, path).set(value);
        }
    }
    return std::max(versionOfStart(scene), versionOfStart(changed));
}

Parts worldMembers(const Settings& world) {
    Parts members = with({}, world, worldProperties());
    if (world.walls) {
        members.push_back(member("walls", object(with({}, *world.walls, wallProperties()))));
    }
    if (world.ray) {
        members.push_back(member("ray", object(with({}, *world.ray, rayProperties()))));
    }
    return members;
}

std::string written(const BodySpec& body) {
    const ShapeKind kind = body.shape.kind;
    Parts shape = with({member("type", written(shapeWords[static_cast<std::size_t>(kind)]))},
                       body.shape, shapeProperties(kind));
    if (body.shape.hasVertices()) {
        Parts vertices;
        for (const Vec2 vertex : body.shape.vertices) {
            vertices.push_back(written(vertex));
        }
        shape.push_back(member("vertices", list(vertices)));
    }
    return object(with({member("name", written(body.name)), member("shape", object(shape))}, body,
                       bodyProperties()));
}

std::string written(const JointSpec& joint) {
    Parts members{member("type", written(jointWords[static_cast<std::size_t>(joint.kind)])),
                  member("a", written(joint.a))};
    if (!joint.b.empty()) {
        members.push_back(member("b", written(joint.b)));
    }
    return object(with(members, joint, jointProperties(joint.kind)));
}

std::string written(const Explosion& explosion) {
    Parts members = with({}, explosion, eventProperties());
    members.push_back(member("explosion", object(with({}, explosion, explosionProperties()))));
    return object(members);
}

std::string written(const ChangeSpec& change) {
    Parts values;
    for (const auto& [path, value] : change.values) {
        values.push_back(member(path, written(value)));
    }
    Parts members = with({}, change, changeProperties());
    members.push_back(member("set", object(values)));
    return object(members);
}

std::string written(const Measurement& measurement) {
    Parts members{member("name", written(measurement.name)),
                  member("quantity", written(measurement.quantity))};
    if (measurement.mass) {
        members.push_back(member("mass", written(*measurement.mass)));
    }
    for (const auto& [key, text] :
         {std::pair("finding", &measurement.finding), {"doubt", &measurement.doubt}}) {
        if (!text->empty()) {
            members.push_back(member(key, written(*text)));
        }
    }
    Parts peaks;
    for (const MeasuredPeak& peak : measurement.peaks) {
        Parts parts{member("height", written(peak.height)),
                    member("uncertainty", written(peak.uncertainty))};
        if (peak.top) {
            parts.push_back(member("top", written(*peak.top)));
        }
        peaks.push_back(object(parts));
    }
    Parts readings;
    for (const Vec2 reading : measurement.readings.points()) {
        readings.push_back(written(reading));
    }
    for (const auto& [key, items] : {std::pair("peaks", &peaks), {"readings", &readings}}) {
        if (!items->empty()) {
            members.push_back(member(key, list(*items)));
        }
    }
    return object(members);
}

std::string eventLines(const Scene& scene) {
    Parts parts;
    for (const auto [isChange, index] : eventsOf(scene)) {
        parts.push_back(isChange ? written(scene.changes[index])
                                 : written(scene.explosions[index]));
    }
    return block(parts, "[]");
}

template <class Item>
std::string lines(const std::vector<Item>& items) {
    Parts parts;
    parts.reserve(items.size());
    for (const Item& item : items) {
        parts.push_back(written(item));
    }
    return block(parts, "[]");
}

Parts partsOf(const json& container);

std::string oneLine(const json& value) {
    if (!value.is_structured()) {
        return value.dump();
    }
    return value.is_array() ? list(partsOf(value)) : object(partsOf(value));
}

Parts partsOf(const json& container) {
    Parts parts;
    for (const auto& item : container.items()) {
        parts.push_back(container.is_array() ? oneLine(item.value())
                                             : member(item.key(), oneLine(item.value())));
    }
    return parts;
}

} // namespace

std::string writeScene(const Scene& scene) {
    Parts members{fmt::format(R"("format": "impulselab-scene", "version": {})", versionFor(scene))};
    const auto add = [&](bool isWanted, std::string_view key, const std::string& value) {
        if (isWanted) {
            members.push_back(member(key, value));
        }
    };
    add(!scene.title.empty(), "title", written(scene.title));
    add(!scene.description.empty(), "description", written(scene.description));
    add(scene.world != Settings{}, "world", object(worldMembers(scene.world)));
    add(true, "bodies", lines(scene.bodies));
    add(!scene.joints.empty(), "joints", lines(scene.joints));
    add(!eventsOf(scene).empty(), "events", eventLines(scene));
    add(!scene.measurements.empty(), "measurements", lines(scene.measurements));
    if (!scene.presentation.empty()) {
        const json presentation = json::parse(scene.presentation, nullptr, false);
        if (presentation.is_discarded()) {
            throw SceneError("presentation: this is not valid JSON");
        }
        add(true, "presentation",
            presentation.is_object() ? block(partsOf(presentation), "{}") : oneLine(presentation));
    }
    return fmt::format("{{\n  {}\n}}\n", fmt::join(members, ",\n  "));
}

} // namespace impulselab
