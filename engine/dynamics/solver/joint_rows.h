#pragma once

#include "engine/dynamics/solver/row.h"

#include <span>

namespace impulselab {

/// One row for a rod or a spring, along it; two for a hinge, along x and y.
class JointRows {
public:
    /// The rows start out along the joint as it lies now, and aim to stop it stretching.
    JointRows(const WorldState& world, int joint, const Movers& movers);

    int joint() const { return joint_; }
    BodyPair pair() const { return rows_[0].pair; }
    const Segment& anchors() const { return anchors_; }
    std::span<Row> rows() { return {rows_.data(), count_}; }
    std::span<const Row> rows() const { return {rows_.data(), count_}; }

    /// How much longer the joint is than it should be; for a hinge, the offset along x and y.
    Vec2 stretch() const { return stretch_; }

    /// Turns the rows to where the joint will lie halfway through `time`, going by the movers'
    /// velocities, and has them act on the mean velocity. That keeps length and energy exactly.
    void aimAtMidpoint(const WorldState& world, double time, Movers& movers);

    /// Visits the rows once, and returns the largest change of speed that it made.
    double solve(Movers& movers, Trace trace);

private:
    void aim(Vec2 armA, Vec2 armB, Vec2 axis, const Movers& movers);

    int joint_;
    std::size_t count_;
    std::array<Row, 2> rows_{};
    Segment anchors_;
    Vec2 stretch_;
    double softness_ = 0; ///< The speed that a spring gives way by, for each N·s that it delivers.
};

} // namespace impulselab
