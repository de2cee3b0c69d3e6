#include "engine/scene/properties.h"

#include "engine/scene/limits.h"

namespace impulselab {
namespace {

constexpr Range anywhere{-limits::coordinate, limits::coordinate};
constexpr Range size{0, limits::coordinate, true};
constexpr Range share{0, 1};
constexpr Range grip{0, 1000};
constexpr double huge = 1e15;

template <class Owner, class Value>
Property<Owner> plain(const PropertyInfo& info, Value Owner::* member) {
    return {info, [member](const Owner& owner) { return PropertyValue(owner.*member); },
            [member](Owner& owner, const PropertyValue& value) {
                owner.*member = std::get<Value>(value);
            }};
}

template <class Owner, class Value>
Property<Owner> unlessGiven(const PropertyInfo& info, std::optional<Value> Owner::* member) {
    return {
        info,
        [member](const Owner& owner) { return PropertyValue((owner.*member).value_or(Value{})); },
        [member](Owner& owner, const PropertyValue& value) {
            owner.*member = std::get<Value>(value);
        },
        [member](const Owner& owner) { return (owner.*member).has_value(); }};
}

template <class Owner>
Property<Owner> number(std::string_view name, double Owner::* member, std::string_view unit,
                       Range range) {
    return plain({name, ValueKind::Number, unit, range}, member);
}

template <class Owner>
Property<Owner> vector(std::string_view name, Vec2 Owner::* member, std::string_view unit) {
    return plain({name, ValueKind::Vector, unit, anywhere}, member);
}

Property<Settings> flag(std::string_view name, bool Settings::* member) {
    return plain({name, ValueKind::Flag}, member);
}

Property<Settings> whole(std::string_view name, int Settings::* member, Range range) {
    return {{name, ValueKind::Whole, "", range},
            [member](const Settings& owner) {
                return PropertyValue(static_cast<double>(owner.*member));
            },
            [member](Settings& owner, const PropertyValue& value) {
                owner.*member = static_cast<int>(std::get<double>(value));
            }};
}

/// The words are in the order of the enumeration.
template <class Owner, class Enum>
Property<Owner> choice(std::string_view name, Enum Owner::* member,
                       const std::vector<std::string>& words) {
    return {{name, ValueKind::Choice, "", {}, words},
            [member, words](const Owner& owner) {
                return PropertyValue(words[static_cast<std::size_t>(owner.*member)]);
            },
            [member, words](Owner& owner, const PropertyValue& value) {
                owner.*member = static_cast<Enum>(
                    std::ranges::find(words, std::get<std::string>(value)) - words.begin());
            }};
}

Property<Walls> corner(std::string_view name, Vec2 Aabb::* member) {
    return {{name, ValueKind::Vector, "m", anywhere},
            [member](const Walls& walls) { return PropertyValue(walls.inside.*member); },
            [member](Walls& walls, const PropertyValue& value) {
                walls.inside.*member = std::get<Vec2>(value);
            }};
}

Property<JointSpec> anchor(std::string_view name, std::optional<Vec2> JointSpec::* member) {
    return unlessGiven({name, ValueKind::Vector, "m", anywhere}, member);
}

} // namespace

std::span<const Property<Settings>> worldProperties() {
    static const std::vector table{
        vector("gravity", &Settings::gravity, "m/s²"),
        number("dt", &Settings::dt, "s", {1e-5, 1}),
        choice("integrator", &Settings::integrator,
               {"verlet", "semiImplicitEuler", "explicitEuler"}),
        choice("broadPhase", &Settings::broadPhase, {"quadtree", "bruteForce"}),
        flag("continuous", &Settings::continuous),
        whole("quadtreeCapacity", &Settings::quadtreeCapacity, {1, limits::bodies}),
        whole("quadtreeDepth", &Settings::quadtreeDepth, {0, 24}),
        whole("iterations", &Settings::iterations, {0, 10'000}),
        flag("warmStarting", &Settings::warmStarting),
        flag("positionCorrection", &Settings::positionCorrection),
        flag("sleeping", &Settings::sleeping),
    };
    return table;
}

std::span<const Property<Walls>> wallProperties() {
    static const std::vector table{
        corner("min", &Aabb::min),
        corner("max", &Aabb::max),
        number("restitution", &Walls::restitution, "", share),
        number("friction", &Walls::friction, "", grip),
        number("floorKeeps", &Walls::floorKeeps, "", share),
    };
    return table;
}

std::span<const Property<Beam>> rayProperties() {
    static const std::vector table{
        vector("from", &Beam::from, "m"),
        vector("to", &Beam::to, "m"),
        choice("hits", &Beam::hits, {"nearest", "all"}),
    };
    return table;
}

std::span<const Property<BodySpec>> bodyProperties() {
    static const std::vector table{
        choice("type", &BodySpec::type, {"dynamic", "static"}),
        vector("position", &BodySpec::position, "m"),
        number("angleDegrees", &BodySpec::angleDegrees, "°", anywhere),
        vector("velocity", &BodySpec::velocity, "m/s"),
        number("angularVelocity", &BodySpec::angularVelocity, "rad/s", anywhere),
        number("mass", &BodySpec::mass, "kg", {0, huge, true}),
        number("restitution", &BodySpec::restitution, "", share),
        number("friction", &BodySpec::friction, "", grip),
        number("drag", &BodySpec::drag, "/s", {0, 1e6}),
        plain({"color", ValueKind::Colour}, &BodySpec::color),
    };
    return table;
}

std::span<const Property<ShapeSpec>> shapeProperties(ShapeKind kind) {
    static const std::array<std::vector<Property<ShapeSpec>>, 4> byKind{{
        {},
        {number("radius", &ShapeSpec::radius, "m", size)},
        {number("width", &ShapeSpec::width, "m", size),
         number("height", &ShapeSpec::height, "m", size)},
        {},
    }};
    return byKind[static_cast<std::size_t>(kind)];
}

std::span<const Property<JointSpec>> jointProperties(JointKind kind) {
    static const std::array<std::vector<Property<JointSpec>>, 3> byKind{{
        {anchor("anchorA", &JointSpec::anchorA), anchor("anchorB", &JointSpec::anchorB)},
        {anchor("anchorA", &JointSpec::anchorA), anchor("anchorB", &JointSpec::anchorB),
         number("stiffness", &JointSpec::stiffness, "N/m", {0, huge, true}),
         number("damping", &JointSpec::damping, "N·s/m", {0, huge}),
         unlessGiven({"length", ValueKind::Number, "m", {0, limits::coordinate}},
                     &JointSpec::length)},
        {anchor("at", &JointSpec::anchorA)},
    }};
    return byKind[static_cast<std::size_t>(kind)];
}

std::span<const Property<Explosion>> explosionProperties() {
    static const std::vector table{
        vector("position", &Explosion::position, "m"),
        number("radius", &Explosion::radius, "m", size),
        number("impulse", &Explosion::impulse, "N·s", {0, huge}),
    };
    return table;
}

std::span<const Property<Explosion>> eventProperties() {
    static const std::vector table{number("time", &Explosion::time, "s", {0, 1e9})};
    return table;
}

} // namespace impulselab
