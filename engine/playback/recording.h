#pragma once

#include "engine/playback/quantities.h"
#include "engine/playback/series.h"

#include <deque>
#include <map>

namespace impulselab {

struct LoggedImpact {
    std::int64_t step = 0; ///< The step that it happened in, from 1.
    Impact impact;
};

/// What a run has done so far, for the charts.
class Recording {
public:
    /// Follows the energies, and the motion of the first few moving bodies.
    Recording(const WorldState& start, const std::vector<std::string>& bodyNames);

    /// Follows one more body's motion from now on.
    void follow(BodyId body, const std::string& name);

    /// Null for a quantity that is not followed.
    const Series* series(const std::string& name) const;

    /// The most recent ones, oldest first.
    const std::deque<LoggedImpact>& impacts() const { return impacts_; }

    /// The highest speed that any body has had, which sets the scale of arrows.
    double topSpeed() const { return topSpeed_; }

    void sample(const WorldState& world);
    void logImpacts(const WorldState& afterStep);
    void dropAfter(const WorldState& world);

private:
    struct Track {
        Quantity quantity;
        Series series{};
    };

    void follow(const Quantity& quantity);

    std::map<std::string, Track> tracks_;
    std::deque<LoggedImpact> impacts_;
    double topSpeed_ = 0;
};

} // namespace impulselab
