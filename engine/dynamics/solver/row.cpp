#include "engine/dynamics/solver/row.h"

namespace impulselab {

event::Push Row::justApplied(double amount, const Segment& points, const Movers& movers) const {
    const auto change = [&](BodyId body, double received, double lever) {
        const Mover& mover = movers[body];
        const Velocity before{mover.velocity.linear - received * mover.inverseMass * direction,
                              mover.velocity.angular - received * mover.inverseInertia * lever};
        return event::VelocityChange{body, before, mover.velocity};
    };
    const event::VelocityChange a = change(pair.a, -amount, leverA);
    const event::VelocityChange b = change(pair.b, amount, leverB);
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
