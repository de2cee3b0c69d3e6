#include "engine/playback/recording.h"

namespace impulselab {

const Series* Recording::series(const std::string& name) const {
    const auto found = tracks_.find(name);
    return found == tracks_.end() ? nullptr : &found->second.series;
}

void Recording::sample(const WorldState& world) {
    for (auto& [name, track] : tracks_) {
        track.series.add({world.time, track.quantity.read({world})});
    }
}

void Recording::dropFrom(double time) {
    for (auto& [name, track] : tracks_) {
        track.series.dropFrom(time);
    }
}

} // namespace impulselab
