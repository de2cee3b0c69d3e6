#include "engine/dynamics/queries.h"
#include "tests/support/checks.h"
#include "tests/support/scenes.h"

using namespace impulselab;
using namespace impulselab::test;

namespace {

Inspection inspected(Scene scene, BroadPhase method) {
    scene.world.broadPhase = method;
    return inspect(makeWorld(scene).state());
}

Scene scattered(unsigned seed, int count, double half) {
    Dice dice(seed);
    std::vector<BodySpec> bodies;
    for (int i = 0; i < count; ++i) {
        bodies.push_back(moving(dice.shape(1), {}));
        bodies.back().position = dice.within(half);
    }
    return sceneOf(bodies);
}

std::vector<RayHit> hitsOn(const ShapeSpec& shape, Vec2 centre, Vec2 from, Vec2 to) {
    return raycast(makeWorld(sceneOf({moving(shape, centre)})).state(), {from, to});
}

} // namespace

class QuadtreeTest : public QObject {
    Q_OBJECT

private slots:
    void findsWhatBruteForceFinds() {
        for (unsigned seed = 0; seed < 30; ++seed) {
            Scene scene = scattered(seed, 150, 12);
            scene.world.quadtreeCapacity = static_cast<int>(1 + seed % 6);
            scene.world.quadtreeDepth = static_cast<int>(seed % 9);
            if (seed % 2 == 0) {
                scene.world.walls =
                    Walls{{{-5, -5}, {5, 5}}}; // Most bodies are then outside the root.
            }
            const Inspection tree = inspected(scene, BroadPhase::Quadtree);
            QVERIFY(!tree.candidates.empty());
            QVERIFY(tree.candidates == inspected(scene, BroadPhase::BruteForce).candidates);
        }
    }

    void savesMostOfTheTests() {
        const Scene scene = scattered(1, 1000, 50);
        QCOMPARE(inspected(scene, BroadPhase::BruteForce).boxTests, 1000 * 999 / 2);
        QVERIFY(inspected(scene, BroadPhase::Quadtree).boxTests < 1000 * 999 / 2 / 20);
    }

    void splitsOnlyPastItsCapacityAndKeepsStraddlers() {
        std::vector<Aabb> boxes;
        for (const Vec2 centre : {Vec2{1, 1}, Vec2{7, 1}, Vec2{4, 6}}) {
            boxes.push_back(Aabb::around(centre, {0.5, 0.5}));
        }
        Quadtree tree;
        std::vector<BodyId> all(boxes.size());
        std::iota(all.begin(), all.end(), 0);
        tree.build(boxes, all, {{0, 0}, {8, 8}}, {3, 5});
        QCOMPARE(tree.cells().size(), 1U);
        tree.build(boxes, all, {{0, 0}, {8, 8}}, {2, 5});
        QCOMPARE(tree.cells().size(), 5U);
        QCOMPARE(tree.cells()[0].firstBody, 2);
        QCOMPARE(tree.cells()[1].firstBody, 0);
        QCOMPARE(tree.cells()[2].firstBody, 1);
    }

    void losesNoPairInAwkwardPlaces() {
        std::vector<BodySpec> bodies(30, moving(circle(0.001), {1.3, 1.1}));
        bodies.insert(bodies.end(),
                      {moving(point(), {4, 4}), moving(box(1, 1), {4.5, 4.5}),
                       moving(box(1, 1), {3.5, 3.5}), moving(circle(0.5), {-9e5, 9e5}),
                       moving(circle(0.5), {-9e5 + 0.8, 9e5})});
        Scene scene = sceneOf(bodies);
        scene.world.quadtreeCapacity = 1;
        for (const std::optional<Walls>& walls :
             {std::optional<Walls>(), std::optional(Walls{{{0, 0}, {8, 8}}})}) {
            scene.world.walls = walls;
            QCOMPARE(inspected(scene, BroadPhase::Quadtree).candidates.size(),
                     30U * 29 / 2 + 3 + 1);
            const Survey found = survey(makeWorld(scene).state());
            QCOMPARE(std::ranges::max(found.tree.cells(), {}, &Quadtree::Cell::depth).depth,
                     scene.world.quadtreeDepth);
        }
    }

    void aRayHitsEveryKindOfShape() {
        const RayHit disc = hitsOn(circle(1), {4, 0}, {0, 0.6}, {9, 0.6}).at(0);
        VERIFY_NEAR(disc.distance, 3.2, 1e-12);
        VERIFY_NEAR(disc.normal, (Vec2{-0.8, 0.6}), 1e-12);
        VERIFY_NEAR(hitsOn(regular(4, 1), {4, 0}, {0, 0.25}, {9, 0.25}).at(0).distance, 3.25,
                    1e-12);
        VERIFY_NEAR(hitsOn(box(2, 2), {0, 5}, {0, 0}, {0, 9}).at(0).point, (Vec2{0, 4}), 1e-12);
        VERIFY_NEAR(hitsOn(point(), {3, 4}, {0, 0}, {6, 8}).at(0).distance, 5.0, 1e-12);
    }

    void raysAtTheEdges() {
        const RayHit along = hitsOn(box(2, 1), {3, 0.5}, {0, 0}, {9, 0}).at(0);
        QCOMPARE(along.distance, 2.0);
        QCOMPARE(along.normal, (Vec2{-1, 0}));
        QCOMPARE(hitsOn(circle(1), {3, 1}, {0, 0}, {9, 0}).at(0).distance, 3.0);
        QVERIFY(hitsOn(box(2, 1), {3, 0.5}, {0, -0.1}, {9, -0.1}).empty());
        QVERIFY(hitsOn(box(2, 1), {3, 0.5}, {3, 0.5}, {9, 0.5}).empty());
        QVERIFY(hitsOn(circle(1), {3, 0}, {2.5, 0}, {9, 0}).empty());
        QVERIFY(hitsOn(box(2, 1), {3, 0.5}, {0, 0.5}, {1.9, 0.5}).empty());
        VERIFY_CONTAINS(
            messageOf<std::invalid_argument>([] { hitsOn(point(), {}, {1, 1}, {1, 1}); }),
            "no length");
    }

    void aRayThroughTheTreeMissesNothingAndTestsLittle() {
        const Scene scene = scattered(2, 400, 30);
        const World world = makeWorld(scene);
        Dice dice(3);
        std::size_t tested = 0;
        for (int trial = 0; trial < 100; ++trial) {
            const Segment ray{dice.within(40), dice.within(40)};
            std::vector<std::pair<double, BodyId>> wanted;
            for (BodyId id = 0; id < 400; ++id) {
                if (const std::optional<RayHit> hit =
                        castRay(ray, {world.body(id).shape, world.body(id).pose})) {
                    wanted.emplace_back(hit->distance, id);
                }
            }
            std::ranges::sort(wanted);
            const auto sameBody = [](const RayHit& hit, const auto& other) {
                return hit.body == other.second;
            };
            QVERIFY(
                std::ranges::equal(raycast(world.state(), ray, RayMode::All), wanted, sameBody));

            EventLog log;
            wanted.resize(std::min<std::size_t>(wanted.size(), 1));
            QVERIFY(std::ranges::equal(raycast(world.state(), ray, RayMode::Nearest, &log), wanted,
                                       sameBody));
            QVERIFY(!log.all<event::RayEnteredCell>().empty());
            tested += log.all<event::RayTestedShape>().size();
        }
        QVERIFY(tested < 100 * 400 / 5);
    }
};

REGISTER_TEST(QuadtreeTest)
#include "quadtree_test.moc"
#include <numeric>
