// A film cannot tell a slope from friction or a fan. So these scenes have no gravity and no track,
// and only what happens along the track is repeated.

#include "engine/measurement/carts.h"
#include "gui/sandbox/film/subject_scenes.h"
#include "gui/text/measurement_words.h"
#include "gui/text/words.h"
#include "lessons/text/number_text.h"

#include <QtMath>

namespace impulselab {
namespace {

/// Up to this, in radians, it is more likely the camera that leans than the track.
constexpr double largestRoll = 0.07;

/// The line that the carts follow.
class FilmedTrack {
public:
    explicit FilmedTrack(FilmStaging& staging)
        : staging_(staging), along_(directionOfTrack(staging.realPaths())) {}

    bool slopes() const { return std::abs(along_.y) > largestRoll; }
    double degrees() const { return slopes() ? qRadiansToDegrees(std::asin(along_.y)) : 0; }
    Vec2 inScene(double amount) const {
        return toFilmedDigits(amount * staging_.directionInScene(along_));
    }

    /// Empty if there is none.
    QString doubt() const {
        return staysOnTrack(staging_.realPaths(), along_)
                   ? QString()
                   : Words::tr("The marks do not keep to a straight line, so they may have slipped "
                               "off a cart.");
    }

    std::vector<Vec2> positionsOf(std::size_t cart) const {
        return readingsAlong(staging_.realPaths()[cart], along_);
    }

    /// The origin is a position along the track, on the line between the carts' own lines.
    void setOrigin(double position, double time) {
        const Vec2 across = perpendicular(along_);
        double offset = 0;
        for (const MeasuredPath& path : staging_.realPaths()) {
            offset += medianOf(valuesOf(readingsAlong(path, across))) /
                      static_cast<double>(staging_.realPaths().size());
        }
        origin_ = position;
        staging_.setOrigin(position * along_ + offset * across, slopes() ? Vec2{1, 0} : along_,
                           time);
    }

