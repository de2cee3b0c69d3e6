#pragma once

#include "tests/support/made_up_films/chance.h"
#include "tests/support/made_up_films/made_up_film.h"

#include <QPainter>

namespace impulselab::test::made_up {

/// The painter's units are centimetres: x is to the right, and y is up the wall from the floor.
void paintWall(QPainter& painter, const MadeUpFilm& film, QRectF area);

/// The painter's units are centimetres: x is to the right, and y is outwards from the wall.
void paintFloor(QPainter& painter, const MadeUpFilm& film, QRectF area);

} // namespace impulselab::test::made_up
