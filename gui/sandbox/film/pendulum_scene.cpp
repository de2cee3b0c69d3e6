#include "engine/measurement/swing_fit.h"
#include "gui/sandbox/film/subject_scenes.h"
#include "gui/text/measurement_words.h"
#include "gui/text/words.h"
#include "lessons/text/number_text.h"

#include <QtMath>

namespace impulselab {
namespace {

QString swingInWords(MeasuredSwing swing) {
    const bool scaleIsFromGravity =
        std::abs(swing.gravity.value / length(Settings{}.gravity) - 1) < 1e-6;
    if (scaleIsFromGravity) { // The length then goes as the square of the period.
        swing.length.uncertainty =
            2 * swing.length.value * swing.period.uncertainty / swing.period.value;
    }
    const QString text =
        Words::tr("The period is %1, and the length is %2. The first swing is %3° each way.")
            .arg(formatEstimate(swing.period, "s"), formatEstimate(swing.length, "m"),
                 formatNumber(qRadiansToDegrees(std::abs(swing.firstAngle))));
    return text + ' ' +
           (scaleIsFromGravity
                ? Words::tr("The scale comes from g, so the length follows from the period.")
                : Words::tr("These give g = %1.").arg(formatEstimate(swing.gravity, "m/s²")));
}

} // namespace

std::optional<SubjectScene> sceneOfFilmedPendulum(FilmStaging& staging) {
    const MeasuredPath& real = staging.realPaths().front();
    const std::optional<MeasuredSwing> swing = findSwing(real);
    if (!swing) {
        return std::nullopt;
    }
    // The first swing may have begun before the film did.
    const bool isFirstSeen = swing->times.min >= real.front().time - staging.step();
    const double angle = isFirstSeen ? swing->firstAngle : -swing->firstAngle;
    staging.setOrigin(swing->pivot, perpendicular(swing->down),
                      swing->times.min + (isFirstSeen ? 0 : swing->period.value / 2));
    const MeasuredPath path = staging.pathInScene(0, swing->times.max);
    std::vector<Vec2> readings;
    for (const auto& [time, place] : path) {
        readings.push_back({time, turnBetween({0, -1}, place)});
    }
    Measurement angles =
        filmedMeasurement(Words::tr("measured angle"), "joints[0].swing", std::move(readings));
    angles.finding = swingInWords(*swing).toStdString();

    const double start = angles.readings.at(0).value_or(angle);
    Scene scene{.title = Words::tr("A real pendulum").toStdString(),
                .description =
                    Words::tr("The engine's pendulum hangs from the centre of the bob's arc. Its "
                              "drag, its first velocity and g were fitted to the film.")
                        .toStdString(),
                .bodies = {{.name = "bob",
                            .shape = {.radius = roundedTo(staging.diameterOf(0) / 2, 3)},
                            .position = toFilmedDigits(swing->length.value *
                                                       Vec2{std::sin(start), -std::cos(start)}),
                            .mass = filmedMassOf(staging.experiment(), 0).value_or(BodySpec{}.mass),
                            .drag = toFilmedDigits(2 * swing->decayRate)}},
                .joints = {{.kind = JointKind::Rod, .a = "bob", .anchorB = Vec2{}}},
                .measurements = {angles}};
    std::ranges::copy(filmedPlaces("bob", path), std::back_inserter(scene.measurements));
    scene.world.gravity = toFilmedDigits(Vec2{0, -swing->gravity.value});
    setQuestion(scene, Words::tr("Where is the bob fastest?").toStdString());
    return SubjectScene{scene,
                        {.overlays = Overlay::Velocity,
                         .charts = {{ChartKind::Custom, {}, angles.quantity}, {ChartKind::Energy}},
                         .selected = 0},
                        {{angles}, {"world.gravity.y", "bob.drag", "bob.velocity.x"}}};
}

} // namespace impulselab
