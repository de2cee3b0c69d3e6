#include "engine/dynamics/queries.h"
#include "tests/support/checks.h"
#include "tests/support/rigging.h"
#include "tests/support/scenes.h"

using namespace impulselab;
using namespace impulselab::test;

/// Set RANDOM_SCENES for a longer run.
class RandomLinkagesTest : public QObject {
    Q_OBJECT

    static int sceneCount() { return std::max(100, qEnvironmentVariableIntValue("RANDOM_SCENES")); }

    /// Too short for chaos. Also returns each body's island in each step.
    static std::pair<World, std::vector<int>> briefly(const Parts& parts) {
        World world = parts.make();
        std::vector<int> islands;
        for (int step = 0; step < 10; ++step) {
            world.step();
            std::ranges::transform(world.state().memory, std::back_inserter(islands),
                                   &BodyMemory::island);
        }
        return {world, islands};
    }

    /// What each scene showed of one fault.
    class Spread {
    public:
        void add(int seed, double value) {
            values_.emplace_back(std::isnan(value) ? 1e300 : value, seed);
        }

        /// Limits for nine scenes in ten, and for every one.
        QString fault(const QString& name, double usually, double always) {
            std::ranges::sort(values_);
            const double usual = values_[values_.size() * 9 / 10].first;
            const auto [worst, seed] = values_.back();
            const QString found = QString("%1: usually %2, at worst %3 (seed %4)")
                                      .arg(name)
                                      .arg(usual)
                                      .arg(worst)
                                      .arg(seed);
            qInfo("%s", qPrintable(found));
            return usual <= usually && worst <= always ? QString() : found;
        }

    private:
        std::vector<std::pair<double, int>> values_;
    };

private slots:
    void theyKeepTheConservationLaws() {
        std::map<QString, Spread> spreads;
        for (int seed = 0; seed < sceneCount(); ++seed) {
            const Parts parts = randomParts(seed);
            const Record run = Record::of(parts.make(), 1);
            spreads["gain"].add(seed, run.gain);
            spreads["numerical"].add(seed, run.numerical);
            spreads["gap"].add(seed, run.jointGap);
            spreads["overlap"].add(seed, run.overlap);
            double momenta = 0;
            double moments = 0;
            for (const Body& body : parts.bodies) {
                momenta += length(body.momentum());
                moments += length(body.momentum()) * length(body.pose.position) +
                           body.inertia() * std::abs(body.velocity.angular);
            }
            if (parts.isIsolated()) {
                spreads["momentum"].add(seed, run.momentumDrift / momenta);
                spreads["angular"].add(seed, run.angularMomentumDrift / moments);
            }
        }
        VERIFY_NO_FAULT(spreads["momentum"].fault("momentum", 1e-13, 1e-12));
        VERIFY_NO_FAULT(spreads["angular"].fault("angular momentum", 1e-5, 1e-3));
        VERIFY_NO_FAULT(spreads["gain"].fault("energy gained", 1e-6, 1e-2));
        VERIFY_NO_FAULT(spreads["numerical"].fault("numerical error", 1e-3, 0.1));
        VERIFY_NO_FAULT(spreads["gap"].fault("joint gap", 1e-7, 2e-3));
        VERIFY_NO_FAULT(spreads["overlap"].fault("overlap", 2e-4, 5e-3));
    }

    void aBodyThatIsSqueezedOutWastesLittleEnergy() {
        QVERIFY(Record::of(randomParts(903).make(), 1).numerical < 0.05);
    }

    /// Boxes are upright, so a turned scene can fall into other islands, which take other passes.
    /// The motions then differ by the method's own error, and are not compared.
    void theyMoveTheSameHoweverTheyAreLaidOut() {
        std::map<QString, Spread> spreads;
        for (int seed = 0; seed < sceneCount(); ++seed) {
            const Parts parts = randomParts(seed);
            const auto plain = briefly(parts);
            const BodyId count = plain.first.state().bodyCount();
            const auto compare = [&](const QString& name, const World& other,
                                     const Placement& placement, bool isReversed) {
                double farthest = 0;
                for (BodyId id = 0; id < count; ++id) {
                    farthest =
                        std::max(farthest,
                                 length(other.body(isReversed ? count - 1 - id : id).pose.position -
                                        placement.point(plain.first.body(id).pose.position)));
                }
                spreads[name].add(seed, farthest);
            };
            for (const auto& [name, placement] : {std::pair("turned", Placement{false, 1.1}),
                                                  {"mirrored", {true}},
                                                  {"moved", {false, 0, {30, -20}}}}) {
                if (const auto [other, islands] = briefly(placement(parts));
                    islands == plain.second) {
                    compare(name, other, placement, false);
                }
            }
            compare("reordered", briefly(reversed(parts)).first, {}, true);
        }
        QCOMPARE(spreads.size(), 4U);
        for (auto& [name, spread] : spreads) {
            VERIFY_NO_FAULT(spread.fault(name, 1e-10, 2e-2));
        }
    }

    void farBystandersChangeNoBit() {
        for (int seed = 0; seed < sceneCount(); ++seed) {
            const Parts ours = randomParts(seed);
            Parts all = Placement{false, 0, {500, 0}}(randomParts(seed + 2));
            const auto first = static_cast<BodyId>(all.bodies.size());
            std::ranges::copy(ours.bodies, std::back_inserter(all.bodies));
            for (Joint joint : ours.joints) {
                joint.pair = {joint.pair.a + first,
                              joint.pair.b == noBody ? noBody : joint.pair.b + first};
                all.joints.push_back(joint);
            }
            const World alone = Record::of(ours.make(), 0.5).world;
            const World among = Record::of(all.make(), 0.5).world;
            for (BodyId id = 0; id < alone.state().bodyCount(); ++id) {
                QVERIFY2(alone.body(id).pose == among.body(first + id).pose,
                         qPrintable(QString::number(seed)));
            }
        }
    }
};

REGISTER_TEST(RandomLinkagesTest)

#include "random_linkages_test.moc"
