#pragma once

#include "engine/scene/scene.h"

#include <random>

/// Building blocks for the tests' scenes. Bodies have no friction unless a test gives them some.
namespace impulselab::test {

inline constexpr double g = 9.81;

class Dice {
public:
    explicit Dice(unsigned seed) : engine_(seed) {}

    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(engine_()) / 4294967296.0;
    }
    Vec2 within(double half) { return {between(-half, half), between(-half, half)}; }

    /// A circle, a box or a regular polygon that fits in a circle of the given radius.
    ShapeSpec shape(double radius);

private:
    std::mt19937 engine_;
};

ShapeSpec point();
ShapeSpec circle(double radius);
ShapeSpec box(double width, double height);
ShapeSpec regular(int sides, double radius);

BodySpec moving(const ShapeSpec& shape, Vec2 position, Vec2 velocity = {}, double restitution = 0,
                double friction = 0, double mass = 1);
BodySpec fixed(const ShapeSpec& shape, Vec2 position, double friction = 0);

/// Its top is y = 0.
BodySpec ground(double friction = 0, double scale = 1);

/// The bodies are named b0, b1 and so on.
Scene sceneOf(std::vector<BodySpec> bodies, Vec2 gravity = {0, -g});

/// Mixed shapes on a grid inside walls, with random velocities.
Scene crowd(unsigned seed, int side, double restitution, double friction, Vec2 gravity = {0, -g});

/// A scene in which every kind of event happens within two seconds.
Scene everything();

void runFor(World& world, double seconds);
World after(double seconds, const Scene& scene);

/// Kinetic and potential energy with the ledger's entries, which should never change.
double booksOf(const WorldState& world);

/// Bit for bit: poses, velocities, the ledger and the clock.
bool identical(const WorldState& a, const WorldState& b);

class EventLog : public Observer {
public:
    std::vector<Event> events;
    std::vector<std::source_location> places;

    void onEvent(const Event& event, const std::source_location& where) override {
        events.push_back(event);
        places.push_back(where);
    }

    template <class Kind>
    std::vector<Kind> all() const {
        std::vector<Kind> found;
        for (const Event& event : events) {
            if (const auto* match = std::get_if<Kind>(&event)) {
                found.push_back(*match);
            }
        }
        return found;
    }
};

} // namespace impulselab::test
