#include "engine/dynamics/solver/contact_rows.h"

namespace impulselab {

PointRows& ContactRows::add(int index, const Touch& touch, Vec2 centreA, Vec2 centreB,
                            const Movers& movers) {
    PointRows& rows = points_[count_++];
    rows = {index, touch.point, {pair_}, {pair_}};
    rows.normal.aim(touch.point - centreA, touch.point - centreB, touch.normal, movers);
    rows.tangent.aim(touch.point - centreA, touch.point - centreB, perpendicular(touch.normal),
                     movers);
    if (count_ == 2) {
        const Row& first = points_[0].normal;
        const double across = first.responseTo(rows.normal, movers);
        response_ = {{first.responseTo(first, movers), across},
                     {across, rows.normal.responseTo(rows.normal, movers)}};

        // Two points that nearly coincide give nearly the same equation twice.
        solvesAsOne_ = response_.determinant() > 1e-8 * response_.column1.x * response_.column2.y;
    }
    return rows;
}

/// Taken one at a time, two points would tip a box that lands flat. Together there are four cases:
/// both push, only the first does, only the second, or neither. Exactly one leaves none too slow.
Vec2 ContactRows::totalsForBothPoints(const Movers& movers) const {
    const Row& first = points_[0].normal;
    const Row& second = points_[1].normal;
    const Vec2 lacking =
        Vec2{first.targetSpeed - first.speed(movers), second.targetSpeed - second.speed(movers)} +
        response_ * Vec2{first.impulse, second.impulse};

    const Vec2 both = response_.solve(lacking);
    if (both.x >= 0 && both.y >= 0) {
        return both;
    }
    const double firstAlone = lacking.x * first.effectiveMass;
    if (firstAlone >= 0 && both.y < 0) {
        return {firstAlone, 0};
    }
    return {0, std::max(0.0, lacking.y * second.effectiveMass)};
}

double ContactRows::solveNormals(Movers& movers, Trace trace) {
    const Vec2 together = solvesAsOne_ ? totalsForBothPoints(movers) : Vec2{};
    const std::array<double, 2> totals{together.x, together.y};
    double largest = 0;
    for (std::size_t i = 0; i < count_; ++i) {
        Row& row = points_[i].normal;
        const double wanted =
            row.impulse + row.effectiveMass * (row.targetSpeed - row.speed(movers));
        const double added = row.raiseTo(solvesAsOne_ ? totals[i] : std::max(0.0, wanted), movers);
        largest = std::max(largest, row.speedChangeFrom(added));
        if (trace) {
            trace(event::ContactPushed{points_[i].justApplied(row, added, movers), row.impulse});
        }
    }
    return largest;
}

double ContactRows::solveFriction(Movers& movers, Trace trace) {
    if (friction_ == 0) {
        return 0;
    }
    double largest = 0;
    for (PointRows& point : points()) {
        Row& row = point.tangent;
        const double limit = friction_ * point.normal.impulse;
        const double wanted =
            row.impulse + row.effectiveMass * (row.targetSpeed - row.speed(movers));
        const double added = row.raiseTo(std::clamp(wanted, -limit, limit), movers);
        largest = std::max(largest, row.speedChangeFrom(added));
        if (trace) {
            trace(event::FrictionPushed{point.justApplied(row, added, movers), row.impulse,
                                        friction_, point.normal.impulse});
        }
    }
    return largest;
}

} // namespace impulselab
