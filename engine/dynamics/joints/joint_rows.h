#pragma once

#include "engine/dynamics/joints/joint_model.h"

namespace impulselab {

/// The rows of one joint, in one pass or one round of impacts.
class JointRows {
public:
    /// Its own, and three that steer it.
    static constexpr std::size_t mostRows = 5;

    /// The rows start out along the joint as it lies now, and aim to stop it stretching.
    JointRows(const WorldState& world, int joint, const SolverBodies& bodies);

    int joint() const { return joint_; }
    bool isRigid() const { return isRigid_; }
    BodyPair pair() const { return rows_[0].pair; }
    const Segment& anchors() const { return anchors_; }
    std::span<Row> rows() { return {rows_.data(), count_}; }
    std::span<const Row> rows() const { return {rows_.data(), count_}; }
    std::span<Row> allRows() { return {rows_.data(), count_ + steeringCount_}; }
    std::span<const Row> allRows() const { return {rows_.data(), count_ + steeringCount_}; }

    /// How much longer the joint is than it should be, along each row.
    double stretch(std::size_t row = 0) const { return row == 0 ? stretch_.x : stretch_.y; }

    /// Turns the rows to where the joint will lie halfway through `time`, if the bodies end with
    /// the velocities of `guess`, and has them act on the mean velocity. When the guess is right,
    /// that keeps length and energy exactly.
    void aimAtMidpoint(const WorldState& world, double time, const SolverBodies& guess,
                       SolverBodies& bodies);

    /// A taut joint that turns pulls its bodies back, as a plucked string does: geometric
    /// stiffness. The steering rows stand for that pull, on whatever the bodies do beyond `guess`,
    /// which turns the joint by `turnTime` × that motion. They make re-aiming Newton's method.
    void steer(double turnTime, const SolverBodies& guess, const SolverBodies& bodies);

    /// The same with no guess, for a single solve: it resists all turning, and so only damps.
    void steerTowardsRest(double turnTime, const SolverBodies& bodies);

    event::Push justApplied(const Row& row, double amount, const SolverPair& both) const {
        return row.justApplied(amount, anchors_, armA_, armB_, both);
    }

    /// The same, for what the solver has just added to one of its rows.
    event::JointPulled justPulled(const Row& row, double added, const SolverPair& both) const;

    /// Visits its own rows once, and returns the largest change of speed that it made.
    double solveAlone(SolverBodies& bodies, Trace trace);

    /// How a pass of this length, which ends with the velocities of `end`, would strain it.
    struct Strain {
        double falseSpeed; ///< Along the joint, made by its turning.
        double stretch;    ///< Added by the pass.
        double turn;       ///< The most, in radians, of itself and of the arms that hold it.
    };
    Strain strainOver(const WorldState& world, double time, const SolverBodies& end) const;

private:
    void aim(Vec2 axis, const SolverBodies& bodies);

    const JointModel* model_;
    int joint_;
    bool isRigid_;
    std::size_t count_;
    std::size_t steeringCount_ = 0;
    std::array<Row, mostRows> rows_{};
    Segment anchors_;
    Vec2 stretch_;

    // As it was last aimed.
    Vec2 armA_;
    Vec2 armB_;
    double length_;
};

} // namespace impulselab
