#include "engine/measurement/conversion.h"

#include "engine/scene/spelling.h"

#include <fmt/format.h>

namespace impulselab {
namespace {

/// No measurement has more digits, and a file would be full of rounding noise.
double toNineDigits(double value) {
    return parseNumber(fmt::format("{:.9g}", value + 0.0)).value_or(value);
}

Vec2 converted(Vec2 reading, const Conversion& by) {
    return {toNineDigits((reading.x - by.start) * by.secondsPerUnit),
            toNineDigits((reading.y - by.zero) * by.scale + by.zeroBecomes)};
}

} // namespace

Readings Conversion::of(std::span<const Vec2> readings) const {
    std::vector<Vec2> points;
    points.reserve(readings.size());
    for (const Vec2 reading : readings) {
        points.push_back(converted(reading, *this));
    }
    return points;
}

std::vector<MeasuredPeak> Conversion::of(std::vector<MeasuredPeak> peaks) const {
    for (MeasuredPeak& peak : peaks) {
        peak = {toNineDigits(peak.height * std::abs(scale)),
                toNineDigits(peak.uncertainty * std::abs(scale)),
                peak.top ? std::optional(converted(*peak.top, *this)) : std::nullopt};
    }
    return peaks;
}

} // namespace impulselab
