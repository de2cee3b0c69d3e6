#include "tests/support/random_worlds.h"

#include "tests/support/scenes.h"

#include <numbers>

#include <map>

namespace impulselab::test {
namespace {

bool happens(Dice& dice, double share) {
    return dice.between(0, 1) < share;
}

Body randomBodyAt(Dice& dice, Vec2 place) {
    Body body{.shape =
                  happens(dice, 0.1) ? Shape::point() : dice.shape(dice.between(0.1, 0.4)).make(),
              .pose = {place + dice.within(0.05), dice.between(0, 2 * std::numbers::pi)},
              .velocity = {dice.within(3) - place, dice.between(-5, 5)},
              .mass = std::pow(10, dice.between(-2, 2)),
              .restitution = std::clamp(dice.between(-0.3, 1.3), 0.0, 1.0),
              .friction = std::max(0.0, dice.between(-0.3, 1))};
    return body;
}

Joint randomJoint(Dice& dice, const Parts& parts, BodyPair pair) {
    const auto anchorOn = [&](BodyId id) {
        const Body& body = parts.bodies[id];
        return happens(dice, 0.5) ? body.pose.position
                                  : body.pose.position + dice.within(body.shape.innerRadius() / 2);
    };
    const auto local = [&](BodyId id, Vec2 point) {
        return id == noBody ? point : Transform::of(parts.bodies[id].pose).toLocal(point);
    };
    Joint joint{static_cast<JointKind>(static_cast<int>(dice.between(0, 3))), pair};
    Vec2 onA = anchorOn(pair.a);
    Vec2 onB = pair.b == noBody ? onA + Vec2{0, 0.5} + dice.within(0.3) : anchorOn(pair.b);
    if (joint.kind == JointKind::Hinge) {
        // A point cannot turn, so a hinge can only be at the point itself.
        const bool isPointB = pair.b != noBody && parts.bodies[pair.b].isPoint();
        const Vec2 at = isPointB ? onB : midpoint(onA, onB) + perpendicular(onB - onA) / 5;
        onA = onB = parts.bodies[pair.a].isPoint() ? onA : at;
    } else if (joint.kind == JointKind::Spring) {
        joint.stiffness = parts.bodies[pair.a].mass * std::pow(10, dice.between(1, 5));
    }
    joint.anchorA = local(pair.a, onA);
    joint.anchorB = local(pair.b, onB);
    joint.length = length(onB - onA);
    return joint;
}

} // namespace

bool Parts::isIsolated() const {
    return settings.gravity == Vec2{};
}

Parts randomParts(unsigned seed) {
    Dice dice(seed);
    Parts parts;
    parts.settings.gravity = seed % 2 == 0 ? Vec2{} : Vec2{0, -g};
    const int count = static_cast<int>(dice.between(2, 9));
    for (int i = 0; i < count; ++i) {
        const std::div_t cell = std::div(i, 3);
        parts.bodies.push_back(randomBodyAt(dice, {cell.rem - 1.0, cell.quot - 1.0}));
    }
    for (int tries = static_cast<int>(dice.between(1, count + 3)); tries > 0; --tries) {
        const BodyPair pair{static_cast<BodyId>(dice.between(0, count)),
                            static_cast<BodyId>(dice.between(0, count + 1)) - 1};
        const bool joinsTwoPoints =
            pair.b != noBody && parts.bodies[pair.a].isPoint() && parts.bodies[pair.b].isPoint();
        const bool isRepeat = std::ranges::any_of(parts.joints, [pair](const Joint& joint) {
            return joint.pair.has(pair.a) && joint.pair.has(pair.b);
        });
        if (pair.a != pair.b && !isRepeat && !joinsTwoPoints &&
            (pair.b != noBody || !parts.isIsolated())) {
            parts.joints.push_back(randomJoint(dice, parts, pair));
        }
    }
    for (int side = 0; side < 4 && !parts.isIsolated(); ++side) {
        const double angle = side * std::numbers::pi / 2;
        parts.bodies.push_back({.shape = Shape::box(1, 6),
                                .pose = {Mat22::rotation(angle) * Vec2{2.5, 0}, angle},
                                .type = BodyType::Static,
                                .friction = 0.5});
    }
    return parts;
}

Vec2 Placement::direction(Vec2 v) const {
    return Mat22::rotation(angle) * Vec2{mirrored ? -v.x : v.x, v.y};
}

Parts Placement::operator()(Parts parts) const {
    const double sense = mirrored ? -1 : 1;
    const auto ownAxes = [&](Vec2 v) { return Vec2{sense * v.x, v.y}; };
    parts.settings.gravity = direction(parts.settings.gravity);
    for (Body& body : parts.bodies) {
        if (mirrored && body.shape.kind() == ShapeKind::Polygon) {
            std::vector<Vec2> outline = body.shape.vertices();
            std::ranges::transform(outline, outline.begin(), ownAxes);
            body.shape = Shape::polygon(outline);
        }
        body.pose = {point(body.pose.position), sense * body.pose.angle + angle};
        body.velocity = {direction(body.velocity.linear), sense * body.velocity.angular};
    }
    for (Joint& joint : parts.joints) {
        joint.anchorA = ownAxes(joint.anchorA);
        joint.anchorB = joint.pair.b == noBody ? point(joint.anchorB) : ownAxes(joint.anchorB);
    }
    return parts;
}

Parts reversed(Parts parts) {
    std::ranges::reverse(parts.bodies);
    std::ranges::reverse(parts.joints);
    const auto last = static_cast<BodyId>(parts.bodies.size()) - 1;
    for (Joint& joint : parts.joints) {
        joint.pair = {last - joint.pair.a, joint.pair.b == noBody ? noBody : last - joint.pair.b};
    }
    return parts;
}

double widestJointGap(const WorldState& world) {
    double widest = 0;
    for (const Joint& joint : world.joints) {
        const Pose a = world.poseOf(joint.pair.a);
        const Pose b = world.poseOf(joint.pair.b);
        const Vec2 from = a.position + Mat22::rotation(a.angle) * joint.anchorA;
        const Vec2 to = b.position + Mat22::rotation(b.angle) * joint.anchorB;
        const double span = length(to - from);
        const auto turns = [&](BodyId id) { return id == noBody || !world.bodies[id].isPoint(); };
        const double turn =
            turns(joint.pair.a) && turns(joint.pair.b) ? a.angle - b.angle - joint.angle : 0;
        const double pastLimit =
            joint.limits ? turn - std::clamp(turn, joint.limits->min, joint.limits->max) : 0;
        const std::map<JointKind, double> byKind{
            {JointKind::Rod, std::abs(span - joint.length)},
            {JointKind::Spring, 0},
            {JointKind::Hinge, std::hypot(span, pastLimit)},
            {JointKind::Rope, span - joint.length},
            {JointKind::Pulley,
             length(from - joint.overA) + length(to - joint.overB) - joint.length},
            {JointKind::Slider,
             std::hypot(cross(Mat22::rotation(b.angle) * joint.axis, to - from), turn)},
            {JointKind::Weld, std::hypot(span, turn)}};
        widest = std::max(widest, byKind.at(joint.kind));
    }
    return widest;
}

} // namespace impulselab::test
