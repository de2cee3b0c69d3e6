#pragma once

#include "engine/dynamics/state/world_state.h"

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

/// What became of one moving body after an impact.
struct Rebound {
    int number = 0;   ///< Of the body's bounce, from 1; 0 for a body that impacts do not move.
    double level = 0; ///< Its height at the impact, measured against gravity.
    std::optional<double> peak{}; ///< How far it then rose, once it has.
    std::int64_t peakStep = 0;
};

/// Of length 1, against gravity; 0 where there is none.
Vec2 upwardsIn(const WorldState& world);

struct LoggedImpact {
    std::int64_t step = 0; ///< The step that it happened in, from 1.
    Impact impact;
    ImpactTotals totals;
    std::array<Rebound, 2> rebounds{}; ///< Of a and of b.

    /// Null if the impact did not move that body.
    const Rebound* reboundOf(BodyId body) const {
        const Rebound& rebound = rebounds[body == impact.pair.a ? 0 : 1];
        return impact.pair.has(body) && rebound.number > 0 ? &rebound : nullptr;
    }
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
    /// The body's latest; null if there is none, or the log has let it go.
    LoggedImpact* lastImpactOf(BodyId body);
    void addRebound(LoggedImpact& logged, int side, const WorldState& after);
    void findPeaks(const WorldState& after);

    std::deque<LoggedImpact> impacts_;
    std::size_t forgotten_ = 0;            ///< How many came before those.
    std::vector<std::size_t> lastImpacts_; ///< For each body, counted from 1 over the whole run.
    std::int64_t lastStep_ = 0;
    std::vector<Peaks> peaks_{Peaks{}};
};

} // namespace impulselab
