#include "tests/support/rigging.h"

namespace impulselab::test {

Body& Rig::add(const Shape& shape, Vec2 position, double mass) {
    return bodies.emplace_back(
        Body{.shape = shape, .pose = {position}, .mass = mass, .friction = 0});
}

void Rig::addFloor(double friction) {
    Body& floor = add(Shape::box(200, 1), {0, -0.5});
    floor.type = BodyType::Static;
    floor.friction = friction;
}

Body& Rig::addBar(Vec2 from, Vec2 to) {
    Body& bar = add(Shape::box(length(to - from), 0.05), midpoint(from, to));
    bar.pose.angle = std::atan2(to.y - from.y, to.x - from.x);
    return bar;
}

Joint& Rig::join(JointKind kind, BodyId a, Vec2 onA, BodyId b, Vec2 onB) {
    const auto local = [this](BodyId id, Vec2 point) {
        return id == noBody ? point : Transform::of(bodies[id].pose).toLocal(point);
    };
    return joints.emplace_back(
        Joint{kind, {a, b}, local(a, onA), local(b, onB), length(onB - onA)});
}

void Rig::rod(BodyId a, BodyId b) {
    join(JointKind::Rod, a, bodies[a].pose.position, b, bodies[b].pose.position);
}

void Rig::addChain(const std::vector<Vec2>& points, int pins, double friction) {
    for (std::size_t i = 0; i + 1 < points.size(); ++i) {
        addBar(points[i], points[i + 1]).friction = friction;
        if (i > 0 || pins > 0) {
            hinge(last(), i > 0 ? last() - 1 : noBody, points[i]);
        }
    }
    if (pins == 2) {
        hinge(last(), noBody, points.back());
    }
}

std::vector<Vec2> pointsAlong(Vec2 from, Vec2 to, int links) {
    std::vector<Vec2> points(links + 1);
    for (int i = 0; i <= links; ++i) {
        points[i] = from + static_cast<double>(i) / links * (to - from);
    }
    return points;
}

Record Record::of(World world, double seconds) {
    const WorldState start = world.state();
    Record record{std::move(world)};
    const WorldState& now = record.world.state();
    const auto note = [](double& worst, double value) { worst = value <= worst ? worst : value; };
    double lowest = start.energy();
    while (now.time < seconds - now.settings.dt / 2) {
        record.world.step();
        note(record.gain, now.energy() - lowest);
        lowest = std::min(lowest, now.energy());
        note(record.drift, std::abs(now.energy() - start.energy()));
        note(record.numerical, std::abs(now.ledger.numerical()));
        note(record.jointGap, widestJointGap(now));
        note(record.momentumDrift, length(now.momentum() - start.momentum()));
        note(record.angularMomentumDrift,
             std::abs(now.angularMomentum() - start.angularMomentum()));
        for (const Contact& contact : now.contacts) {
            note(record.overlap, -contact.gap());
        }
        for (BodyId id = 0; id < now.bodyCount(); ++id) {
            note(record.wander, length(now.poseOf(id).position - start.poseOf(id).position));
        }
    }
    for (double* energy : {&record.gain, &record.drift, &record.numerical}) {
        *energy /= now.mostEnergyInPlay;
    }
    return record;
}

} // namespace impulselab::test
