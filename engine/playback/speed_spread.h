#pragma once

#include "engine/dynamics/state/world_state.h"

namespace impulselab {

/// How many of the moving bodies have each speed, and how many would in a gas that has settled.
class SpeedSpread {
public:
    /// `widthFor` is given the fastest speed worth showing, and chooses a width for the bins.
    SpeedSpread(const WorldState& world, double (*widthFor)(double fastest));

    double binWidth() const { return binWidth_; }
    const std::vector<int>& counts() const { return counts_; }

    /// The bodies in a bin's width about that speed, by Maxwell and Boltzmann in two dimensions:
    /// each adds (m v / kT) exp(−m v² / 2kT), where kT is the mean of ½ m v².
    double expectedAt(double speed) const;

private:
    std::vector<std::pair<double, int>> masses_; ///< Each with how many bodies have it.
    double meanEnergy_ = 0;
    double binWidth_ = 1;
    std::vector<int> counts_;
};

} // namespace impulselab
