#pragma once

#include "engine/measurement/least_squares.h"
#include "engine/scene/measurement.h"

/// Finds the parabolas in a recording of a height. No unit is assumed, nor any value of g.
namespace impulselab {

struct Flight {
    Polynomial path;
    std::vector<Vec2> points; ///< Those that lie on it, in order of time.

    double gravity() const { return -2 * path.terms[2]; }
    Vec2 top() const;
    std::vector<double> misses() const;

    /// How far the ball is seen to rise or fall in it.
    double travel() const;

    /// The distance that it accounts for. A point counts for less the further it lies off the path,
    /// and a ball that is held still adds nothing.
    double worth(double noise) const;
};

/// Two fits of one flight.
bool areTheSame(const Flight& a, const Flight& b);

/// The one through the points that has this g. Null if there are too few.
std::optional<Flight> flightThrough(std::vector<Vec2> points, double gravity);

/// The few stretches of the recording that look most like flights. `noise` is the readings'
/// standard deviation.
std::vector<Flight> likelyFlightsIn(std::span<const Vec2> readings, double noise);

/// The flight that starts where that one comes down, with the same g; null if the readings show
/// none.
std::optional<Flight> flightAfter(const Flight& before, std::span<const Vec2> readings,
                                  double noise);

/// Where one comes down and the next goes up; null if they do not meet between their tops.
std::optional<Vec2> bounceBetween(const Flight& before, const Flight& after);

/// With time running backwards, a flight is still a flight.
std::vector<Vec2> reversedInTime(std::span<const Vec2> readings);
Flight reversedInTime(const Flight& flight);

} // namespace impulselab
