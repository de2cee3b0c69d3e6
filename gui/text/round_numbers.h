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

} // namespace impulselab
