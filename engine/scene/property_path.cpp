#include "engine/scene/property_path.h"

#include "engine/scene/spelling.h"

#include <fmt/core.h>

namespace impulselab {
namespace {

template <class Owner>
void bindAll(std::vector<BoundProperty>& bound, Owner& owner,
             std::span<const Property<Owner>> table) {
    for (const Property<Owner>& property : table) {
        bound.push_back({property.info, [&] { return property.get(owner); },
                         [&](const PropertyValue& value) { property.set(owner, value); }});
    }
}

void bindComponents(std::vector<BoundProperty>& bound, const BoundProperty& vector) {
    for (const auto member : {&Vec2::x, &Vec2::y}) {
        bound.push_back({{member == &Vec2::x ? "x" : "y", ValueKind::Number, vector.info.unit,
                          vector.info.range},
                         [=] { return PropertyValue(std::get<Vec2>(vector.get()).*member); },
                         [=](const PropertyValue& value) {
                             Vec2 whole = std::get<Vec2>(vector.get());
                             whole.*member = std::get<double>(value);
                             vector.set(whole);
                         }});
    }
}

/// The number in a name such as joints[2], if the list is that long.
std::optional<std::size_t> indexIn(std::string_view owner, std::string_view list,
                                   std::size_t count) {
    for (std::size_t i = 0; owner.starts_with(list) && i < count; ++i) {
        if (owner == fmt::format("{}[{}]", list, i)) {
            return i;
        }
    }
    return std::nullopt;
}

/// The owner is a thing, or one of a thing's vectors.
std::vector<BoundProperty> propertiesOf(Scene& scene, std::string_view owner) {
    std::vector<BoundProperty> bound = propertiesOfThing(scene, owner);
    const std::size_t dot = owner.rfind('.');
    if (bound.empty() && dot != std::string_view::npos) {
        for (const BoundProperty& property : propertiesOfThing(scene, owner.substr(0, dot))) {
            if (property.info.kind == ValueKind::Vector &&
                equalIgnoringCase(property.info.name, owner.substr(dot + 1))) {
                bindComponents(bound, property);
            }
        }
    }
    return bound;
}

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    return text.substr(0, text.find_last_not_of(' ') + 1);
}

} // namespace

std::vector<BoundProperty> propertiesOfThing(Scene& scene, std::string_view owner) {
    std::vector<BoundProperty> bound;
    if (const auto body = std::ranges::find(scene.bodies, owner, &BodySpec::name);
        body != scene.bodies.end()) {
        bindAll(bound, body->shape, shapeProperties(body->shape.kind));
        bindAll(bound, *body, bodyProperties());
    } else if (equalIgnoringCase(owner, "world")) {
        bindAll(bound, scene.world, worldProperties());
    } else if (equalIgnoringCase(owner, "world.walls") && scene.world.walls) {
        bindAll(bound, *scene.world.walls, wallProperties());
    } else if (equalIgnoringCase(owner, "world.ray") && scene.world.ray) {
        bindAll(bound, *scene.world.ray, rayProperties());
    } else if (const auto joint = indexIn(owner, "joints", scene.joints.size())) {
        bindAll(bound, scene.joints[*joint], jointProperties(scene.joints[*joint].kind));
    } else if (const auto event = indexIn(owner, "events", scene.explosions.size())) {
        bindAll(bound, scene.explosions[*event], eventProperties());
        bindAll(bound, scene.explosions[*event], explosionProperties());
    } else if (const std::string name = unquoted(owner); name != owner) {
        return propertiesOfThing(scene, name);
    }
    return bound;
}

BoundProperty findProperty(Scene& scene, std::string_view path) {
    const std::size_t dot = path.rfind('.');
    if (dot == std::string_view::npos) {
        throw SceneError(inQuotes(path) +
                         " names no property; write it like world.dt or ball.mass");
    }
    const std::string_view owner = path.substr(0, dot);
    const std::string_view name = path.substr(dot + 1);
    std::vector<std::string> known;
    for (const BoundProperty& property : propertiesOf(scene, owner)) {
        if (equalIgnoringCase(property.info.name, name)) {
            return property;
        }
        known.emplace_back(property.info.name);
    }
    if (!known.empty()) {
        throw SceneError(fmt::format("{} has no property {}{}", inQuotes(owner), inQuotes(name),
                                     suggestion(name, known)));
    }
    known = bodyNames(scene);
    known.resize(scene.bodies.size());
    known.emplace_back("world");
    if (scene.world.walls) {
        known.emplace_back("world.walls");
    }
    throw SceneError(fmt::format("the scene has nothing to set named {}{}", inQuotes(owner),
                                 suggestion(owner, known)));
}

void assign(Scene& scene, std::string_view assignment) {
    const std::size_t equals = assignment.rfind('=');
    if (equals == std::string_view::npos) {
        throw SceneError(inQuotes(assignment) + " has no '='; write it like ball.mass=2");
    }
    const std::string_view path = trimmed(assignment.substr(0, equals));
    const BoundProperty property = findProperty(scene, path);
    try {
        property.set(property.info.parse(trimmed(assignment.substr(equals + 1))));
    } catch (const SceneError& problem) {
        throw SceneError(fmt::format("{}: {}", path, problem.what()));
    }
}

} // namespace impulselab
