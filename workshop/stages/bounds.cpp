#include "workshop/stages/placing.h"

#include <nlohmann/json.hpp>

namespace impulselab::workshop {
namespace {

class BoundsCase : public Case {
public:
    using Case::Case;

    static constexpr Slips notMoved = 1;
    static constexpr Slips twoCorners = 2;
    static constexpr Slips startsAtZero = 4;
    static constexpr Slips aboutCentroid = 8;
    static constexpr Slips anyTurn = 16;

    Json request() const override { return {{"body", toJson(body(0))}}; }
    Json ours() const override { return toJson(boxWith(0)); }

    bool fits(const Answer& answer, Slips slips) const override {
        const Aabb theirs = boxIn(answer);
        const Aabb expected = boxWith(slips);
        return isNear(theirs.min, expected.min) && isNear(theirs.max, expected.max);
    }

    QString faultIn(const Answer& answer) const override {
        const auto ends = [](const Aabb& box) {
            return Text::tr("%1 to %2").arg(spoken(box.min), spoken(box.max));
        };
        return yoursAndOurs(Text::tr("The box"), ends(boxIn(answer)), ends(boxWith(0)));
    }

    Strokes givens() const override {
        return {{Stroke::Kind::Dot, body(0).position, {}, Text::tr("position")}};
    }

    Strokes strokesOf(const Answer& answer) const override {
        const Aabb box = boxIn(answer);
        return {{Stroke::Kind::Box, box.min, box.max},
                {Stroke::Kind::Dot, box.max, {}, spoken(box.max)}};
    }

private:
    static Aabb boxIn(const Answer& answer) {
        return {answer["min"].vector(), answer["max"].vector()};
    }

    Aabb boxWith(Slips slips) const {
        BodySpec spec = placing::misplaced(body(0), slips);
        spec.position = has(slips, notMoved) ? Vec2{} : spec.position;
        const PlacedShape shape = placed(spec);
        Aabb box = shape.bounds();
        if (shape.isRound()) {
            return box;
        }
        if (has(slips, twoCorners) && shape.kind == ShapeKind::Box) {
            const Vec2 corner = Transform::of(spec.pose()).rotation *
                                Vec2{spec.shape.width / 2, spec.shape.height / 2};
            box = Aabb::around(spec.position, {std::abs(corner.x), std::abs(corner.y)});
        }
        if (has(slips, anyTurn)) {
            box = {spec.position, spec.position};
            for (const Vec2 corner : shape.vertices) {
                const double reach = length(corner - spec.position);
                box = merged(box, Aabb::around(spec.position, {reach, reach}));
            }
        }
        box = has(slips, aboutCentroid) ? box.shifted(spec.position - shape.centre()) : box;
        return has(slips, startsAtZero) ? merged(box, {}) : box;
    }
};

Cases boundsCases(Dice& dice) {
    Cases cases;
    const auto add = [&](const QString& title, int count, const std::function<BodySpec()>& make) {
        for (int i = 0; i < count; ++i) {
            cases.push_back(std::make_shared<BoundsCase>(title, stillScene({make()})));
        }
    };
    add(Text::tr("A circle"), 2, [&] { return dice.circle(); });
    add(Text::tr("A level box"), 2, [&] { return dice.box(); });
    add(Text::tr("A turned box"), 5, [&] { return dice.turnedBox(); });
    add(Text::tr("A turned polygon"), 6, [&] { return dice.polygon(3 + dice.below(4)); });
    add(Text::tr("A polygon that lies to one side of its position"), 3,
        [&] { return dice.lopsidedPolygon(); });
    for (const double degrees : {90, -180, 405}) {
        add(Text::tr("A box turned by %1").arg(spoken(degrees, "°")), 1,
            [&] { return boxAt(dice.within(3), 2, 0.5, degrees); });
    }
    add(Text::tr("A turned circle"), 1, [&] {
        BodySpec circle = dice.circle();
        circle.angleDegrees = 30;
        return circle;
    });
    for (const Vec2 place : {Vec2{20, 12}, {-20, -12}}) {
        add(Text::tr("A polygon far from the origin"), 1, [&] {
            BodySpec polygon = dice.polygon(5);
            polygon.position = place;
            return polygon;
        });
    }
    return cases;
}

} // namespace

Stage boundsStage() {
    return {
        "bounds",
        Text::lasting("Bounds"),
        Text::lasting(
            "Find the smallest box with level sides around a circle, a box or a polygon."),
        "bounding-boxes#now-write-it",
        Phase::Bounds,
        boundsCases,
        placing::withMistakes(
            {{BoundsCase::notMoved, "not-moved",
              Text::lasting(
                  "The box is around the origin: add the body's position to its corners."),
              "vectors#where-does-the-corner-go"},
             {BoundsCase::twoCorners, "two-corners",
              Text::lasting("Only two opposite corners of the box are used, but once it is turned "
                            "any of the four can stick out farthest."),
              "bounding-boxes#a-loose-fit"},
             {BoundsCase::startsAtZero, "starts-at-zero",
              Text::lasting("The box always reaches the origin: start the least and the greatest "
                            "from the first corner, not from 0."),
              "bounding-boxes#now-write-it"},
             {BoundsCase::aboutCentroid, "about-centroid",
              Text::lasting("The polygon's centroid is put at the body's position, but its corners "
                            "are measured from there as they stand."),
              "vectors#where-does-the-corner-go"},
             {BoundsCase::anyTurn, "any-turn",
              Text::lasting("The box is around the circle that the shape sweeps as it turns, so it "
                            "is not the smallest: use the turned corners."),
              "bounding-boxes#a-loose-fit"}})};
}

} // namespace impulselab::workshop
