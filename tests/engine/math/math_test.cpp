#include "tests/support/checks.h"
#include "tests/support/scenes.h"

#include <numbers>

using namespace impulselab;
using namespace impulselab::test;

class MathTest : public QObject {
    Q_OBJECT

private slots:
    void dotIsTheShadowAndCrossTheTurn() {
        QCOMPARE(dot({3, 4}, {1, 0}), 3.0);
        QCOMPARE(cross(Vec2{2, 0}, Vec2{1, 3}), 6.0);
        QCOMPARE(cross(Vec2{1, 3}, Vec2{2, 0}), -6.0);
        QCOMPARE(cross(2.0, Vec2{3, 0}), (Vec2{0, 6}));
        QCOMPARE(normalized({0, 0}), (Vec2{1, 0}));
    }

    void matricesMultiplyAndSolve() {
        const Mat22 m{{1, 3}, {2, 4}};
        QCOMPARE((m * Vec2{5, 6}), (Vec2{17, 39}));
        QCOMPARE((m * Mat22{{5, 7}, {6, 8}}), (Mat22{{19, 43}, {22, 50}}));
        QCOMPARE(m.solve({17, 39}), (Vec2{5, 6}));
        VERIFY_NEAR((Mat22::rotation(0.2) * Mat22::rotation(0.5)).column2,
                    Mat22::rotation(0.7).column2, 1e-15);
    }

    void aTransformTurnsAndThenMoves() {
        const Transform transform = Transform::of({{10, 0}, std::numbers::pi / 2});
        VERIFY_NEAR(transform.toWorld({1, 0}), (Vec2{10, 1}), 1e-15);
        VERIFY_NEAR(transform.toLocal({10, 1}), (Vec2{1, 0}), 1e-15);
    }

    void boxesOverlapOnlyAlongBothAxes() {
        const Aabb room{{0, 0}, {4, 2}};
        QCOMPARE(room.centre(), (Vec2{2, 1}));
        QCOMPARE(room.extent(), (Vec2{2, 1}));
        QVERIFY(room.overlaps({{4, 2}, {5, 3}}));
        QVERIFY(!room.overlaps({{1, 2.1}, {2, 3}}));
        QVERIFY(!room.overlaps({{-2, 0}, {-0.1, 1}}));
        QVERIFY(room.contains(Aabb{{1, 0}, {2, 1}}));
        QVERIFY(!room.contains(Aabb{{3, 1}, {5, 2}}));
    }
};

REGISTER_TEST(MathTest)
#include "math_test.moc"
