#include "engine/scene/scene_file.h"
#include "tests/support/checks.h"
#include "tests/support/scenes.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTemporaryDir>

#include <fstream>

using namespace impulselab;
using namespace impulselab::test;

class SimTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;
    QString scene_ = PROJECT_ROOT "/tests/data/awkward-names.json";

    ProgramRun sim(const QString& command, const QStringList& flags = {}) {
        return runBuilt("impulselab-sim", QStringList{command, scene_} + flags);
    }
    static QJsonObject parsed(const QString& text) {
        return QJsonDocument::fromJson(text.toUtf8()).object();
    }

private slots:
    void runPrintsTheFirstEveryNthAndLastSteps() {
        const QStringList rows =
            sim("run", {"--duration", "0.5", "--every", "20", "--bodies", "dot", "--set",
                        "world.dt=0.01", "--set", "world.integrator=verlet", "--also", "dot.speed"})
                .output.trimmed()
                .split('\n');
        QCOMPARE(rows[0], "step,time,kinetic,potential,lost_impact,lost_friction,lost_damping,work_"
                          "in,numerical,momentum_x,momentum_y,angular_momentum,capped_steps,dot.x,"
                          "dot.y,dot.angle,dot.vx,dot.vy,dot.omega,dot.speed");
        QStringList steps;
        for (const QString& row : rows.mid(1)) {
            steps.append(row.section(',', 0, 0));
        }
        QCOMPARE(steps, QStringList({"0", "20", "40", "50"}));
        VERIFY_NEAR(rows.back().section(',', 14, 14).toDouble(), -g / 8, 1e-13);
    }

    void aLeadingZeroIsNotOctal() {
        const QString rows = sim("run", {"--steps", "020", "--every", "010"}).output;
        VERIFY_CONTAINS(rows, QRegularExpression("\n0,.*\n10,.*\n20,.*\n$"));
        QCOMPARE(sim("trace", {"--step", "09"}).output, sim("trace", {"--step", "9"}).output);
    }

    void anyNameAndAnyExpressionIsAColumn() {
        const QString columns = R"("=a, ""b""".mass,max(2, 3),=a, "b".mass,0/0)";
        QVERIFY(sim("run", {"--steps", "0", "--also", columns, "--set", R"("=a, ""b""".mass=7)"})
                    .output.endsWith(",7,3,7,\n"));
    }

    void bodiesOnOneSpotAreRefusedBeforeTheyFillTheMemory() {
        const QByteArray circle = R"({"shape": {"type": "circle", "radius": 1}},)";
        const QString heap = writeFile(folder_.filePath("heap.json"),
                                       "{\"bodies\": [" + circle.repeated(750) + "]}");
        for (const QStringList& command :
             {QStringList{"run", heap, "--steps", "1", "--bodies", "none"}, {"inspect", heap}}) {
            const ProgramRun outcome = runBuilt("impulselab-sim", command);
            QCOMPARE(outcome.exitCode, 1);
            VERIFY_CONTAINS(outcome.errors, "a position of its own");
        }
    }

    void namesStayTextInASpreadsheet() {
        VERIFY_CONTAINS(sim("run", {"--steps", "0", "--bodies", "dot,=a, \"b\""}).output,
                        "dot.omega,\"'=a, \"\"b\"\".x\",");
    }

    void inspectReportsBoxesAndContacts() {
        const QJsonObject report = parsed(sim("inspect").output);
        QCOMPARE(report["bodies"][1]["inertia"].toDouble(), 0.125);
        QCOMPARE(report["bodies"][0]["aabb"]["max"].toArray(), QJsonArray({2, 0.5}));
        QCOMPARE(report["candidates"].toArray().size(), 1);
        QCOMPARE(report["aabbTests"].toInt(), 3);
        QCOMPARE(report["contacts"][0]["normal"].toArray(), QJsonArray({0, 1}));
        QCOMPARE(report["contacts"][0]["depth"].toDouble(), 0.1);
    }

    void traceShowsEveryPhaseInOrder() {
        QStringList phases;
        for (const QString& line : sim("trace", {"--step", "1"}).output.trimmed().split('\n')) {
            const QJsonObject event = parsed(line);
            QVERIFY(!event["op"].toString().isEmpty());
            QVERIFY(event["text"].toString().endsWith('.'));
            QCOMPARE(event["pass"].toInt(), 1);
            phases.append(event["phase"].toString());
        }
        phases.removeDuplicates();
        QCOMPARE(phases.join(' '), "bounds broad narrow impacts forces solve move correct");
    }

    void traceKeepsToThePhasesBodiesAndIslandAskedFor() {
        // Two balls far apart, each of which hits the floor in the first step.
        const QString file = folder_.filePath("two.json");
        const Scene scene = sceneOf({ground(), moving(circle(0.5), {-20, 0.51}, {0, -3}, 1),
                                     moving(circle(0.5), {20, 0.52}, {0, -3}, 1)});
        std::ofstream(file.toStdString()) << writeScene(scene);
        const auto trace = [&](const QStringList& choice) {
            return runBuilt("impulselab-sim", QStringList{"trace", file, "--step", "1"} + choice);
        };
        const QStringList all = trace({}).output.trimmed().split('\n');
        QCOMPARE(trace({"--phase", "impacts,move"}).output.trimmed().split('\n'),
                 all.filter(QRegularExpression(R"re("phase":"(impacts|move)")re")));
        QCOMPARE(trace({"--bodies", "b2"}).output.trimmed().split('\n'), all.filter("\"b2\""));
        const QStringList island = trace({"--island", "2"}).output.trimmed().split('\n');
        QCOMPARE(island.filter("\"island\":2"), all.filter("\"island\":2"));
        QCOMPARE(island.filter("\"b2\""), all.filter("\"b2\""));
        QVERIFY(island.filter("\"island\":1").isEmpty());
        QVERIFY(island.filter("\"body\":\"b1\"").isEmpty());

        VERIFY_CONTAINS(trace({"--phase", "solv"}).errors, "solve");
        VERIFY_CONTAINS(trace({"--bodies", "b9"}).errors, "b9");
        const ProgramRun tooHigh = trace({"--island", "3"});
        VERIFY_CONTAINS(tooHigh.errors, "step 1 has 2");
        QCOMPARE(tooHigh.exitCode, 2);
        QCOMPARE(tooHigh.output, "");
    }

    void theManualListsEveryEventAsTheEngineDoes() {
        const QString listed = runBuilt("impulselab-sim", {"events"}).output;
        QCOMPARE(listed, QString(readFile(PROJECT_ROOT "/docs/trace.md")));
        QCOMPARE(listed.count("\n| `"), std::variant_size_v<Event> + 1); // With the heading.
    }

    void raycastPrintsHitsOrItsTrace() {
        const QStringList ray{"--from", "-5,0", "--to", "20,0"};
        QCOMPARE(parsed(sim("raycast", ray).output)["hits"].toArray().size(), 1);
        const QJsonObject all = parsed(sim("raycast", ray + QStringList{"--all"}).output);
        QCOMPARE(all["hits"][0]["distance"].toDouble(), 3.0);
        QCOMPARE(all["hits"][1]["body"].toString(), "dot");
        VERIFY_CONTAINS(sim("raycast", ray + QStringList{"--trace"}).output,
                        "The ray hits slab at (-2, 0) m");
    }

    void aSweepOfRestitutionTracesOneMinusESquared() {
        const QStringList rows =
            sim("sweep", {"--vary", "slab.restitution", "--from", "0", "--to", "1", "--runs", "5",
                          "--set", "world.continuous=true"})
                .output.trimmed()
                .split('\n');
        QCOMPARE(rows.size(), 6);
        QCOMPARE(rows[0], "slab.restitution,impact_share");
        for (int i = 0; i < 5; ++i) {
            VERIFY_NEAR(rows[i + 1].section(',', 1).toDouble(), 1 - i * i / 16.0, 1e-12);
        }
        VERIFY_CONTAINS(sim("sweep", {"--vary", "dot.mass", "--from", "1", "--to", "2", "--until",
                                      "time < 0", "--duration", "1"})
                            .output,
                        "\n2,\n");
    }

    void badUsageExitsWithTwo() {
        for (const ProgramRun& outcome :
             {sim("sweep", {"--vary", "dot.mass", "--from", "0", "--to", "1"}), sim("run"),
              sim("walk"), sim("run", {"--duration", "nan"}), sim("trace", {"--step", "0"}),
              sim("run", {"--steps", "1", "--bodies", "nobody"}),
              sim("inspect", {"--set", "dot.mass=-1"}),
              sim("raycast", {"--from", "1,1", "--to", "1,1"})}) {
            QCOMPARE(outcome.exitCode, 2);
            QCOMPARE(outcome.output, "");
            QVERIFY(!outcome.errors.isEmpty());
        }
    }

    void aBadSceneExitsWithOne() {
        for (const QString& file : {writeFile(folder_.filePath("bad.json"), "{"),
                                    folder_.filePath("absent.json"), folder_.path()}) {
            const ProgramRun outcome = runBuilt("impulselab-sim", {"inspect", file});
            QCOMPARE(outcome.exitCode, 1);
            QCOMPARE(outcome.output, "");
            VERIFY_CONTAINS(outcome.errors, file);
        }
    }
};

REGISTER_TEST(SimTest)
#include "sim_test.moc"
