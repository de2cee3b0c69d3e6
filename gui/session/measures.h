#pragma once

#include "engine/math/vec2.h"

#include <array>
#include <optional>

namespace impulselab {

/// The measuring tools that lie on the canvas. Each point is a handle that can be dragged.
struct Measures {
    std::optional<std::array<Vec2, 2>> ruler{};
    std::optional<std::array<Vec2, 3>> protractor{}; ///< The middle point is its corner.
    bool readout = false;

    /// Null if no handle is within `reach`.
    Vec2* handleNear(Vec2 point, double reach) {
        Vec2* nearest = nullptr;
        const auto search = [&](auto& tool) {
            for (std::size_t i = 0; tool && i < tool->size(); ++i) {
                if (const double distance = length((*tool)[i] - point); distance <= reach) {
                    reach = distance;
                    nearest = &(*tool)[i];
                }
            }
        };
        search(ruler);
        search(protractor);
        return nearest;
    }
};

} // namespace impulselab
