#include "engine/scene/property_path.h"
#include "engine/scene/scene_file.h"
#include "tests/support/checks.h"
#include "tests/support/scenes.h"

#include <QStringEncoder>

using namespace impulselab;
using namespace impulselab::test;

namespace {

QByteArray sample() {
    return readFile(PROJECT_ROOT "/tests/data/scene-v1.json");
}

Scene parse(const QByteArray& bytes) {
    return parseScene(bytes.toStdString(), "lab.json");
}
QByteArray with(const char* before, const QByteArray& after) {
    return sample().replace(before, after);
}
QByteArray withSection(const QByteArray& section) {
    return with(R"("world")", section + R"(, "world")");
}
QByteArray encoded(QStringEncoder::Encoding encoding) {
    return QStringEncoder(encoding, QStringEncoder::Flag::WriteBom)(QString(sample()));
}

} // namespace

class SceneFileTest : public QObject {
    Q_OBJECT

private slots:
    void defaultsFillWhatIsLeftOut() {
        const Scene scene = parse(
            R"({"bodies": [{"shape": {"type": "point"}}, {"name": "body1", "shape": {"type": "point"}}], "presentation": {"any": [1]}})");
        QCOMPARE(scene.world.gravity, (Vec2{0, -9.81}));
        QCOMPARE(scene.world.dt, 1.0 / 60);
        QCOMPARE(scene.bodies[0].name, "body2");
        QCOMPARE(scene.bodies[0].friction, 0.3);
        QCOMPARE(scene.presentation, R"({"any":[1]})");
    }

