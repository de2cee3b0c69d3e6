#pragma once

#include "video/tracking/bounce_chain.h"

#include <QString>

#include <functional>

/// A ball's shadows and its reflection bounce as it does. This tells them apart.
namespace impulselab {

/// Everything in the film that bounces, with the most convincing first.
std::vector<BounceChain> bounceChainsIn(const BlobFrames& frames,
                                        const std::function<void()>& carryOn);

struct ChosenBall {
    const BounceChain* chain = nullptr; ///< Null if there is none.
    QString doubt{};
};

ChosenBall chooseBall(std::span<const BounceChain> chains);

/// The one that is at that steadied place at about that time; null if none is near.
std::optional<BounceChain> chainAt(std::vector<BounceChain> chains, Vec2 place, double time);

} // namespace impulselab
