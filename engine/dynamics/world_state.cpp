#include "engine/dynamics/world_state.h"

namespace impulselab {
namespace {

template <class Value, class Measure>
Value sumOver(const std::vector<Body>& bodies, Measure measure) {
    Value total{};
    for (const Body& body : bodies) {
        total += measure(body);
    }
    return total;
}

} // namespace

Segment WorldState::anchorsOf(const Joint& joint) const {
    return {Transform::of(poseOf(joint.pair.a)).toWorld(joint.anchorA),
            Transform::of(poseOf(joint.pair.b)).toWorld(joint.anchorB)};
}

double WorldState::kineticEnergy() const {
    return sumOver<double>(bodies, [](const Body& body) { return body.kineticEnergy(); });
}

double WorldState::springEnergy() const {
    double total = 0;
    for (const Joint& joint : joints) {
        if (joint.kind == JointKind::Spring) {
            const Segment anchors = anchorsOf(joint);
            const double stretch = length(anchors.to - anchors.from) - joint.length;
            total += joint.stiffness * stretch * stretch / 2;
        }
    }
    return total;
}

double WorldState::potentialEnergy() const {
    return springEnergy() + sumOver<double>(bodies, [this](const Body& body) {
               return body.potentialEnergy(settings.gravity);
           });
}

Vec2 WorldState::momentum() const {
    return sumOver<Vec2>(bodies, [](const Body& body) { return body.momentum(); });
}

double WorldState::angularMomentum() const {
    return sumOver<double>(bodies, [](const Body& body) { return body.angularMomentum(); });
}

} // namespace impulselab
