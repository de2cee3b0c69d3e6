#include "engine/dynamics/world_state.h"

#include "engine/dynamics/joints/joint_model.h"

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

Vec2 WorldState::forceOnB(const Joint& joint) const {
    const Segment anchors = anchorsOf(joint);
    const Vec2 axis = normalized(anchors.to - anchors.from);
    const JointModel& model = modelOf(joint.kind);
    return joint.force.x * model.directionOf(0, axis) + joint.force.y * model.directionOf(1, axis);
}

Touch WorldState::touchNow(const Contact& contact, int index) const {
    return contact.manifold.measurePoint(index, Transform::of(poseOf(contact.pair.a)),
                                         Transform::of(poseOf(contact.pair.b)));
}

double WorldState::kineticEnergy() const {
    return sumOver<double>(bodies, [](const Body& body) { return body.kineticEnergy(); });
}

double WorldState::energyIn(const Joint& joint) const {
    if (joint.isRigid()) {
        return 0;
    }
    const Segment anchors = anchorsOf(joint);
    const double stretch = length(anchors.to - anchors.from) - joint.length;
    return joint.stiffness * stretch * stretch / 2;
}

double WorldState::springEnergy() const {
    double total = 0;
    for (const Joint& joint : joints) {
        total += energyIn(joint);
    }
    return total;
}

double WorldState::potentialEnergy() const {
    return springEnergy() + sumOver<double>(bodies, [this](const Body& body) {
               return body.potentialEnergy(settings.gravity);
           });
}

double WorldState::energyInPlay() const {
    const double fall = length(settings.gravity) * Tolerance{}.graze();
    return springEnergy() + ledger.lost() + sumOver<double>(bodies, [fall](const Body& body) {
               return body.isDynamic() ? body.kineticEnergy() + body.mass * fall : 0;
           });
}

Vec2 WorldState::momentum() const {
    return sumOver<Vec2>(bodies, [](const Body& body) { return body.momentum(); });
}

Vec2 WorldState::centreOfMass() const {
    const auto massOf = [](const Body& body) { return body.isStatic() ? 0 : body.mass; };
    const auto total = sumOver<double>(bodies, massOf);
    const auto weighted =
        sumOver<Vec2>(bodies, [&](const Body& body) { return massOf(body) * body.pose.position; });
    return total > 0 ? weighted / total : Vec2{};
}

double WorldState::angularMomentum() const {
    return sumOver<double>(bodies, [](const Body& body) { return body.angularMomentum(); });
}

} // namespace impulselab
