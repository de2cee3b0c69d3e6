#include "engine/dynamics/queries.h"
#include "tests/support/checks.h"
#include "tests/support/scenes.h"

using namespace impulselab;
using namespace impulselab::test;

namespace {

Inspection inspected(const BodySpec& a, const BodySpec& b) {
    return inspect(makeWorld(sceneOf({a, b})).state());
}

std::vector<Vec2> pointsOf(const PlacedShape& shape) {
    return shape.isRound() ? std::vector{shape.centre()} : shape.vertices;
}

/// How far b must move along a direction to clear a, worked out from the corners alone.
double overlapAlong(const PlacedShape& a, const PlacedShape& b, Vec2 way) {
    double overlap = -1e300;
    for (const Vec2 p : pointsOf(a)) {
        for (const Vec2 q : pointsOf(b)) {
            overlap = std::max(overlap, dot(p - q, way));
        }
    }
    return overlap + a.radius + b.radius;
}

/// The least overlap along, or square to, every line through any two corners.
double slowDepth(const PlacedShape& a, const PlacedShape& b) {
    std::vector<Vec2> points = pointsOf(a);
    std::ranges::copy(pointsOf(b), std::back_inserter(points));
    double depth = 1e300;
    for (const Vec2 p : points) {
        for (const Vec2 q : points) {
            const Vec2 way = normalized(q - p);
            depth =
                std::min({depth, overlapAlong(a, b, way), overlapAlong(a, b, perpendicular(way))});
        }
    }
    return depth;
}

} // namespace

class SatTest : public QObject {
    Q_OBJECT

private slots:
    void massPropertiesMatchTheTables() {
        VERIFY_NEAR(Shape::circle(2).inertiaPerMass(), 2.0, 1e-14);
        VERIFY_NEAR(Shape::box(3, 4).inertiaPerMass(), 25.0 / 12, 1e-14);
        const Shape clockwise = Shape::polygon({{0, 0}, {0, 3}, {3, 0}});
        VERIFY_NEAR(clockwise.centroid(), (Vec2{1, 1}), 1e-14);
        VERIFY_NEAR(clockwise.inertiaPerMass(), 18.0 / 18, 1e-14);
    }

    void repeatedAndCollinearVerticesAreDropped() {
        const Shape square =
            Shape::polygon({{0, 0}, {1, 0}, {2, 0}, {2, 2}, {2, 2}, {0, 2}, {0, 0}});
        QCOMPARE(square.vertices().size(), 4U);
        VERIFY_NEAR(square.inertiaPerMass(), 8.0 / 12, 1e-14);
    }

    void aStarIsNotConvex() {
        const std::vector<Vec2> p = regular(5, 1).vertices;
        VERIFY_CONTAINS(messageOf<std::invalid_argument>(
                            [&] { Shape::polygon({p[0], p[2], p[4], p[1], p[3]}); }),
                        "convex");
    }

    void agreesWithSlowGeometry() {
        Dice dice(1);
        int overlapping = 0;
        for (int trial = 0; trial < 2000; ++trial) {
            BodySpec a = moving(dice.shape(1), {});
            BodySpec b = moving(trial % 5 == 0 ? point() : dice.shape(1), {});
            b.position = dice.within(1.3);
            a.angleDegrees = dice.between(0, 360);
            b.angleDegrees = dice.between(0, 360);
            if (trial % 2 == 0) {
                std::swap(a, b);
            }
            const PlacedShape placedA(a.make().shape, a.make().pose);
            const PlacedShape placedB(b.make().shape, b.make().pose);
            const double depth = slowDepth(placedA, placedB);
            const std::vector<Overlap> found = inspected(a, b).overlaps;
            QCOMPARE(found.size(), depth > 0 ? 1U : 0U);
            for (const Overlap& overlap : found) {
                VERIFY_NEAR(overlap.depth, depth, 1e-9);
                VERIFY_NEAR(overlapAlong(placedA, placedB, overlap.normal), depth, 1e-9);
                QVERIFY(!overlap.points.empty());
                ++overlapping;
            }
        }
        QVERIFY(overlapping > 500);
    }

    void eachPairOfShapesOffersItsOwnAxes() {
        const std::array shapes{point(), circle(1), box(1, 1), regular(5, 1)};
        const std::array<std::array<int, 4>, 3> axesAgainst{
            {{1, 1, 3, 6}, {2, 3, 4, 7}, {5, 6, 7, 10}}};
        for (std::size_t a = 1; a < shapes.size(); ++a) {
            for (std::size_t b = 0; b < shapes.size(); ++b) {
                const PlacedShape first(shapes[a].make(), {});
                const PlacedShape second(shapes[b].make(), {{0.1, 0}});
                QCOMPARE(separate({first, second}, 0).axesTested, axesAgainst[a - 1][b]);
            }
        }
    }

    void stopsAtTheFirstGap() {
        const Separation apart =
            separate({{Shape::box(1, 1), {}}, {Shape::box(1, 1), {{3, 0}}}}, 0);
        QCOMPARE(apart.axesTested, 1);
        QCOMPARE(apart.gap, 2.0);
    }

    void aShapeInsideAnotherLeavesByTheNearestSide() {
        for (const ShapeSpec& inner : {box(0.5, 0.5), circle(0.25)}) {
            const Overlap overlap =
                inspected(moving(box(4, 4), {}), moving(inner, {1, 0})).overlaps.at(0);
            QCOMPARE(overlap.depth, 1.25);
            QCOMPARE(overlap.normal, (Vec2{1, 0}));
        }
    }

    void anOverhangingBoxTouchesAtItsCornerAndAtTheEdge() {
        const std::vector<Vec2> points =
            inspected(moving(box(4, 1), {}), moving(box(1, 1), {1.75, 0.99})).overlaps.at(0).points;
        QCOMPARE(points.size(), 2U);
        VERIFY_NEAR(std::min(points[0].x, points[1].x), 1.25, 1e-12);
        VERIFY_NEAR(std::max(points[0].x, points[1].x), 2.0, 1e-12);
    }

    void circlesOnOneCentreHaveANormal() {
        const Overlap overlap =
            inspected(moving(circle(1), {}), moving(circle(0.5), {})).overlaps.at(0);
        QCOMPARE(overlap.depth, 1.5);
        QCOMPARE(length(overlap.normal), 1.0);
    }
};

REGISTER_TEST(SatTest)
#include "sat_test.moc"
