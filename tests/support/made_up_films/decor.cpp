#include "tests/support/made_up_films/decor.h"

namespace impulselab::test::made_up {
namespace {

/// Paints flat things, with random details.
class Decorator {
public:
    Decorator(QPainter& painter, unsigned seed) : painter_(painter), chance_(seed, Purpose::Room) {
        painter.setPen(Qt::NoPen);
    }

    void fill(QRectF area, QColor colour) {
        painter_.setBrush(colour);
        painter_.drawPolygon(QPolygonF(area));
    }

    /// Bricks, tiles or planks. Each row is shifted along by a share of a block.
    void blocks(QRectF area, QSizeF block, double joint, double shift, QColor colour, int spread) {
        double start = chance_.between(0, 1);
        for (int row = 0; row * block.height() < area.height(); ++row) {
            start = std::fmod(start + shift, 1);
            for (int column = -1; column * block.width() < area.width(); ++column) {
                fill({area.left() + (column + start) * block.width(),
                      area.top() + row * block.height(), block.width() - joint,
                      block.height() - joint},
                     colour.lighter(100 - spread + chance_.below(2 * spread)));
            }
        }
    }

    /// Scuffs, flecks or the grain of wood.
    void marks(QRectF area, QSizeF largest, double perSquareMetre, int opacity) {
        const auto count = static_cast<int>(area.width() * area.height() / 1e4 * perSquareMetre);
        for (int i = 0; i < count; ++i) {
            const int level = chance_.oneOf({0, 0, 255});
            fill({pointIn(area), chance_.between(0.2, 1) * largest},
                 QColor(level, level, level, chance_.below(opacity)));
        }
    }

    void socket() {
        const QRectF plate{chance_.within(90), chance_.between(25, 45), 14, 8};
        mounted(plate, {236, 235, 230});
        for (const double x : {3.0, 9.0}) {
            fill({plate.left() + x, plate.top() + 3, 2, 2}, {70, 70, 70});
        }
    }

    /// Furnishes the wall from left to right.
    void clutter(QRectF area) {
        double x = area.left();
        while (x < area.right()) {
            const int kind = chance_.below(5);
            const double width = kind == 0 ? 92 : chance_.between(50, 100);
            if (kind == 0) {
                door({x, 0, width, 205});
            } else if (kind == 1) {
                shelves({x, 0, width, chance_.between(90, 190)});
            } else {
                if (kind == 2) {
                    radiator({x, 18, width, 55});
                }
                poster({x, chance_.between(80, 105), width * 0.75, chance_.between(35, 55)});
                poster({x + width * 0.3, chance_.between(160, 170), width * 0.6, 42});
            }
            x += width + chance_.between(5, 30);
        }
    }

private:
    QPointF pointIn(QRectF area) {
        return {chance_.between(area.left(), area.right()),
                chance_.between(area.top(), area.bottom())};
    }

    void mounted(QRectF area, QColor colour) {
        fill(area.adjusted(-0.5, -1.2, 0.7, 0), {0, 0, 0, 45});
        fill(area, colour);
    }

    void poster(QRectF area) {
        mounted(area, chance_.colour(130, 190, 250));
        const QRectF inner = area.adjusted(4, 4, -4, -4);
        for (int line = 0; line * 2.6 < inner.height() * 0.4; ++line) {
            double x = inner.left();
            while (x < inner.right() - 4) {
                const double word = chance_.between(1, 5);
                fill({x, inner.top() + line * 2.6, word, 1}, {30, 30, 40, 170});
                x += word + 1;
            }
        }
        // Some of the discs look like a ball.
        for (int i = 0; i < 5; ++i) {
            const QPointF centre = pointIn(inner.adjusted(4, inner.height() / 2, -4, -3));
            const double radius = chance_.between(1.5, 6);
            painter_.setBrush(chance_.colour(255, 90, 250));
            if (chance_.happens(0.5)) {
                painter_.drawEllipse(centre, radius, radius);
            } else {
                painter_.drawRect(QRectF(centre.x() - radius, centre.y() - 3, 2 * radius, 7));
            }
        }
    }

