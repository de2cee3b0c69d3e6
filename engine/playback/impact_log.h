#pragma once

#include "engine/dynamics/world_state.h"

#include <deque>

namespace impulselab {

/// Of the two bodies of an impact together, just before it and just after.
struct ImpactTotals {
    Vec2 momentumBefore;
    Vec2 momentumAfter;
    double kineticBefore = 0;
    double kineticAfter = 0;

    static ImpactTotals of(const Impact& impact, const WorldState& world);
};

struct LoggedImpact {
    std::int64_t step = 0; ///< The step that it happened in, from 1.
    Impact impact;
    ImpactTotals totals;
};

/// The largest that any body has had up to a time, to within a tenth. They set the scale of arrows.
struct Peaks {
    double time = 0;
    double speed = 0;
    double momentum = 0;
    double impulse = 0;
};

/// The impacts of a run so far, and its peaks.
class ImpactLog {
public:
    /// The most recent 50,000, oldest first.
    const std::deque<LoggedImpact>& impacts() const { return impacts_; }
    Peaks peaksUntil(double time) const;

    void addStep(const WorldState& after);
    void notePeaks(const WorldState& world);
    void dropAfter(const WorldState& world);

private:
    std::deque<LoggedImpact> impacts_;
    std::vector<Peaks> peaks_{Peaks{}};
};

} // namespace impulselab
