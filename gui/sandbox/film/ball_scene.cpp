#include "engine/measurement/conversion.h"
#include "engine/measurement/release.h"
#include "engine/measurement/restitution.h"
#include "gui/sandbox/data/import_plan.h"
#include "gui/sandbox/film/subject_scenes.h"
#include "gui/text/words.h"
#include "lessons/text/number_text.h"
#include "video/tracking/bounce_check.h"

namespace impulselab {
namespace {

/// The same bounces that the user was shown on the film, in metres and real seconds.
std::optional<Bounces> realBouncesIn(const FilmExperiment& film) {
    std::optional<Bounces> bounces =
        checkBounces(readingsOf(film.tracks.front(), *film.video, film.steadying, film.part))
            .bounces;
    if (bounces) {
        const Conversion toReal{.secondsPerUnit = 1 / film.slowness, .scale = film.metresPerPixel};
        const Readings contacts = toReal.of(bounces->contacts);
        bounces->contacts = contacts.points();
        bounces->peaks = toReal.of(bounces->peaks);
        bounces->gravity *= film.metresPerPixel * film.slowness * film.slowness;
        bounces->level *= film.metresPerPixel;
        bounces->start /= film.slowness;
    }
    return bounces;
}

/// The peaks keep the ratios that they have in the film, so e is the same however it is placed.
Measurement heightsOfBall(const FilmStaging& staging, const Bounces& bounces,
                          const BallRelease& release, Measurement heights) {
    const Readings across(readingsAlong(staging.realPaths().front(), {1, 0}));
    std::vector<MeasuredPeak> peaks = bounces.peaks;
    for (MeasuredPeak& peak : peaks) {
        if (peak.top) {
            const Vec2 place{across.at(peak.top->x).value_or(release.place.x), peak.top->y};
            peak.top->y = staging.placeInScene(place).y * release.up.y;
        }
    }
    heights.peaks = Conversion{.start = staging.realStart(), .scale = 1 / release.up.y}.of(peaks);
    heights.name = Words::tr("measured").toStdString();
    heights.mass = filmedMassOf(staging.experiment(), 0);
    if (std::abs(release.gravity / length(Settings{}.gravity) - 1) > 0.01) {
        heights.finding = Words::tr("At the scale that was set, the ball falls at %1, so the scene "
                                    "has that gravity. The scale does not change e.")
                              .arg(formatMeasure(release.gravity, "m/s²"))
                              .toStdString();
    }
    return heights;
}

} // namespace

std::optional<SubjectScene> sceneOfFilmedBall(FilmStaging& staging) {
    const MeasuredPath& real = staging.realPaths().front();
    const std::optional<Bounces> bounces = realBouncesIn(staging.experiment());
    if (!bounces) {
        return std::nullopt;
    }
    const BallRelease release = releaseOf(real, *bounces);
    staging.setOrigin(release.place - release.drop * release.up, -perpendicular(release.up),
                      bounces->start);
    const std::vector<Measurement> places =
        filmedPlaces("ball", staging.pathInScene(0, real.back().time));
    const Measurement heights = heightsOfBall(staging, *bounces, release, places.front());

    Scene scene = sceneOfDrop(heights);
    scene.measurements.push_back(places.back());
    scene.description = Words::tr("The engine's ball starts as the real one does, and its "
                                  "restitution was fitted to the film.")
                            .toStdString();
    setQuestion(scene,
                Words::tr("Does the ball lose the same energy in each bounce?").toStdString());
    scene.world.gravity = toFilmedDigits(Vec2{0, -release.gravity});

    // The scene starts at a frame, which is a moment away from the top.
    const double late = staging.realStart() - bounces->start;
    const double radius = roundedTo(staging.diameterOf(0) / 2, 3);
    BodySpec& ball = scene.bodies[1];
    ball.shape.radius = radius;
    ball.position = toFilmedDigits(
        Vec2{release.sidewaysSpeed * late, release.drop - release.gravity * late * late / 2});
    ball.velocity = toFilmedDigits(Vec2{release.sidewaysSpeed, -release.gravity * late});
    ball.restitution = std::min(1.0, toFilmedDigits(restitutionOf(heights.peaks).overall.value));
    ball.friction = 0; // A film does not show the spin that friction would act on.

    const QSize pixels = staging.experiment().video->facts().size;
    const double width = pixels.width() * staging.experiment().metresPerPixel;
    const double thickness = roundedTo(release.drop / 50, 1);
    BodySpec& floor = scene.bodies[0];
    floor.shape.width = roundedTo(1.2 * width, 2);
    floor.shape.height = thickness;
    floor.position =
        toFilmedDigits(Vec2{roundedTo(width / 2 - release.place.x, 2), -radius - thickness / 2});

    Presentation shown = Presentation::of(scene);
    shown.overlays = Presentation{}.overlays;
    shown.charts = {{ChartKind::Losses}, {ChartKind::Energy}};
    const Measurement bouncing = filmedPlaces("ball", staging.pathInScene(0, release.end)).front();
    return SubjectScene{scene, shown, {{bouncing}, {"ball.restitution"}}};
}

} // namespace impulselab