    void door(QRectF area) {
        const QColor colour(chance_.oneOf<QRgb>({0xa87c4c, 0x6e4a2e, 0x3e5e86, 0xdcdcd6}));
        mounted(area, colour.darker(130));
        fill(area.adjusted(5.5, 0, -5.5, -5.5), colour.darker(250));
        fill(area.adjusted(6, 1, -6, -6), colour);
        marks(area.adjusted(6, 0, -7, -50), {0.7, 45}, 120, 25);
        fill({area.left() + 8, 3, area.width() - 16, 18}, {165, 167, 170});
        mounted({area.left() + 10, 102, 13, 2.2}, {200, 202, 205});
        mounted({area.left() + 32, 120, 26, 60}, {70, 82, 92});
    }

    void shelves(QRectF area) {
        const QColor wood(chance_.oneOf<QRgb>({0xb8905c, 0xe0ded6, 0x70543a}));
        mounted(area, wood);
        for (int shelf = 0; 6 + (shelf + 1) * 32 < area.height(); ++shelf) {
            const QRectF space(area.left() + 2, 6 + shelf * 32, area.width() - 4, 30);
            fill(space, wood.darker(260));
            double x = space.left();
            while (x < space.right() - 5) {
                const double thickness = chance_.between(1.5, 5);
                const QRectF book(x, space.top(), thickness - 0.3, chance_.between(17, 27));
                fill(book, chance_.colour(200, 50, 220));
                x += thickness + (chance_.happens(0.1) ? 10 : 0);
            }
        }
    }

    void radiator(QRectF area) {
        mounted(area, {228, 228, 222});
        for (int rib = 1; rib * 4 < area.width() - 2; ++rib) {
            fill({area.left() + rib * 4, area.top() + 3, 1.2, area.height() - 6}, {0, 0, 0, 60});
        }
    }

    QPainter& painter_;
    Chance chance_;
};

} // namespace

void paintWall(QPainter& painter, const MadeUpFilm& film, QRectF area) {
    Decorator decorator(painter, film.seed);
    if (film.wall == MadeUpFilm::Wall::Bricks) {
        decorator.fill(area, {170, 165, 155});
        decorator.blocks(area, {22.5, 7.5}, 1, 0.5, film.wallColour, 10);
    } else {
        decorator.fill(area, film.wallColour);
    }
    decorator.marks(area, {3, 1}, 12, 22);
    if (film.skirtingBoard) {
        const QColor colour = film.seed % 3 == 0 ? QColor(232, 230, 224) : QColor(72, 60, 52);
        decorator.fill({area.left(), 0, area.width(), 10}, colour.darker(125));
        decorator.fill({area.left(), 0.6, area.width(), 8.4}, colour);
    }
    if (film.seed % 4 != 0) {
        decorator.socket();
    }
    if (film.wall == MadeUpFilm::Wall::Cluttered) {
        decorator.clutter(area);
    }
}

void paintFloor(QPainter& painter, const MadeUpFilm& film, QRectF area) {
    Decorator decorator(painter, film.seed);
    const bool plain = film.floor == MadeUpFilm::Floor::Plain;
    decorator.fill(area, film.floorColour.darker(plain ? 100 : 150));
    if (film.floor == MadeUpFilm::Floor::Wooden) {
        decorator.blocks(area, {110, 11}, 0.3, 0.37, film.floorColour, 12);
        decorator.marks(area, {40, 0.6}, 150, 35);
        return;
    }
    if (!plain) {
        decorator.blocks(area, {33, 33}, 0.7, 0, film.floorColour, 6);
    }
    decorator.marks(area, {1.6, 1.6}, 250, 45);
}

} // namespace impulselab::test::made_up
