#include "gui/export/web/handle_choices.h"

#include "gui/canvas/framing.h"
#include "gui/export/web/web_controls.h"
#include "lessons/text/number_text.h"

#include <QRandomGenerator>

#include <set>

namespace impulselab {
namespace {

constexpr int candidatesTried = 60;

/// In pixels of the picture, so that a finger can tell two places apart.
constexpr double leastPixelsApart = 46;

/// Where the values may lie, and how finely they are spaced.
struct Field {
    Aabb region;
    double grid = 0;
    double leastApart = 0;
};

/// The part of the picture that is near the bodies, and clear of the legend and the scale bar.
Field fieldOfPlaces(const PageRun& run, Aabb known) {
    const Playback start = run.setup().begin();
    const Camera camera = cameraFor(start, webRegionOf(run, start), webPictureSize,
                                    run.page().closeUps, run.page().overlays);
    for (BodyId id = 0; id < run.start().firstWall(); ++id) {
        const Vec2 place = run.start().poseOf(id).position;
        known = merged(known, {place, place});
    }
    const bool isHalved = run.page().overlays.testFlag(Overlay::Minkowski);
    const QRectF clear =
        QRectF(0, 0, isHalved ? sidePictureOf(camera.size).left() : camera.size.width(),
               camera.size.height())
            .adjusted(18, 50, -18, -36);
    const Aabb visible{camera.toWorld(clear.bottomLeft()), camera.toWorld(clear.topRight())};
    const Aabb near = known.grown(camera.metres(1.5 * leastPixelsApart));
    return {near.overlaps(visible) ? intersection(near, visible) : visible,
            roundNumberBelow(camera.metres(10)), camera.metres(leastPixelsApart)};
}

Field fieldOfVelocities(const Aabb& known) {
    const double speed = std::max({1.0, length(known.min), length(known.max)});
    return {known.grown(0.6 * speed), roundNumberBelow(speed / 3), speed / 4};
}

/// A grid as fine as the solution's digits, which would otherwise give it away.
double gridThrough(Vec2 solution, double grid) {
    const auto isOnGrid = [&](double value) {
        return std::abs(std::remainder(value / grid, 1)) < 1e-6;
    };
    for (int finer = 0; finer < 6 && !(isOnGrid(solution.x) && isOnGrid(solution.y)); ++finer) {
        grid = roundNumberBelow(0.9 * grid);
    }
    return grid;
}

/// What tells one result from another. It is empty if the scene refuses the value.
std::vector<double> resultOfChoice(const Page& page, const Draggable& handle, Vec2 value) {
    try {
        PageRun run(page);
        run.predict(0);
        run.set(handle, value);
        const Played played = playToStop(run);
        std::vector<double> result{page.task && run.isConcluded() ? 1.0 : 0.0};
        for (const char* count : {"candidates", "overlaps", "contacts", "impacts", "ray_hits"}) {
            result.push_back(
                findQuantity(count, played.playback.names()).read(played.playback.moment()));
        }
        return played.hasArrived ? result : std::vector<double>();
    } catch (const std::runtime_error&) {
        return {};
    }
}

} // namespace

std::vector<Vec2> choicesFor(const Draggable& handle, PageRun& first, PageRun& solved,
                             const std::vector<Vec2>& taken) {
    const Page& page = first.page();
    const Vec2 own = std::get<Vec2>(first.valueOf(handle));
    const Vec2 solution = std::get<Vec2>(solved.valueOf(handle));
    const Aabb known = merged({own, own}, {solution, solution});
    const bool isVelocity = handle.kind == Draggable::Kind::Velocity;
    const std::size_t choicesOffered = page.handles.size() > 1 ? 3 : 5;
    Field field = isVelocity ? fieldOfVelocities(known) : fieldOfPlaces(first, known);
    std::vector<Vec2> chosen{own};
    if (solution != own) {
        chosen.push_back(solution);
        field.grid = gridThrough(solution, field.grid);
    }
    std::set<std::vector<double>> seen{resultOfChoice(page, handle, own),
                                       resultOfChoice(page, handle, solution)};

    QRandomGenerator random(1); // The same lesson always gives the same page.
    const auto onGrid = [&](Interval span) {
        const double value = std::lerp(span.min, span.max, random.generateDouble());
        return roundedTo(std::round(value / field.grid) * field.grid, 9);
    };
    for (int tried = 0; tried < 2 * candidatesTried && chosen.size() <= choicesOffered; ++tried) {
        const Vec2 value{onGrid(field.region.xs()), onGrid(field.region.ys())};
        const auto isNear = [&](Vec2 other) { return length(other - value) < field.leastApart; };
        if (std::ranges::any_of(chosen, isNear) ||
            (!isVelocity && std::ranges::any_of(taken, isNear))) {
            continue;
        }
        // A result that has been seen before is taken only once the search for new ones is over.
        const std::vector<double> result = resultOfChoice(page, handle, value);
        const bool isAnotherSolution = !result.empty() && result.front() != 0;
        if (!result.empty() && !isAnotherSolution &&
            (seen.insert(result).second || tried >= candidatesTried)) {
            chosen.push_back(value);
        }
    }
    std::ranges::sort(chosen.begin() + 1, chosen.end(), {},
                      [](Vec2 value) { return std::pair(value.x, value.y); });
    return chosen;
}

} // namespace impulselab
