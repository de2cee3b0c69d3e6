#pragma once

#include "tests/support/made_up_films/chance.h"
#include "tests/support/made_up_films/made_up_film.h"

namespace impulselab::test::made_up {

constexpr double cartLength = 0.17;
constexpr double cartHeight = 0.82; ///< Of its centre, on a track on a table.
constexpr double bobHeight = 0.8;   ///< Of its lowest position.

/// Where the moving things are, from theory. There is no air resistance on the ball.
class Motion {
public:
    explicit Motion(const MadeUpFilm& film);

    std::vector<Vec3> centresAt(double time) const;

    /// Where the person's hand holds the subject, until it lets go.
    Vec3 heldAt(double time) const;

    Vec3 pivot() const { return {film_.startX, bobHeight + film_.pendulumLength, 0}; }

private:
    struct Flight {
        double start;
        Vec3 position;
        Vec3 velocity;
    };

    Vec3 ballAt(double time) const;
    Vec3 bobAt(double time) const;
    Vec3 cartAt(double time) const;
    std::vector<Vec3> twoCartsAt(double time) const;

    const MadeUpFilm& film_;
    Chance chance_;
    Wobble handAcross_;
    Wobble handUp_;
    std::vector<Flight> flights_; ///< In the last, the ball rolls.
};

} // namespace impulselab::test::made_up
