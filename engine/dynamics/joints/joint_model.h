#pragma once

#include "engine/dynamics/solver/row.h"

namespace impulselab {

/// A rod or a hinge counts as closed while it is out by less than this.
inline constexpr double jointSlop = Tolerance{}.touch / 20;

/// What sets one kind of joint apart. Each kind has a file in this folder.
class JointModel {
public:
    virtual ~JointModel() = default;

    virtual std::size_t rowCount() const { return 1; }
    virtual bool letsBodiesCollide() const { return true; }

    /// `axis` runs from a's anchor to b's.
    virtual Vec2 directionOf(std::size_t /*row*/, Vec2 axis) const { return axis; }
    virtual bool turnsWithAxis() const { return true; }

    /// How much longer it is than it should be, along each of its rows.
    virtual Vec2 stretchOf(const Joint& joint, Vec2 span) const {
        return {length(span) - joint.length, 0};
    }

    /// For a joint that gives: sets the row's preload and firmness for a pass of this length, in
    /// which the bodies move by `endWeight` of their new velocity and the rest of their old.
    virtual void soften(Row& /*row*/, const Joint& /*joint*/, double /*stretch*/, double /*time*/,
                        double /*endWeight*/) const {}
};

const JointModel& rodModel();
const JointModel& springModel();
const JointModel& hingeModel();

inline const JointModel& modelOf(JointKind kind) {
    switch (kind) {
    case JointKind::Spring:
        return springModel();
    case JointKind::Hinge:
        return hingeModel();
    case JointKind::Rod:
        break;
    }
    return rodModel();
}

} // namespace impulselab
