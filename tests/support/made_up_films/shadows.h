#pragma once

#include "tests/support/made_up_films/solid.h"

namespace impulselab::test::made_up {

struct Lamp {
    Pinhole view; ///< A point is in shadow if a solid hides it in this view.
    double radius;
    double darkness;
};

/// The soft shadows that lamps cast onto the wall and the floor.
class Shadows {
public:
    explicit Shadows(const MadeUpFilm& film);

    void paint(QImage& picture, const std::vector<Moment>& exposure) const;

private:
    const MadeUpFilm& film_;
    std::vector<Lamp> lamps_;
};

} // namespace impulselab::test::made_up
