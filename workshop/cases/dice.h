#pragma once

#include "engine/collision/placed_shape.h"
#include "engine/scene/scene.h"

#include <random>

namespace impulselab::workshop {

/// Makes up the numbers and shapes of cases. A seed gives the same on every system, and all have
/// two decimals, so that a student can work a case on paper.
class Dice {
public:
    explicit Dice(unsigned seed) : random_(seed) {}

    double between(double low, double high);
    double eitherSign(double low, double high);
    int below(int count) { return static_cast<int>(random_() % static_cast<unsigned>(count)); }
    Vec2 within(double reach) { return {between(-reach, reach), between(-reach, reach)}; }

    // Bodies within a few metres of the origin.
    BodySpec circle();
    BodySpec box();
    BodySpec turnedBox();
    BodySpec polygon(int corners);

    /// Its corners lie well to one side of its position.
    BodySpec lopsidedPolygon();

    /// A turned box or a polygon.
    BodySpec angular();

private:
    double degrees();

    std::mt19937 random_;
};

double rounded(double value, int decimals = 2);
Vec2 rounded(Vec2 value, int decimals = 2);

BodySpec circleAt(Vec2 position, double radius);
BodySpec boxAt(Vec2 position, double width, double height, double degrees = 0);

PlacedShape placed(const BodySpec& body);

/// Moves the body so that its nearest point is `gap` from `point`, along the unit `normal`.
BodySpec laidAgainst(BodySpec body, Vec2 point, Vec2 normal, double gap);

/// A place on an outline, with the outward normal there.
struct Spot {
    Vec2 point;
    Vec2 normal;
};

/// Anywhere on a circle, or in the middle part of a polygon's longest edge.
Spot spotOnSide(const BodySpec& body, Dice& dice);

/// A polygon's sharpest corner, with the normal halfway between its edges'.
Spot spotOnCorner(const BodySpec& body);

} // namespace impulselab::workshop
