#include "workshop/stages/stage.h"

#include <nlohmann/json.hpp>

namespace impulselab::workshop {
namespace {

class MoveCase : public Case {
public:
    using Case::Case;

    static constexpr Slips oldVelocity = 1;
    static constexpr Slips movesWithoutDt = 2;
    static constexpr Slips fallsWithoutDt = 4;
    static constexpr Slips fallsUpwards = 8;

    Json request() const override {
        return {{"position", toJson(body(0).position)},
                {"velocity", toJson(body(0).velocity)},
                {"gravity", toJson(scene().world.gravity)},
                {"dt", scene().world.dt}};
    }

    Json ours() const override {
        const Body moved = afterStep();
        return {{"position", toJson(moved.pose.position)},
                {"velocity", toJson(moved.velocity.linear)}};
    }

    /// Any rule from semi-implicit Euler to Verlet's is right: none of them gains energy.
    bool fits(const Answer& answer, Slips slips) const override {
        const double dt = scene().world.dt;
        const Vec2 gravity = (has(slips, fallsUpwards) ? -1 : 1) * scene().world.gravity;
        const Velocity before{body(0).velocity};
        const Velocity after{
            laws::afterFalling(before.linear, gravity, has(slips, fallsWithoutDt) ? 1 : dt)};
        const Pose start = body(0).pose();
        const double time = has(slips, movesWithoutDt) ? 1 : dt;
        const Vec2 position = answer["position"].vector();
        return isNear(answer["velocity"].vector(), after.linear) &&
               (has(slips, oldVelocity)
                    ? isNear(position, laws::explicitEuler(start, before, time).position)
                    : isBetween(position, laws::verlet(start, before, after, time).position,
                                laws::semiImplicitEuler(start, after, time).position));
    }

    QString faultIn(const Answer& answer) const override {
        const Body moved = afterStep();
        if (const Vec2 velocity = answer["velocity"].vector();
            !isNear(velocity, moved.velocity.linear)) {
            return yoursAndOurs(Text::tr("The velocity"), spoken(velocity, "m/s"),
                                spoken(moved.velocity.linear, "m/s"));
        }
        return yoursAndOurs(Text::tr("The position"), spoken(answer["position"].vector(), "m"),
                            spoken(moved.pose.position, "m"));
    }

    Strokes givens() const override {
        return {{Stroke::Kind::Velocity, body(0).position, body(0).velocity,
                 spoken(body(0).velocity, "m/s")}};
    }

    Strokes strokesOf(const Answer& answer) const override {
        const Vec2 position = answer["position"].vector();
        return {{Stroke::Kind::Dot, position, {}, spoken(position, "m")},
                {Stroke::Kind::Velocity, position, answer["velocity"].vector()}};
    }

private:
    Body afterStep() const {
        World world = makeWorld(scene());
        world.step();
        return world.body(0);
    }
};

Cases moveCases(Dice& dice) {
    Cases cases;
    const auto add = [&](const QString& title, Vec2 velocity, Vec2 gravity) {
        Scene scene = stillScene({{.name = "point",
                                   .shape = {ShapeKind::Point},
                                   .position = dice.within(3),
                                   .velocity = velocity}});
        scene.world.gravity = gravity;
        scene.world.integrator = Integrator::Verlet;
        scene.world.dt = dice.between(0.2, 0.5);
        cases.push_back(std::make_shared<MoveCase>(title, scene));
    };
    const Vec2 earth = Settings().gravity;
    add(Text::tr("A point drifts, with no gravity"), {dice.between(2, 5), dice.between(1, 3)}, {});
    add(Text::tr("A point falls from rest"), {}, earth);
    for (int i = 0; i < 4; ++i) {
        add(Text::tr("A point is thrown"), {dice.eitherSign(2, 6), dice.between(-3, 6)}, earth);
    }
    for (int i = 0; i < 4; ++i) {
        const Vec2 gravity{dice.eitherSign(2, 8), dice.between(-8, 8)};
        add(Text::tr("Gravity pulls sideways too"), dice.within(5), gravity);
    }
    return cases;
}

} // namespace

Stage moveStage() {
    return {
        "move",
        Text::lasting("Move"),
        Text::lasting("Advance a point by one step under gravity, without gaining energy."),
        "point#now-write-it",
        Phase::Forces,
        moveCases,
        {{MoveCase::oldVelocity, "old-velocity",
          Text::lasting("The point moves with its old velocity, which gains energy in every step: "
                        "add gravity first, and then move."),
          "gravity#swap-the-two-lines"},
         {MoveCase::movesWithoutDt, "moves-without-dt",
          Text::lasting("The whole velocity is added to the position: multiply it by dt first."),
          "point#one-line-of-arithmetic"},
         {MoveCase::fallsWithoutDt, "falls-without-dt",
          Text::lasting("The whole of gravity is added to the velocity: multiply it by dt first."),
          "point#now-write-it"},
         {MoveCase::fallsUpwards, "falls-upwards",
          Text::lasting("Gravity is subtracted, but it already points the way that things fall: "
                        "add it."),
          "point#now-write-it"}}};
}

} // namespace impulselab::workshop