    void savedFormsReadAlike_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::newRow("byte order mark") << encoded(QStringEncoder::Utf8);
        QTest::newRow("UTF-16LE") << encoded(QStringEncoder::Utf16LE);
        QTest::newRow("UTF-16BE") << encoded(QStringEncoder::Utf16BE);
        QTest::newRow("CR LF") << with("\n", " // note\r\n");
        QTest::newRow("CR") << with("\n", " // note\r");
        QTest::newRow("block comment") << with(R"("mass")", "/* \"kg\n */ \"mass\"");
        QTest::newRow("trailing commas") << with("0.8}", "0.8,}, // last");
        QTest::newRow("letter case") << with("static", "STATIC")
                                            .replace("restitution", "Restitution")
                                            .replace("true", "True");
        QTest::newRow("20.0 for 20") << with("20}", "20.0}");
    }

    void savedFormsReadAlike() {
        QFETCH(QByteArray, bytes);
        QCOMPARE(parse(bytes).title, "Мяч 🎾 // not a comment,]");
        QVERIFY(identical(after(1, parse(bytes)).state(), after(1, parse(sample())).state()));
    }

    void mistakesAreNamed_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("message");
        const auto row = [](const QByteArray& bytes, const char* message) {
            QTest::newRow(message) << bytes << message;
        };
        const char* round = R"("circle", "radius": 0.25)";
        row(with("restitution", "restitusion"),
            R"(bodies[1]: unknown key "restitusion"; did you mean "restitution"?)");
        row(with("position", "angle"), R"(did you mean "angleDegrees"?)");
        row(with(R"("mass": 1)", R"("mass": 0)"),
            "bodies[1].mass: 0 is not allowed; give a number above 0");
        row(with(R"("mass": 1)", R"("mass": "1,5")"), "written like 1.5");
        row(with(R"("mass": 1)", R"("mass": 1, "mass": 2)"),
            "bodies[1].mass: this key is given twice");
        row(with(R"("mass": 1)", R"("mass": 1, "MASS": 2)"), "given twice; remove one");
        row(with("0.8", "80"), "from 0 to 1");
        row(with("0.8", "0,8"), "line 6: this is not valid JSON");
        row(with(R"("mass")", "“mass”"), "line 6: the quotation mark “ is curly");
        row(with("0.8", QByteArray("é").repeated(70)), "éé…\"; check the commas");
        row(with("0.8", "1e999"), "too large");
        row(with("20}", "2.5}"), "world.iterations: 2.5 is not allowed; give a whole number");
        row(with("[0, 2]", "[2e6, 0]"), "bodies[1].position");
        row(with("ball", "floor"), "already the name of bodies[0]");
        row(with("ball", "wall-top"), "reserved");
        row(with(round, R"("circle")"), "bodies[1].shape.radius: this is missing");
        row(with(round, R"("polygon", "vertices": [[0, 0], [2, 0], [1, 0.2], [1, 2]])"),
            "not convex");
        row(with(round, R"("polygon", "vertices": [[0, 0], [1, 0], [2, 0]])"), "no area");
        row(with(round, R"("polygon", "vertices": [)" + QByteArray("[0, 0],").repeated(65) + ']'),
            "the limit is 64");
        row(with(R"("version": 1)", R"("new": 0, "version": 4)"), "version 4");
        row(with(R"("continuous": true)", R"("walls": {"min": [1, 1], "max": [0, 2]})"), "no room");
        row(withSection(R"("joints": [{"type": "rod", "a": "bal"}])"),
            R"(joints[0].a: no body is named "bal"; did you mean "ball"?)");
        row(withSection(R"("joints": [{"type": "rod", "a": "ball"}])"), "anchorB");
        row(sample().left(150), "cut off");
        row(with("ball", "b\xE4ll"), "save the file as UTF-8");
        row(with("ball", "b\xE0\x80\xAFll"), "is not UTF-8");    // An overlong slash.
        row(with("ball", "b\xED\xA0\x80ll"), "or is not UTF-8"); // Half of a surrogate pair.
        row(" \n", "empty");
        row("[]", "not an object");
        row(QByteArray(300'000, '['), "nest more than 32");
        row(QByteArray(17'000'000, ' '), "16 MB");
        row(R"({"bodies": [)" + QByteArray("{},").repeated(50'001) + "]}", "the limit is 50000");
    }

    void mistakesAreNamed() {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, message);
        const QString said = messageOf<SceneError>([&] { parse(bytes); });
        QVERIFY(said.startsWith("lab.json: "));
        VERIFY_CONTAINS(said, message);
    }

    void aWrittenSceneReadsBackEqual() {
        for (unsigned seed = 0; seed < 20; ++seed) {
            Scene scene = seed % 2 == 0 ? everything() : crowd(seed, 4, 0.3, 0.1);
            Dice dice(seed);
            scene.title = parse(sample()).title + "\n\t\\";
            scene.world.ray = Beam{dice.within(9), {}, RayMode::All};
            scene.joints.push_back(
                {JointKind::Spring, "b1", "", {}, Vec2{}, dice.between(1, 9), 0, 0.0});
            scene.presentation = R"({"later":{"a":[1,2.5,null]}})";
            const Scene again = parseScene(writeScene(scene), "lab.json");
            QCOMPARE(writeScene(again), writeScene(scene));
            QCOMPARE(again.title, scene.title);
            QCOMPARE(again.presentation, scene.presentation);
            QVERIFY(again.world == scene.world && again.joints == scene.joints);
            QVERIFY(identical(after(0.5, again).state(), after(0.5, scene).state()));
        }
    }

    void aMomentAsTheStartGoesOnAlike() {
        Scene scene = sceneOf(
            {moving({.kind = ShapeKind::Polygon, .vertices = {{1, 1}, {2, 1}, {1, 2}}}, {}, {1, 2}),
             moving(circle(0.1), {4, 0})});
        scene.bodies[0].angularVelocity = 9;
        scene.joints = {{JointKind::Spring, "b0", "b1", Vec2{1.2, 1.2}, {}, 5}};
        scene.explosions = {{{3, -2}, 9, 2, 0.75}};
        const WorldState direct = after(1, scene).state();
        const WorldState resumed = after(0.5, sceneAt(scene, after(0.5, scene).state())).state();
        QVERIFY(resumed.ledger.workIn != 0);
        VERIFY_NEAR(resumed.poseOf(0).position, direct.poseOf(0).position, 1e-9);
        VERIFY_NEAR(resumed.energy(), direct.energy(), 1e-9);
    }

    void listsAreCountedOnlyWhereTheyHaveALimit() {
        const QByteArray many = "[" + QByteArray("0,").repeated(60'000) + "]";
        QCOMPARE(parse(withSection(R"("presentation": {"bodies": )" + many + "}")).bodies.size(),
                 2U);
        const QByteArray most = QByteArray(R"({"shape": {"type": "point"}},)").repeated(50'000);
        QCOMPARE(parse(R"({"bodies": [)" + most + "]}").bodies.size(), 50'000U);
    }

    void propertiesAreSetByPath() {
        Scene scene = parse(with("ball", "a.b=c"));
        for (const char* assignment : {"world.gravity=1,-2", "world.integrator=expliciteuler",
                                       "a.b=c.radius=2", "a.b=c.position.y = 7"}) {
            assign(scene, assignment);
        }
        QCOMPARE(scene.world.gravity, (Vec2{1, -2}));
        QCOMPARE(scene.world.integrator, Integrator::ExplicitEuler);
        QCOMPARE(scene.bodies[1].shape.radius, 2.0);
        QCOMPARE(scene.bodies[1].position, (Vec2{0, 7}));
        VERIFY_CONTAINS(messageOf<SceneError>([&] { assign(scene, "flor.mass=1"); }),
                        R"(did you mean "floor"?)");
        VERIFY_CONTAINS(messageOf<SceneError>([&] { assign(scene, "world.dt=2"); }),
                        "world.dt: 2 is not allowed");
    }
};

REGISTER_TEST(SceneFileTest)
#include "scene_file_test.moc"
