#pragma once

#include "gui/session/scene_film.h"
#include "lessons/model/lesson.h"

#include <algorithm>
#include <optional>

namespace impulselab {

/// Some bodies, or else one joint, or else one explosion or timed change.
struct Selection {
    std::vector<BodyId> bodies{}; ///< The last is the one that the charts follow.
    std::optional<std::size_t> joint{};
    std::optional<std::size_t> explosion{};
    std::optional<std::size_t> change{};

    bool has(BodyId body) const { return std::ranges::count(bodies, body) > 0; }
    BodyId lead() const { return bodies.empty() ? noBody : bodies.back(); }

    friend bool operator==(const Selection&, const Selection&) = default;
};

/// All that undo brings back. Its changes keep joints, timed changes and sliders true to the bodies
/// they name.
struct Draft {
    Scene scene{};
    std::vector<Slider> sliders{};
    Selection selection{};
    std::string end{}; ///< See Presentation::end.

    /// It is kept out of the scene, because its path there depends on where the scene is saved.
    std::shared_ptr<const SceneFilm> film{};

    /// Such as "ball", "joints[0]" or "world": the first part of the selection's property paths.
    std::string pathOfSelection() const;

    Setup setup() const;

    /// Gravity and a floor.
    static Scene newScene();

    /// Adds and selects the part's bodies, with its joints. A name that is taken gets a number.
    void insert(Scene part);

    /// The selected bodies, and the joints that hold only them and the world.
    Scene selectedPart() const;
    void removeSelected();
    void rename(BodyId body, const std::string& name);

    /// Turns the selected bodies by `by.angle` about the pivot, and then shifts them.
    void moveSelected(const Pose& by, Vec2 pivot = {});

    /// Anchors are in world coordinates, so they must follow a body that has moved since `before`.
    void carryAnchors(const Scene& before);

    /// Sets a slider's properties in the starting state.
    void slide(const Slider& slider, double value);

    // These drop what names something that the scene no longer has.
    void dropLostChanges();
    void dropLostSliders(); ///< And the end.

    /// Deselects what the scene no longer has.
    void dropLostSelection();
};

/// What a new motor starts with.
inline constexpr Motor usualMotor{3, 20};

/// Moves every body and anchor.
void shift(Scene& part, Vec2 offset);

/// Without the rounding noise that would show in the inspector and in files.
double tidy(double value);
Vec2 tidy(Vec2 value);

} // namespace impulselab
