// An impulse as three pictures: the approach, the push, and the result.

#include "engine/playback/event_facts.h"
#include "gui/canvas/overlays/impulse_arrows.h"
#include "gui/canvas/overlays/velocity_arrows.h"

#include <QPainter>

namespace impulselab {
namespace {

/// The two bodies' velocities on either side of the push, and their relative speed at the point.
struct Sides {
    std::array<event::VelocityChange, 2> bodies;
    double speedBefore;
    double speedAfter;
};

/// The impulses of a round act together, so the bodies never have the velocities in between.
Sides sidesOf(const Focus& focus, const event::Push& push) {
    Sides sides{{push.a, push.b}, push.speedBefore, push.speedAfter};
    const auto* bounce = focus.as<event::Bounced>();
    if (bounce == nullptr || bounce->alone) {
        return sides;
    }
    sides.bodies[0].before = bounce->startA;
    sides.bodies[1].before = bounce->startB;
    sides.speedBefore = push.startSpeed;
    sides.speedAfter = bounce->partingSpeed;
    for (const Entry& entry : focus.phase.groupOf(focus.index)) {
        for (const event::VelocityChange* later : velocityChangesOf(entry.event)) {
            for (event::VelocityChange& own : sides.bodies) {
                own.after = later != nullptr && later->body == own.body ? later->after : own.after;
            }
        }
    }
    return sides;
}

void drawHeading(Sketch& sketch, const QString& text) {
    QPainter& painter = sketch.painter();
    painter.setFont(theme::textFont(13, QFont::DemiBold));
    const QRectF view({}, sketch.camera().size);
    const QRectF area(1, 1, painter.fontMetrics().horizontalAdvance(text) + 14, 20);
    painter.fillRect(area, theme::paper());
    painter.setPen(theme::ink());
    painter.drawText(area, Qt::AlignCenter, text);
    painter.setPen(QPen(theme::rule(), 2));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(view);
    sketch.reserve(area);
}

void drawMotion(Sketch& sketch, const Focus& focus, const event::Push& push, bool isAfter) {
    const Sides sides = sidesOf(focus, push);

    // The relative speed is drawn on a body that can move, so it turns round if that is a.
    const bool isOnB = focus.world.isDynamic(push.b.body);
    const Vec2 point = isOnB ? push.pointOnB : push.pointOnA;
    const Vec2 way = isOnB ? push.direction : -push.direction;
    const ArrowScale scale = velocityScale(
        sketch, std::max({fastestIn(sides.bodies[0], sketch, focus),
                          fastestIn(sides.bodies[1], sketch, focus),
                          largestKeeping(point, sides.speedBefore * way, sketch.camera()),
                          largestKeeping(point, sides.speedAfter * way, sketch.camera())}));

    const double speed = isAfter ? sides.speedAfter : sides.speedBefore;
    const Ink relative = Ink{velocityInk().colour, 1.3}.showing(
        isAfter ? "speedAfter partingSpeed" : "speedBefore approachSpeed stretchSpeed relative");
    const QString ofImpact = isAfter ? Words::tr("parting at %1") : Words::tr("approaching at %1");
    const QString ofOthers = isAfter ? Words::tr("u′ = %1") : Words::tr("u = %1");
    const bool isBounce = focus.as<event::Bounced>() != nullptr;
    const double shown = std::abs(speed) < 1e-9 ? 0 : speed;
    sketch.arrow(point, point + scale(speed * way), relative);
    sketch.dot(point, Ink::of(Meaning::Overlap), 3.5);
    sketch.label(point,
                 (isBounce ? ofImpact : ofOthers)
                     .arg(formatMeasure(isBounce && !isAfter ? -shown : shown, "m/s")),
                 relative.colour, -way);

    for (const event::VelocityChange& change : sides.bodies) {
        if (!focus.world.isDynamic(change.body)) {
            continue;
        }
        const Velocity& velocity = isAfter ? change.after : change.before;
        const Vec2 centre = focus.world.poseOf(change.body).position;
        const Vec2 tip = centre + scale(velocity.linear);
        sketch.dot(centre, Ink{theme::softInk()}, 2.5);
        if (length(tip - centre) > sketch.metres(2)) {
            sketch.arrow(centre, tip, velocityInk());
            sketch.label(midpoint(centre, tip), formatMeasure(length(velocity.linear), "m/s"),
                         velocityInk().colour, perpendicular(tip - centre));
        }
        if (const Vec2 end =
                drawSpin(sketch, centre, 20, velocity.angular, {velocityInk().colour, 1.5});
            end != centre) {
            sketch.label(sketch.camera().nearestInView(end, 1),
                         formatMeasure(velocity.angular, "rad/s"), velocityInk().colour,
                         end - centre);
        }
    }
}

/// Friction has a scale of its own, or it would be a speck beside the normal's impulse.
ArrowScale drawFrictionLimit(Sketch& sketch, const Focus& focus, const Total& total) {
    const Wording wording = wordingOf(focus.event());
    const Term* term = wording.find("limit");
    const double limit = term != nullptr ? std::get<double>(term->value) : 0;
    const bool showsLimit =
        limit > 0 && (limit < 2.5 * length(total.impulse) || length(total.impulse) < limit / 1e6);
    const Vec2 reach = limit * pushOf(focus.event())->direction;
    const ArrowScale scale = sketch.arrowScale(
        largestKeeping(showsLimit ? Total{total.pair, total.points, reach} : total,
                       sketch.camera()),
        frictionInk(), Words::tr("friction"), "N·s");
    if (showsLimit) {
        const Ink ink = Ink{frictionInk().colour, 1}.dashed().showing("limit");
        const Vec2 beside = total.points.to + sketch.metres(18) * perpendicular(normalized(reach));
        sketch.measure(beside - scale(reach), beside + scale(reach), ink);
        sketch.legend(Glyph::Line, ink, Words::tr("its limit"));
    }
    return scale;
}

void drawPush(Sketch& sketch, const Focus& focus, const event::Push& push) {
    const Total total = totalInFocus(focus);
    const Ink ofNormal =
        focus.phase.phase == Phase::Forces ? Ink::of(Meaning::Force, 3) : impulseInk();
    const Ink ink = (total.isFriction ? frictionInk() : ofNormal)
                        .showing("impulse total force squeeze rebound");
    drawLeverArms(sketch, focus, push);
    ArrowScale scale;
    if (total.isFriction) {
        scale = drawFrictionLimit(sketch, focus, total);
    } else {
        drawContactOf(sketch, focus, push, focus.phase.phase == Phase::Impacts);
        std::vector<Total> others = totalsOf(
            focus.phase.phase == Phase::Impacts ? focus.phase.groupOf(focus.index) : focus.past());
        std::erase_if(others, [&](const Total& other) {
            return other.isFriction || !sketch.camera().visible().contains(other.points.to);
        });
        double largest = largestKeeping(total, sketch.camera());
        for (const Total& other : others) {
            largest = std::max(largest, std::min(length(other.impulse), 4 * length(total.impulse)));
        }
        scale = sketch.arrowScale(largest, ofNormal, Words::tr("impulse"), "N·s");
        for (const Total& other : others) {
            drawPair(sketch, focus, other, scale, Ink{ofNormal.colour, 1.6}.faint(0.45));
        }
    }
    drawPair(sketch, focus, total, scale, ink);
    sketch.dot(push.pointOnB, Ink::of(Meaning::Overlap), 3.5);

    const bool isTotal = wordingOf(focus.event()).find("total") != nullptr;
    const QString text = isTotal ? Words::tr("total %1") : Words::tr("j = %1");
    sketch.label(push.pointOnB, text.arg(formatMeasure(dot(total.impulse, push.direction), "N·s")),
                 ink.colour,
                 (focus.world.isDynamic(push.b.body) ? -1 : 1) *
                     (push.direction + perpendicular(push.direction)));
}

} // namespace

void drawImpulsePicture(Sketch& sketch, const Focus& focus, ImpulsePicture picture) {
    const event::Push& push = *pushOf(focus.event());
    const bool isBounce = focus.as<event::Bounced>() != nullptr;
    if (picture == ImpulsePicture::Push) {
        drawPush(sketch, focus, push);
    } else {
        drawMotion(sketch, focus, push, picture == ImpulsePicture::After);
    }
    const std::array headings{isBounce ? Words::tr("1  Approach") : Words::tr("1  Before"),
                              isFriction(focus.event()) ? Words::tr("2  Friction")
                                                        : Words::tr("2  Push"),
                              Words::tr("3  Result")};
    drawHeading(sketch, headings[static_cast<std::size_t>(picture)]);
}

} // namespace impulselab
