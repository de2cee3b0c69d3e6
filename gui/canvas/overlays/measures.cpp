// The ruler, the protractor, and the readout of the selected body.

#include "gui/canvas/overlays/velocity_arrows.h"

#include <numbers>

namespace impulselab {
namespace {

constexpr int measureDigits = 4;
Ink toolInk() {
    return {theme::accent(), 2};
}

QString degrees(double radians) {
    return formatNumber(radians * 180 / std::numbers::pi, measureDigits) + "°";
}

void drawHandles(Sketch& sketch, std::span<const Vec2> handles) {
    for (const Vec2 handle : handles) {
        sketch.dot(handle, toolInk(), 5.5);
        sketch.dot(handle, {theme::paper()}, 1);
    }
}

void drawRuler(Sketch& sketch, const std::array<Vec2, 2>& ends) {
    const Vec2 span = ends[1] - ends[0];
    sketch.measure(ends[0], ends[1], toolInk());
    drawHandles(sketch, ends);
    sketch.label(midpoint(ends[0], ends[1]), formatMeasure(length(span), "m", measureDigits),
                 toolInk().colour, perpendicular(span));
}

void drawProtractor(Sketch& sketch, const std::array<Vec2, 3>& points) {
    const Vec2 corner = points[1];
    const Vec2 first = normalized(points[0] - corner);
    const Vec2 second = normalized(points[2] - corner);
    const double angle = turnBetween(first, second);
    const auto onArc = [&](double share) {
        return corner + sketch.metres(36) * (Mat22::rotation(share * angle) * first);
    };
    constexpr int pieces = 16;
    std::vector<Vec2> wedge{corner};
    for (int i = 0; i <= pieces; ++i) {
        wedge.push_back(onArc(static_cast<double>(i) / pieces));
    }
    sketch.polygon(wedge, {toolInk().colour, 1}, toolInk().wash());
    sketch.line(corner, points[0], toolInk());
    sketch.line(corner, points[2], toolInk());
    drawHandles(sketch, points);
    sketch.label(onArc(0.5), degrees(std::abs(angle)), toolInk().colour, onArc(0.5) - corner);
}

/// With no body selected, of all the bodies as if they were one at their centre of mass.
void drawReadout(Sketch& sketch, const Playback& playback) {
    const WorldState& world = playback.state();
    const bool isOfAll = playback.selected() == noBody;
    Body body = isOfAll ? Body{.pose = {world.centreOfMass()},
                               .velocity = {world.centreOfMassVelocity()},
                               .mass = world.mass()}
                        : world.bodies[playback.selected()];
    body.velocity.linear -= playback.frame().velocity(world);
    const Vec2 place = body.pose.position - playback.frame().position(world);
    QStringList lines{Words::tr("%1 at %2")
                          .arg(isOfAll ? Words::tr("centre of mass")
                                       : nameOf(playback.selected(), playback.names()),
                               formatVector(place, "m")),
                      Words::tr("velocity %1").arg(formatVector(body.velocity.linear, "m/s")),
                      Words::tr("speed %1").arg(formatMeasure(length(body.velocity.linear), "m/s")),
                      Words::tr("momentum %1").arg(formatVector(body.momentum(), "kg·m/s")),
                      Words::tr("kinetic %1").arg(formatMeasure(body.kineticEnergy(), "J"))};
    if (!isOfAll) {
        lines << Words::tr("turned %1").arg(degrees(body.pose.angle))
              << Words::tr("spin %1").arg(formatMeasure(body.velocity.angular, "rad/s"));
    }
    for (const QString& line : lines) {
        sketch.legend(Glyph::None, {}, line);
    }
    if (playback.inside() != nullptr) {
        return; // The phase has arrows of its own, at its own scale.
    }
    const Vec2 centre = body.pose.position;
    const Vec2 arrow = playingVelocityScale(sketch, playback)(body.velocity.linear);
    const Ink component = Ink{velocityInk().colour, 1.3}.dashed();
    sketch.arrow(centre, centre + arrow, velocityInk());
    for (const auto& [part, name, value] :
         {std::tuple(Vec2{arrow.x, 0}, Words::tr("horizontal %1"), body.velocity.linear.x),
          std::tuple(Vec2{0, arrow.y}, Words::tr("vertical %1"), body.velocity.linear.y)}) {
        if (length(part) > sketch.metres(2)) {
            sketch.arrow(centre, centre + part, component);
            sketch.label(centre + part, name.arg(formatMeasure(value, "m/s")), component.colour,
                         part);
        }
    }
}

} // namespace

void drawMeasures(Sketch& sketch, const Playback& playback, const Measures& measures) {
    if (measures.ruler) {
        drawRuler(sketch, *measures.ruler);
    }
    if (measures.protractor) {
        drawProtractor(sketch, *measures.protractor);
    }
    if (measures.readout) {
        drawReadout(sketch, playback);
    }
    drawInstruments(sketch, playback, measures);
}

} // namespace impulselab
