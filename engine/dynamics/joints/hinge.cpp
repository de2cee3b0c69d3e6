// A hinge keeps two anchors on one spot: a row along x, and one along y.

#include "engine/dynamics/joints/joint_model.h"

namespace impulselab {
namespace {

class Hinge : public JointModel {
public:
    std::size_t rowCount() const override { return 2; }
    bool letsBodiesCollide() const override { return false; }
    bool turnsWithAxis() const override { return false; }

    Vec2 directionOf(std::size_t row, Vec2 /*axis*/) const override {
        return row == 0 ? Vec2{1, 0} : Vec2{0, 1};
    }
    Vec2 stretchOf(const Joint& /*joint*/, Vec2 span) const override { return span; }
};

} // namespace

const JointModel& hingeModel() {
    static const Hinge hinge;
    return hinge;
}

} // namespace impulselab
