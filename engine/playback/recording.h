#pragma once

#include "engine/playback/quantities.h"
#include "engine/playback/series.h"

#include <deque>
#include <map>
#include <set>

namespace impulselab {

struct LoggedImpact {
    std::int64_t step = 0; ///< The step that it happened in, from 1.
    Impact impact;
};

/// The largest that any body has had up to a time, to within a tenth. They set the scale of arrows.
struct Peaks {
    double time = 0;
    double speed = 0;
    double momentum = 0;
    double impulse = 0;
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

    /// Where each followed body went in a span of time.
    std::vector<std::vector<Vec2>> paths(double from, double to) const;

    Peaks peaksUntil(double time) const;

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
    std::set<std::string> followedBodies_;
    std::deque<LoggedImpact> impacts_;
    std::vector<Peaks> peaks_{Peaks{}};
};

} // namespace impulselab
