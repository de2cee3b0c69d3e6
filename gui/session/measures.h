#pragma once

#include "lessons/model/instruments.h"

#include <array>
#include <optional>
#include <span>

namespace impulselab {

/// The measuring tools that lie on the canvas. Each point is a handle that can be dragged.
struct Measures {
    std::optional<std::array<Vec2, 2>> ruler{};
    std::optional<std::array<Vec2, 3>> protractor{}; ///< The middle point is its corner.
    bool readout = false;
    Instruments instruments{};
    bool namesKeys = true; ///< An exported picture does not, since no key works in it.

    /// Null if no handle is within `reach`.
    Vec2* handleNear(Vec2 point, double reach) {
        Vec2* nearest = nullptr;
        const auto search = [&](std::span<Vec2> handles) {
            for (Vec2& handle : handles) {
                if (const double distance = length(handle - point); distance <= reach) {
                    reach = distance;
                    nearest = &handle;
                }
            }
        };
        search(ruler ? *ruler : std::span<Vec2>());
        search(protractor ? *protractor : std::span<Vec2>());
        std::ranges::for_each(instruments.photogates, search);
        return nearest;
    }

    friend bool operator==(const Measures&, const Measures&) = default;
};

} // namespace impulselab
