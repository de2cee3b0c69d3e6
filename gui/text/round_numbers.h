#pragma once

#include <cmath>
#include <initializer_list>

namespace impulselab {

/// The largest of 1, 2, 5, 10, 20 and so on, or of 0.5, 0.2 and so on, that is at most `value`.
inline double roundNumberBelow(double value) {
    const double power = std::pow(10.0, std::floor(std::log10(value)));
    for (const double digit : {5.0, 2.0}) {
        if (digit * power <= value) {
            return digit * power;
        }
    }
    return power;
}

/// The distance between the places at which a slider's knob stops.
inline double notchOfSlider(double span, bool takesWholeNumbers) {
    return std::fmax(roundNumberBelow(span / 100), takesWholeNumbers ? 1.0 : 0.0);
}

} // namespace impulselab
