#include "gui/sandbox/film/film_scene.h"

#include "engine/scene/property_path.h"
#include "engine/scene/scene_file.h"
#include "gui/sandbox/film/subject_scenes.h"
#include "gui/text/words.h"
#include "lessons/text/number_text.h"

namespace impulselab {
namespace {

/// A longer fit would keep the user waiting, and gain little.
constexpr double mostStepsOfFirstFit = 2000;

/// The bodies stay where they were first seen, for the user to build a scene round.
SubjectScene sceneOfMarksAlone(FilmStaging& staging, const QString& finding) {
    const TimedPlace first = staging.realPaths().front().front();
    staging.setOrigin(first.place, {1, 0}, first.time);
    SubjectScene made{{.title = Words::tr("A film").toStdString()}};
    made.scene.world.gravity = {};
    for (std::size_t track = 0; track < staging.realPaths().size(); ++track) {
        const MeasuredPath& real = staging.realPaths()[track];
        const std::string name = "body" + std::to_string(track + 1);
        made.scene.bodies.push_back(
            {.name = name,
             .shape = {.radius = toFilmedDigits(staging.diameterOf(track) / 2)},
             .position = toFilmedDigits(staging.placeInScene(real.front().place)),
             .mass = filmedMassOf(staging.experiment(), track).value_or(BodySpec{}.mass)});
        std::ranges::copy(filmedPlaces(name, staging.pathInScene(track, real.back().time)),
                          std::back_inserter(made.scene.measurements));
    }
    made.scene.measurements.front().finding =
        (finding + ' ' + Words::tr("The scene has only the measurements.")).toStdString();
    made.shown.charts = {{ChartKind::Custom, {}, "body1.x"}, {ChartKind::Custom, {}, "body1.y"}};
    made.shown.selected = 0;
    return made;
}

SubjectScene sceneOfSubject(FilmStaging& staging) {
    const auto orElse = [&](std::optional<SubjectScene> made, const QString& finding) {
        return made ? std::move(*made) : sceneOfMarksAlone(staging, finding);
    };
    switch (staging.experiment().subject) {
    case FilmSubject::Ball:
        return orElse(sceneOfFilmedBall(staging), Words::tr("No bounce was found."));
    case FilmSubject::Cart:
        return orElse(sceneOfFilmedCart(staging),
                      Words::tr("No stretch with a steady acceleration was found."));
    case FilmSubject::Pendulum:
        return orElse(sceneOfFilmedPendulum(staging),
                      Words::tr("No swing was found. Film a few whole swings, of 10° or more."));
    case FilmSubject::TwoCarts:
        break;
    }
    return orElse(sceneOfFilmedCollision(staging),
                  Words::tr("No collision was found. Both carts must be seen for a quarter of a "
                            "second before it and after it."));
}

/// With room for the arrows. The origin is on the floor, or at the pivot.
Aabb regionOfMotion(const FilmStaging& staging) {
    Aabb region{};
    for (std::size_t track = 0; track < staging.realPaths().size(); ++track) {
        for (const TimedPlace& mark : staging.realPaths()[track]) {
            const double size = staging.diameterOf(track);
            region = merged(region, Aabb::around(staging.placeInScene(mark.place), {size, size}));
        }
    }
    return region.grown(0.5 * std::max(region.extent().x, region.extent().y));
}

void applyFirstFit(Scene& scene, SceneFit fit, const Job& job) {
    for (Measurement& measurement : fit.measurements) {
        const std::span<const Vec2> early =
            readingsBetween(measurement.readings.points(), 0, mostStepsOfFirstFit * scene.world.dt);
        measurement.readings = std::vector(early.begin(), early.end());
    }
    const std::optional<FittedScene> result = fitScene(
        scene, fit, [&](double share) { job.report(share); }, [&] { return job.isCancelled(); });
    if (!result) {
        throw JobCancelled();
    }
    for (std::size_t i = 0; i < fit.properties.size(); ++i) {
        findProperty(scene, fit.properties[i]).set(toFilmedDigits(result->values[i].value));
    }
}

} // namespace

FilmScene sceneOfFilm(const FilmExperiment& experiment, const Job& job) {
    FilmStaging staging(experiment);
    auto [scene, shown, fit, doubt] = sceneOfSubject(staging);
    scene.world.dt = staging.step();
    for (Measurement& measurement : scene.measurements) {
        measurement.doubt = (experiment.doubt + ' ' + doubt).trimmed().toStdString();
    }
    if (experiment.tracks.size() == 1 && !filmedMassOf(experiment, 0)) {
        const QString note = Words::tr("No mass was given, so the scene uses %1.")
                                 .arg(formatMeasure(BodySpec{}.mass, "kg", 1));
        scene.description = (toQString(scene.description) + ' ' + note).trimmed().toStdString();
    }
    checkScene(scene);
    if (!fit.properties.empty()) {
        applyFirstFit(scene, fit, job);
    }
    std::shared_ptr<const Footage> footage = staging.footage();
    shown.view = intersection(regionOfMotion(staging), footage->region());
    shown.writeInto(scene);
    return {scene, std::move(footage)};
}

} // namespace impulselab
