#pragma once

#include "engine/dynamics/world.h"

#include <numbers>
#include <stdexcept>
#include <string>

namespace impulselab {

/// Something wrong with a scene. The message names the place, the cause and the mend.
class SceneError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct ShapeSpec {
    ShapeKind kind = ShapeKind::Circle;
    double radius = 0.5;
    double width = 1;
    double height = 1;
    std::vector<Vec2> vertices{};

    Shape make() const;

    friend bool operator==(const ShapeSpec&, const ShapeSpec&) = default;
};

struct BodySpec {
    std::string name{};
    ShapeSpec shape{};
    Vec2 position{}; ///< Of the shape's own origin, which for a polygon need not be its centre of
                     ///< mass.
    double angleDegrees = 0;
    Vec2 velocity{};
    double angularVelocity = 0;
    BodyType type = BodyType::Dynamic;
    double mass = 1;
    double restitution = 0;
    double friction = 0.3;
    double drag = 0;
    std::string color{}; ///< Empty leaves it to the palette.

    Body make() const;

    /// Of the shape's own origin.
    Pose pose() const { return {position, angleDegrees * std::numbers::pi / 180}; }

    friend bool operator==(const BodySpec&, const BodySpec&) = default;
};

struct JointSpec {
    JointKind kind = JointKind::Rod;
    std::string a{};
    std::string b{}; ///< Empty for the world.

    /// In world coordinates at the start; by default the centres of mass. A hinge has only anchorA.
    std::optional<Vec2> anchorA{};
    std::optional<Vec2> anchorB{};
    double stiffness = 0;
    double damping = 0;
    std::optional<double> length{}; ///< A spring's at rest; by default its starting length.

    friend bool operator==(const JointSpec&, const JointSpec&) = default;
};

/// A starting state, as a person describes it.
struct Scene {
    std::string title{};
    std::string description{};
    Settings world{};
    std::vector<BodySpec> bodies{};
    std::vector<JointSpec> joints{};
    std::vector<Explosion> explosions{};
    std::string presentation{}; ///< JSON that only the window reads.

    friend bool operator==(const Scene&, const Scene&) = default;
};

inline constexpr std::array<std::string_view, wallCount> wallNames{"wall-left", "wall-right",
                                                                   "wall-top", "wall-bottom"};

/// The name of each body of the scene's world, walls included, by its id.
std::vector<std::string> bodyNames(const Scene& scene);

/// Throws SceneError if the parts do not fit together, such as a joint that names no body.
World makeWorld(const Scene& scene);

/// The scene that starts where a run of `start` has got to. Every anchor and length is spelt out.
Scene sceneAt(const Scene& start, const WorldState& world);

} // namespace impulselab
