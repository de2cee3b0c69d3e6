#include "engine/dynamics/solver/row.h"

namespace impulselab {

event::Push Row::justApplied(double amount, const Segment& points, MoverPair both) const {
    const auto change = [&](BodyId body, const Mover& mover, double received, double lever) {
        const Velocity before{mover.velocity.linear - received * mover.inverseMass * direction,
                              mover.velocity.angular - received * mover.inverseInertia * lever};
        return event::VelocityChange{body, before, mover.velocity};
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
            speed(a.after, b.after)};
}

} // namespace impulselab
