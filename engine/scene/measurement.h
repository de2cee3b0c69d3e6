#pragma once

#include "engine/math/vec2.h"

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace impulselab {

/// Values (y) against time (x), in order of time. Scenes are copied often, so copies share them.
class Readings {
public:
    Readings(std::vector<Vec2> points = {})
        : points_(std::make_shared<const std::vector<Vec2>>(std::move(points))) {}
    Readings(const Readings&) = default; // With no move, so that none is ever left without points.
    Readings& operator=(const Readings&) = default;
    ~Readings() = default;

    const std::vector<Vec2>& points() const { return *points_; }

    /// On the line between two readings; null before the first and after the last.
    std::optional<double> at(double time) const;

    friend bool operator==(const Readings& a, const Readings& b) {
        return a.points_ == b.points_ || a.points() == b.points();
    }

private:
    std::shared_ptr<const std::vector<Vec2>> points_;
};

/// The readings from one time to another.
std::span<const Vec2> readingsBetween(std::span<const Vec2> readings, double from, double to);

/// The top of one flight of a real ball.
struct MeasuredPeak {
    double height = 0; ///< Above the level at which it bounces.
    double uncertainty = 0;
    std::optional<Vec2> top{}; ///< Where it lies among the readings, if there are any.

    friend bool operator==(const MeasuredPeak&, const MeasuredPeak&) = default;
};

/// What a real experiment gave for one of a scene's quantities. It has no effect on a run.
struct Measurement {
    std::string name{};
    std::string quantity{}; ///< Such as "ball.y". The values are in its unit.
    Readings readings{};
    std::vector<MeasuredPeak> peaks{}; ///< From the drop on.
    std::optional<double> mass{};      ///< Of the real body, in kg, if the user has given it.
    std::string finding{};             ///< What it showed, in sentences.
    std::string doubt{};               ///< Why that may be wrong, as a sentence.

    /// Counts its times from that one.
    void startAt(double time);

    friend bool operator==(const Measurement&, const Measurement&) = default;
};

} // namespace impulselab