    /// Adds a cart that starts with this motion, and its measurements until a real time.
    BodySpec& addCart(Scene& scene, const std::string& name, const MotionOnLine& motion,
                      double until) const {
        const std::size_t cart = scene.bodies.size();
        const std::vector<Measurement> places =
            filmedPlaces(name, staging_.pathInScene(cart, until));
        scene.measurements.push_back(places.back());
        if (slopes()) {
            scene.measurements.push_back(places.front());
        }
        const double early = motion.time - staging_.realStart();
        const double size = roundedTo(staging_.diameterOf(cart), 3);
        return scene.bodies.emplace_back(
            BodySpec{.name = name,
                     .shape = {.kind = ShapeKind::Box, .width = size, .height = size},
                     .position = inScene(motion.positionAt(staging_.realStart()) - origin_),
                     .angleDegrees = toFilmedDigits(degrees()),
                     .velocity = inScene(motion.velocity.value - early * motion.acceleration.value),
                     .mass = filmedMassOf(staging_.experiment(), cart).value_or(BodySpec{}.mass),
                     .friction = 0});
    }

private:
    FilmStaging& staging_;
    Vec2 along_;
    double origin_ = 0;
};

Scene sceneAlongTrack(const QString& title, const QString& description, const QString& question) {
    Scene scene{.title = title.toStdString(), .description = description.toStdString()};
    scene.world.gravity = {};
    setQuestion(scene, question.toStdString());
    return scene;
}

QString collisionInWords(const CartCollision& collision, std::array<double, 2> masses,
                         bool wereWeighed) {
    QStringList lines;
    for (std::size_t cart = 0; cart < 2; ++cart) {
        lines.append(Words::tr("Cart %1: %2 before, %3 after.")
                         .arg(cart + 1)
                         .arg(formatEstimate(collision.before[cart].velocity, "m/s"),
                              formatEstimate(collision.after[cart].velocity, "m/s")));
    }
    lines.append(Words::tr("Total momentum: %1 before, and %2 after.")
                     .arg(formatEstimate(totalMomentumOf(collision.before, masses), "kg·m/s"),
                          formatEstimate(totalMomentumOf(collision.after, masses), "kg·m/s")));
    if (!wereWeighed) {
        lines.append(
            Words::tr("That takes each mass as %1. Momentum is conserved if cart 2 has %2 "
                      "times the mass of cart 1.")
                .arg(formatMeasure(masses[0], "kg"), formatEstimate(collision.ratioOfMasses())));
    }
    lines.append(Words::tr("e = %1. Velocities to the right are positive.")
                     .arg(formatEstimate(collision.restitution())));
    return lines.join('\n');
}

} // namespace

std::optional<SubjectScene> sceneOfFilmedCart(FilmStaging& staging) {
    FilmedTrack track(staging);
    const std::optional<SteadyRun> run = findSteadyRun(track.positionsOf(0));
    if (!run) {
        return std::nullopt;
    }
    track.setOrigin(run->start.position.value, run->start.time);
    Scene scene = sceneAlongTrack(
        Words::tr("A real cart"),
        Words::tr(
            "The engine's cart has the real one's first velocity. One steady force stands for "
            "the net force on it."),
        Words::tr("Is the cart's acceleration steady?"));
    BodySpec& cart = track.addCart(scene, "cart", run->start, run->end);
    const Estimate& acceleration = run->start.acceleration;
    cart.force = track.inScene(cart.mass * acceleration.value);
    QString finding =
        Words::tr("Along the track, the cart starts at %1 and accelerates at %2, for %3. To the "
                  "right is positive.")
            .arg(formatEstimate(run->start.velocity, "m/s"), formatEstimate(acceleration, "m/s²"),
                 formatMeasure(run->end - run->start.time, "s"));
    if (track.slopes()) {
        finding += ' ' + Words::tr("In the picture, the track slopes at %1°.")
                             .arg(formatNumber(std::abs(track.degrees()), 2));
    }
    scene.measurements.front().finding = finding.toStdString();
    return SubjectScene{scene,
                        {.overlays = Overlay::Velocity,
                         .charts = {{ChartKind::Custom, {}, "cart.x"}, {ChartKind::Velocity}},
                         .selected = 0},
                        {},
                        track.doubt()};
}

std::optional<SubjectScene> sceneOfFilmedCollision(FilmStaging& staging) {
    FilmedTrack track(staging);
    const std::optional<CartCollision> collision =
        staging.realPaths().size() == 2 ? findCollision(track.positionsOf(0), track.positionsOf(1))
                                        : std::nullopt;
    if (!collision) {
        return std::nullopt;
    }
    const double first = collision->before[0].position.value;
    const double second = collision->before[1].position.value;
    track.setOrigin((first + second) / 2, collision->times.min);
    Scene scene = sceneAlongTrack(
        Words::tr("A real collision"),
        Words::tr("The engine's carts meet as the real ones do, with the same e. They have no "
                  "friction, so their total momentum stays the same."),
        Words::tr("Is the total momentum the same after the collision?"));
    for (std::size_t i = 0; i < 2; ++i) {
        MotionOnLine arrival = collision->before[i];
        arrival.acceleration = {};
        BodySpec& cart =
            track.addCart(scene, "cart" + std::to_string(i + 1), arrival, collision->times.max);
        cart.shape.width = toFilmedDigits(std::abs(second - first)); // So they touch at that time.
        cart.shape.height = std::max(cart.shape.height, roundedTo(cart.shape.width / 3, 2));
        cart.restitution = toFilmedDigits(std::clamp(collision->restitution().value, 0.0, 1.0));
    }
    const bool wereWeighed =
        filmedMassOf(staging.experiment(), 0) && filmedMassOf(staging.experiment(), 1);
    if (!wereWeighed) {
        scene.bodies[0].mass = scene.bodies[1].mass = BodySpec{}.mass;
    }
    scene.measurements.front().finding =
        collisionInWords(*collision, {scene.bodies[0].mass, scene.bodies[1].mass}, wereWeighed)
            .toStdString();
    return SubjectScene{
        scene,
        {.charts = {{ChartKind::MomentumBars}, {ChartKind::Position, {"cart2"}}}, .selected = 0},
        {},
        track.doubt()};
}

} // namespace impulselab
