#pragma once

#include "engine/dynamics/world_state.h"

#include <functional>
#include <memory>

namespace impulselab {

struct Workspace;

/// Who wants to hear about a step. None changes its result.
struct StepListeners {
    Observer* observer = nullptr;

    /// Called just before and just after each instant at which velocities jump.
    std::function<void(const WorldState&)> atImpact{};

    /// Called eight times in each pass. Unlike an observer, it does not slow the phases.
    std::function<void()> afterPhase{};
};

/// The engine. It is a value: a copy is a snapshot that goes on bit for bit like the original.
class World {
public:
    /// If the settings have walls, they are added after `bodies`, as four static bodies.
    explicit World(const Settings& settings = {}, std::vector<Body> bodies = {},
                   std::vector<Joint> joints = {});

    const WorldState& state() const { return state_; }
    const Body& body(BodyId id) const { return state_.bodies.at(id); }

    /// Advances by dt. Throws std::runtime_error if a value stops being finite, or there are too
    /// many candidate pairs; the world is then part-way through the step, and of no further use.
    void step(const StepListeners& listeners = {});

    /// Sets off an explosion at its time, or in the next step if that has passed.
    void addExplosion(const Explosion& explosion);

    // Changes from outside. The energy that each adds or takes is booked as work put in.

    /// Applies an impulse at a point given in world coordinates.
    void push(BodyId id, Vec2 point, Vec2 impulse);

    /// A hand that holds a body: sets it moving towards `target` for the next step.
    void pull(BodyId id, Vec2 target);

    void replaceBody(BodyId id, const Body& body);
    void replaceSettings(const Settings& settings);

private:
    /// Memory that the phases reuse. It carries nothing from step to step, so a copy starts
    /// without.
    class Scratch {
    public:
        Scratch();
        Scratch(const Scratch& other);
        Scratch(Scratch&& other) noexcept;
        Scratch& operator=(const Scratch& other);
        Scratch& operator=(Scratch&& other) noexcept;
        ~Scratch();

        Workspace& get();

    private:
        std::unique_ptr<Workspace> workspace_;
    };

    void finishStep();

    WorldState state_;
    Scratch scratch_;

    /// The clock counts whole steps since dt was last set, so that rounding does not add up.
    double clockStart_ = 0;
    std::int64_t clockSteps_ = 0;
};

} // namespace impulselab
