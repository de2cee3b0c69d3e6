#include "engine/dynamics/state/world_state.h"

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
    const bool isSlack = joint.acts == (stretch > 0 ? SpringActs::Push : SpringActs::Pull);
    return isSlack ? 0 : joint.stiffness * stretch * stretch / 2;
}

double WorldState::springEnergy() const {
    double total = 0;
    for (const Joint& joint : joints) {
        total += energyIn(joint);
    }
    return total;
}

double WorldState::potentialEnergy() const {
    return springEnergy() +
           sumOver<double>(bodies, [this](const Body& body) { return potentialEnergyOf(body); });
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

double WorldState::mass() const {
    return sumOver<double>(bodies, [](const Body& body) { return body.countedMass(); });
}

Vec2 WorldState::centreOfMass() const {
    const auto weighted = sumOver<Vec2>(
        bodies, [](const Body& body) { return body.countedMass() * body.pose.position; });
    return mass() > 0 ? weighted / mass() : Vec2{};
}

Vec2 WorldState::centreOfMassVelocity() const {
    return mass() > 0 ? momentum() / mass() : Vec2{};
}

double WorldState::angularMomentum() const {
    return sumOver<double>(bodies, [](const Body& body) { return body.angularMomentum(); });
}

} // namespace impulselab
