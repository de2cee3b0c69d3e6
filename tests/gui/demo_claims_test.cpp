#include "engine/playback/expression.h"
#include "engine/scene/property_path.h"
#include "gui/session/presentation.h"
#include "lessons/reading/built_in.h"
#include "lessons/reading/lesson_file.h"
#include "tests/support/checks.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace impulselab;
using namespace impulselab::test;

/// tests/data/demo-claims.json puts each demo's description into conditions that hold `always`,
/// `sometime` or `finally`, over a minute or until the demo ends. #1 is its first slider's value.
class DemoClaimsTest : public QObject {
    Q_OBJECT

    using Claims = std::map<QString, Expression>;

    static Claims claimsFor(Scene scene, const QJsonValue& texts) {
        const std::vector<Slider> sliders = Presentation::of(scene).sliders;
        Claims claims;
        for (const auto& each : texts.toArray()) {
            QString text = each.toString();
            for (std::size_t i = 0; i < sliders.size(); ++i) {
                const double value = std::get<double>(findProperty(scene, sliders[i].path).get());
                text.replace('#' + QString::number(i + 1), QString("(%1)").arg(value, 0, 'g', 17));
            }
            claims.try_emplace(text, text.toStdString(), bodyNames(scene));
        }
        return claims;
    }

    /// The first claim that fails.
    static QString faultIn(const Scene& scene, const QJsonObject& texts) {
        const Claims always = claimsFor(scene, texts["always"]);
        Claims awaited = claimsFor(scene, texts["sometime"]);
        const std::string condition = Presentation::of(scene).end;
        const Expression end(condition.empty() ? "0" : condition, bodyNames(scene));
        World world = makeWorld(scene);
        const auto holds = [&](const Claims::value_type& claim) {
            return claim.second.holds({world.state()});
        };
        while (world.state().time < 60 - 1e-9 && !end.holds({world.state()})) {
            world.step();
            if (const auto broken = std::ranges::find_if_not(always, holds);
                broken != always.end()) {
                return QString("at %1 s, not %2").arg(world.state().time).arg(broken->first);
            }
            std::erase_if(awaited, holds);
        }
        if (world.state().cappedSteps > 0) {
            return "it became approximate";
        }
        for (const auto& claim : claimsFor(scene, texts["finally"])) {
            if (!holds(claim)) {
                return "at the end, not " + claim.first;
            }
        }
        return awaited.empty() ? QString() : "never " + awaited.begin()->first;
    }

private slots:
    void eachDemoStaysTrueWhenTouched_data() {
        QTest::addColumn<QString>("file");
        for (const QString& file : galleryFiles()) {
            QTest::newRow(qPrintable(QFileInfo(file).baseName())) << file;
        }
    }

    void eachDemoStaysTrueWhenTouched() {
        const QFETCH(QString, file);
        const QJsonObject claims = QJsonDocument::fromJson(readFile(
            PROJECT_ROOT "/tests/data/demo-claims.json"))[QFileInfo(file).baseName()]
                                       .toObject();
        QVERIFY(!claims.isEmpty());
        const Scene demo = loadSceneFile(file);
        VERIFY_NO_FAULT(faultIn(demo, claims));
        for (const Slider& slider : Presentation::of(demo).sliders) {
            for (const double value : {slider.min, (slider.min + slider.max) / 2, slider.max}) {
                Scene scene = demo;
                findProperty(scene, slider.path).set(value);
                for (const std::string& path : slider.alsoSets) {
                    findProperty(scene, path).set(value);
                }
                const QString fault = faultIn(scene, claims);
                QVERIFY2(
                    fault.isEmpty(),
                    qPrintable(QString("%1 = %2: %3").arg(slider.label).arg(value).arg(fault)));
            }
        }
    }
};

REGISTER_TEST(DemoClaimsTest)

#include "demo_claims_test.moc"
