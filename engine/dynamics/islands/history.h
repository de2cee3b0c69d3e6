#pragma once

#include "engine/dynamics/common/island.h"
#include "engine/dynamics/state/drivers.h"

#include <functional>
#include <span>

namespace impulselab {

/// Where an island's bodies were at the two ends of each pass. Islands run one after another, so
/// only these can tell what the whole world looked like at the instant of an impact.
class History {
public:
    bool isEmpty() const { return frames_.empty(); }
    void clear() { frames_.clear(); }
    void begin(const WorldState& world, const Island& island);
    void record(const WorldState& world, const Island& island, bool hasJumped);

    /// Puts the world as it was just before and just after each jump of velocities, in order of
    /// time, and shows it to the listener. `world` is at the end of the step, and is left there.
    /// Histories that share a body must be in order of time.
    static void replay(WorldState& world, const Ledger& atStart,
                       std::span<History* const> histories, const Drivers& drivers,
                       const std::function<void(const WorldState&)>& listener);

private:
    struct Frame {
        double time;
        Ledger ledger;
        bool jumped;
    };

    /// Goes on to a time, short of any jump at that time. Returns what the island's ledger has
    /// gained.
    Ledger show(WorldState& world, double time);
    bool jumpsAt(double time) const;

    std::vector<BodyId> bodies_;
    bool hasJoints_ = false;
    std::vector<Frame> frames_;
    std::vector<std::pair<Pose, Velocity>> motions_; ///< For each frame, for each body.
    std::size_t shown_ = 0;
};

} // namespace impulselab
