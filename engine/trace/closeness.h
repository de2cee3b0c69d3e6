#pragma once

#include <cstdint>

namespace impulselab {

/// How to speak of shapes that the separating axis test has not found to be apart.
enum class Closeness : std::uint8_t {
    Overlapping,
    Touching, ///< From a trace of overlap to the far side of the touching band.
    Near      ///< An approximate island also keeps what may touch later in the step.
};

constexpr Closeness closenessOf(double overlap) {
    if (overlap > 1e-6) {
        return Closeness::Overlapping;
    }
    return overlap >= -2e-4 ? Closeness::Touching : Closeness::Near;
}

} // namespace impulselab
