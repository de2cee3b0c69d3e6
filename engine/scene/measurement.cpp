#include "engine/scene/limits.h"
#include "engine/scene/measurement_file.h"
#include "engine/scene/spelling.h"

#include <fmt/format.h>

#include <algorithm>

namespace impulselab {
namespace {

constexpr Range anyReading{-limits::reading, limits::reading};
const PropertyInfo measuredMass{"mass", ValueKind::Number, "kg", {0, limits::reading, true}};

MeasuredPeak readPeak(ObjectReader reader) {
    MeasuredPeak peak{
        reader.required<double>({"height", ValueKind::Number, "m", {0, limits::reading, true}})};
    if (const auto given =
            reader.value({"uncertainty", ValueKind::Number, "m", {0, limits::reading}})) {
        peak.uncertainty = std::get<double>(*given);
    }
    if (const auto given = reader.value({"top", ValueKind::Vector, "", anyReading})) {
        peak.top = std::get<Vec2>(*given);
    }
    reader.finish();
    return peak;
}

bool isWithinLimit(Vec2 point) {
    return std::abs(point.x) <= limits::reading && std::abs(point.y) <= limits::reading;
}

} // namespace

std::optional<double> Readings::at(double time) const {
    const auto next = std::ranges::lower_bound(points(), time, {}, &Vec2::x);
    if (next == points().end() || (next == points().begin() && next->x > time)) {
        return std::nullopt;
    }
    return next->x == time
               ? next->y
               : std::lerp(next[-1].y, next->y, (time - next[-1].x) / (next->x - next[-1].x));
}

std::span<const Vec2> readingsBetween(std::span<const Vec2> readings, double from, double to) {
    const auto first = std::ranges::lower_bound(readings, from, {}, &Vec2::x);
    return {first, std::ranges::upper_bound(first, readings.end(), to, {}, &Vec2::x)};
}

void Measurement::startAt(double time) {
    std::vector<Vec2> points = readings.points();
    for (Vec2& point : points) {
        point.x -= time;
    }
    readings = std::move(points);
    for (MeasuredPeak& peak : peaks) {
        if (peak.top) {
            peak.top->x -= time;
        }
    }
}

double endOfMeasurements(const Scene& scene) {
    double end = 0;
    for (const Measurement& measurement : scene.measurements) {
        const std::vector<Vec2>& points = measurement.readings.points();
        end = points.empty() ? end : std::max(end, points.back().x);
    }
    return end;
}

Measurement readMeasurement(ObjectReader reader) {
    Measurement measurement{reader.text("name"), reader.text("quantity")};
    std::vector<Vec2> points;
    const PropertyInfo reading{"", ValueKind::Vector, "", anyReading};
    reader.each("readings", limits::rows, [&](const nlohmann::json& item, const std::string& path) {
        points.push_back(std::get<Vec2>(readValue(item, reading, path)));
    });
    measurement.readings = std::move(points);
    reader.each("peaks", limits::peaks, [&](const nlohmann::json& item, const std::string& path) {
        measurement.peaks.push_back(readPeak({item, path}));
    });
    if (const auto given = reader.value(measuredMass)) {
        measurement.mass = std::get<double>(*given);
    }
    measurement.finding = reader.text("finding");
    measurement.doubt = reader.text("doubt");
    reader.finish({"quantity"});
    return measurement;
}

void checkMeasurements(const std::vector<Measurement>& measurements) {
    std::size_t rows = 0;
    for (const Measurement& measurement : measurements) {
        const std::vector<Vec2>& points = measurement.readings.points();
        const auto refuse = [&](std::string_view cause) {
            throw SceneError(
                fmt::format("measurements: in {}, {}", inQuotes(measurement.name), cause));
        };
        if (!std::ranges::is_sorted(points, {}, &Vec2::x)) {
            refuse("the readings are not in order of time; sort them");
        }
        if (!std::ranges::all_of(points, isWithinLimit) ||
            measurement.peaks.size() > limits::peaks ||
            !std::ranges::all_of(measurement.peaks, [](const MeasuredPeak& peak) {
                return peak.height > 0 && peak.uncertainty >= 0 &&
                       isWithinLimit({peak.height, peak.uncertainty}) &&
                       isWithinLimit(peak.top.value_or(Vec2{}));
            })) {
            refuse("a value is past the limit of 1e15, or there are more than 1,000 peaks");
        }
        if (measurement.mass &&
            (*measurement.mass <= 0 || !isWithinLimit({*measurement.mass, 0}))) {
            refuse("the mass must be more than 0, and at most 1e15 kg");
        }
        rows += points.size();
    }
    if (rows > limits::rows || measurements.size() > limits::measurements) {
        throw SceneError(
            "measurements: the limit is 20 of them, with 200,000 readings in all; remove one");
    }
}

} // namespace impulselab
