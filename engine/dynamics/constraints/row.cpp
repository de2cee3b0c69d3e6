#include "engine/dynamics/constraints/row.h"

namespace impulselab {

event::Push Row::justApplied(double amount, const Segment& points, Vec2 armA, Vec2 armB,
                             SolverPair both) const {
    const auto change = [&](BodyId body, const SolverBody& solved, double received, double lever) {
        const Vec2 along = body == pair.a ? direction + skew : direction;
        const Velocity before{solved.velocity.linear - received * solved.inverseMass * along,
                              solved.velocity.angular - received * solved.inverseInertia * lever};
        return event::VelocityChange{body, before, solved.velocity};
    };
    const event::VelocityChange a = change(pair.a, both.a, -amount, leverA);
    const event::VelocityChange b = change(pair.b, both.b, amount, leverB);
    return {a,
            b,
            points.from,
            points.to,
            direction,
            amount,
            effectiveMass,
            speed(a.before, b.before),
            speed(a.after, b.after),
            armA,
            armB,
            both.a.inverseMass,
            both.b.inverseMass,
            startSpeed,
            targetSpeed,
            skew};
}

} // namespace impulselab
