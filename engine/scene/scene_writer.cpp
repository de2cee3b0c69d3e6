#include "engine/scene/properties.h"
#include "engine/scene/scene_file.h"

#include <fmt/format.h>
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
    return fmt::format("[{}, {}]", written(vector.x), written(vector.y));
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

/// Leaves out what has its default value, except for the first `required` properties.
template <class Owner>
Parts with(Parts members, const Owner& owner, std::span<const Property<Owner>> table,
           std::size_t required = 0) {
    for (std::size_t i = 0; i < table.size(); ++i) {
        const Property<Owner>& property = table[i];
        const PropertyValue value = property.get(owner);
        if (property.isGiven ? property.isGiven(owner)
                             : i < required || value != property.get({})) {
            members.push_back(
                member(property.info.name,
                       std::visit([](const auto& held) { return written(held); }, value)));
        }
    }
    return members;
}

Parts worldMembers(const Settings& world) {
    Parts members = with({}, world, worldProperties());
    if (world.walls) {
        members.push_back(member("walls", object(with({}, *world.walls, wallProperties(), 2))));
    }
    if (world.ray) {
        members.push_back(member("ray", object(with({}, *world.ray, rayProperties(), 2))));
    }
    return members;
}

std::string written(const BodySpec& body) {
    const ShapeKind kind = body.shape.kind;
    Parts shape = with({member("type", written(shapeWords[static_cast<std::size_t>(kind)]))},
                       body.shape, shapeProperties(kind), 2);
    if (kind == ShapeKind::Polygon) {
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
    Parts members = with({}, explosion, eventProperties(), 1);
    members.push_back(member("explosion", object(with({}, explosion, explosionProperties(), 3))));
    return object(members);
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
    // The oldest version that holds it, so that older copies of the program open it.
    const int version = scene.world.sleeping ? 2 : 1;
    Parts members{fmt::format(R"("format": "impulselab-scene", "version": {})", version)};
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
    add(!scene.explosions.empty(), "events", lines(scene.explosions));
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
