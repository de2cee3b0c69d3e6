#pragma once

#include "engine/measurement/scatter.h"
#include "engine/scene/measurement.h"

namespace impulselab {

/// A ball that falls from h leaves the floor e times as fast as it came, and so rises to e²h.
struct Restitution {
    Estimate overall{};
    std::vector<Estimate> ofEach{};

    /// One e does not describe these bounces.
    bool isPoor = false;
};

/// Fits √h = √h₀ · eⁿ. The uncertainty is the larger of what the scatter and the peaks' own give.
/// Throws DataError if there are fewer than two peaks.
Restitution restitutionOf(std::span<const MeasuredPeak> peaks);

/// These three are of the bounce between two peaks.
Estimate restitutionBetween(const MeasuredPeak& before, const MeasuredPeak& after);
Estimate shareLostBetween(const MeasuredPeak& before, const MeasuredPeak& after);
Estimate energyLostBetween(const MeasuredPeak& before, const MeasuredPeak& after, double weight);

/// From heights that were read off a rule, each good to half of the finest step among them, or to
/// 0.1% of the drop. Throws DataError if they cannot be a ball's.
std::vector<MeasuredPeak> peaksOfHeights(std::vector<double> heights);

/// From separate drops (x), each with its rebound (y): their two means, whose ratio is e². The
/// rebound's uncertainty allows for their scatter. Throws DataError if they cannot be one ball's.
std::vector<MeasuredPeak> peaksOfDrops(std::span<const Vec2> drops);

} // namespace impulselab
