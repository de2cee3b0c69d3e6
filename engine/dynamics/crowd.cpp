#include "engine/dynamics/crowd.h"

#include <cmath>

namespace impulselab::crowd {

std::optional<Tolerance> toleranceOf(const std::vector<Contact>& contacts) {
    if (contacts.size() < leastContacts) {
        return std::nullopt;
    }
    return std::ranges::min_element(contacts, {},
                                    [](const Contact& contact) { return contact.tolerance.touch; })
        ->tolerance;
}

void lightenUpperLayers(const WorldState& world, Movers& movers) {
    constexpr double halvingsALayer = 0.7;
    constexpr double mostHalvings = 100; // Squared, a mass must still fit in a double.
    const Vec2 up = -normalized(world.settings.gravity, {});
    double sizes = 0;
    double heights = 0;
    int count = 0;
    for (const Body& body : world.bodies) {
        if (!body.isStatic()) {
            sizes += 2 * body.shape.innerRadius();
            heights += dot(up, body.pose.position);
            ++count;
        }
    }
    for (BodyId id = 0; id < world.bodyCount() && sizes > 0; ++id) {
        const double layer =
            (dot(up, world.poseOf(id).position) - heights / count) / (sizes / count);
        const double lightness =
            std::exp2(std::clamp(halvingsALayer * layer, -mostHalvings, mostHalvings));
        movers[id].inverseMass *= lightness;
        movers[id].inverseInertia *= lightness;
    }
}

} // namespace impulselab::crowd
