#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

/// How much work an island may do in a step. Work is counted, never timed, so a run repeats
/// exactly. The unit is one visit of the solver to a contact.
namespace impulselab::budget {

/// An island that needs more than this for the exact method is dense: see dense/dense.h. A heap's
/// is about a frame's time. A linkage gets more, since the fallback costs it much of its energy.
inline constexpr std::int64_t ofHeap = 640'000;
inline constexpr std::int64_t ofLinkage = 2'000'000;

inline constexpr std::int64_t forPass = 60;
inline constexpr std::int64_t forBody = 12; ///< In each pass.
inline constexpr std::int64_t forPair = 10; ///< For its shape test and its rows.
inline constexpr std::int64_t forAdvance = 6;
inline constexpr std::int64_t forJoint = 6; ///< Each time that it is aimed.

/// The factors of a heap fill in faster than the heap grows.
inline std::int64_t forFactorising(std::size_t bodies, std::size_t rows) {
    const auto count = static_cast<double>(bodies);
    return static_cast<std::int64_t>(20 + static_cast<double>(rows) +
                                     count * (6 + 1.5 * std::sqrt(count)));
}

/// An island that has already done much work in a step is a busy one, in which a larger error goes
/// unnoticed. This is by how many times.
inline double haste(std::int64_t work) {
    const double busy = static_cast<double>(work) / 3'000;
    return std::min(1 + busy * busy, 1'000.0);
}

/// In a pile the next impact is never far off, and undoes whatever precision was paid for. So from
/// 0 for a few contacts to 1 for a pile, this is how much of the touching band its errors may use.
inline double roughness(std::size_t contacts) {
    return std::clamp((static_cast<double>(contacts) - 8) / 16, 0.0, 1.0);
}

/// A pass that is somewhat too long does far less harm than the approximate method. So as an island
/// nears its budget, it puts up with this many times the strain.
inline double leniency(double shareSpent) {
    const double quarters = 4 * shareSpent;
    return 1 + quarters * quarters * quarters;
}

/// Trying again in every step would cost a heap its whole budget each time. So the memory of an
/// overrun fades, and an island tries again when its bodies together have less than this of it.
inline constexpr double overrunForgiven = 60;
inline constexpr double overrunKept = 0.96;

} // namespace impulselab::budget
