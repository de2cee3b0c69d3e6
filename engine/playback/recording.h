#pragma once

#include "engine/playback/quantities.h"
#include "engine/playback/series.h"

#include <map>

namespace impulselab {

/// Some quantities over time, by their names.
class Recording {
public:
    /// From the next sample on. A name that is followed already stays as it is.
    void follow(const Quantity& quantity) { tracks_.try_emplace(quantity.name, Track{quantity}); }

    /// Takes over the other's quantities, with their samples.
    void adopt(Recording& other) { tracks_.merge(other.tracks_); }

    /// Null for a quantity that is not followed.
    const Series* series(const std::string& name) const;

    bool isEmpty() const { return tracks_.empty(); }
    void sample(const WorldState& world);
    void dropFrom(double time);

private:
    struct Track {
        Quantity quantity;
        Series series{};
    };

    std::map<std::string, Track> tracks_;
};

} // namespace impulselab
