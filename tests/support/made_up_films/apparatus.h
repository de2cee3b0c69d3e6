#pragma once

#include "tests/support/made_up_films/motion.h"
#include "tests/support/made_up_films/solid.h"

namespace impulselab::test::made_up {

/// The ball, the pendulum and its stand, or the carts and their table, with any metre rule.
std::vector<Solid> apparatusAt(const MadeUpFilm& film, const Motion& motion, double time);

/// The rule is in the plane of the motion. It stands on the floor, or lies along the table.
Solid metreRuleOf(const MadeUpFilm& film);

} // namespace impulselab::test::made_up
