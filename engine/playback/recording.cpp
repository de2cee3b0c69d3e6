#include "engine/playback/recording.h"

namespace impulselab {
namespace {

constexpr int bodiesFollowedFromStart = 32;
constexpr std::size_t mostImpacts = 50'000;

} // namespace

Recording::Recording(const WorldState& start, const std::vector<std::string>& bodyNames) {
    for (const char* name : {"kinetic", "potential", "energy"}) {
        follow(findQuantity(name, bodyNames));
    }
    int followed = 0;
    for (BodyId id = 0; id < start.bodyCount() && followed < bodiesFollowedFromStart; ++id) {
        if (!start.bodies[id].isStatic()) {
            follow(id, bodyNames[id]);
            ++followed;
        }
    }
    sample(start);
}

void Recording::follow(BodyId body, const std::string& name) {
    for (const BodyQuantity& entry : bodyColumns()) {
        follow(quantityOf(entry, body, name));
    }
}

void Recording::follow(const Quantity& quantity) {
    tracks_.try_emplace(quantity.name, Track{quantity});
}

const Series* Recording::series(const std::string& name) const {
    const auto found = tracks_.find(name);
    return found == tracks_.end() ? nullptr : &found->second.series;
}

void Recording::sample(const WorldState& world) {
    for (auto& [name, track] : tracks_) {
        track.series.add({world.time, track.quantity.read({world})});
    }
    for (const Body& body : world.bodies) {
        topSpeed_ = std::max(topSpeed_, length(body.velocity.linear));
    }
}

void Recording::logImpacts(const WorldState& afterStep) {
    for (const Impact& impact : afterStep.impacts) {
        impacts_.push_back({afterStep.steps, impact});
        if (impacts_.size() > mostImpacts) {
            impacts_.pop_front();
        }
    }
}

void Recording::dropAfter(const WorldState& world) {
    for (auto& [name, track] : tracks_) {
        track.series.dropAfter(world.time);
    }
    while (!impacts_.empty() && impacts_.back().step > world.steps) {
        impacts_.pop_back();
    }
}

} // namespace impulselab
