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
    followedBodies_.insert(name);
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

std::vector<std::vector<Vec2>> Recording::paths(double from, double to) const {
    std::vector<std::vector<Vec2>> paths;
    for (const std::string& name : followedBodies_) {
        // Thinning may have kept different moments of x and of y; a path needs both.
        const std::span<const Sample> ys = series(name + ".y")->between(from, to);
        std::vector<Vec2>& path = paths.emplace_back();
        for (const Sample& x : series(name + ".x")->between(from, to)) {
            const auto y = std::ranges::lower_bound(ys, x.time, {}, &Sample::time);
            if (y != ys.end() && y->time == x.time && x.time <= to) {
                path.push_back({x.value, y->value});
            }
        }
    }
    return paths;
}

void Recording::sample(const WorldState& world) {
    for (auto& [name, track] : tracks_) {
        track.series.add({world.time, track.quantity.read({world})});
    }
    Peaks peaks = peaksUntil(world.time);
    bool grew = false;
    const auto raise = [&grew](double& peak, double value) {
        if (value > 1.1 * peak) {
            peak = value;
            grew = true;
        }
    };
    for (const Body& body : world.bodies) {
        raise(peaks.speed, length(body.velocity.linear));
        raise(peaks.momentum, length(body.momentum()));
    }
    for (const Impact& impact : world.impacts) {
        raise(peaks.impulse, impact.impulse);
    }
    if (grew) {
        peaks.time = world.time;
        peaks_.push_back(peaks);
    }
}

Peaks Recording::peaksUntil(double time) const {
    return *std::prev(std::ranges::upper_bound(peaks_, time, {}, &Peaks::time));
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
        track.series.dropFrom(world.time);
    }
    std::erase_if(peaks_, [&](const Peaks& peaks) { return peaks.time > world.time; });
    while (!impacts_.empty() && impacts_.back().step > world.steps) {
        impacts_.pop_back();
    }
    sample(world);
}

} // namespace impulselab
