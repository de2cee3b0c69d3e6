#include "gui/canvas/overlays/velocity_arrows.h"

namespace impulselab {
namespace {

/// Slower than this, in m/s or rad/s, is at rest as far as a picture goes.
constexpr double still = 1e-4;

} // namespace

ArrowScale velocityScale(Sketch& sketch, double fastest) {
    return sketch.arrowScale(std::max(fastest, 0.01), velocityInk(), Words::tr("velocity"), "m/s");
}

double playingSpeedLimit(const Camera& camera, const Playback& playback) {
    // Leaving room for the speeds that a fall will bring keeps the scale from changing in mid-air.
    const double room =
        std::sqrt(length(playback.state().settings.gravity) * 2 * camera.visible().extent().y);
    return 1.6 * std::max({peaksOf(playback).speed, room, 0.5});
}

Vec2 drawSpin(Sketch& sketch, Vec2 centre, double radius, double spin, const Ink& ink) {
    return std::abs(spin) < 1e-3
               ? centre
               : sketch.curl(centre, radius, std::copysign(0.5, spin) + 4.5 * std::tanh(spin / 10),
                             ink);
}

void drawVelocityChange(Sketch& sketch, const Body& body, const event::VelocityChange& change,
                        const ArrowScale& scale) {
    // In a head-on hit everything lies on one line, so the two arrows step aside from it.
    const Vec2 along = normalized(change.after.linear - change.before.linear, {0, 1});
    const Vec2 aside = sketch.metres(26) * perpendicular(along.y < 0 ? -along : along);
    const auto draw = [&](const Velocity& velocity, Vec2 offset, double curlRadius, const Ink& ink,
                          const QString& text) {
        const Vec2 tail = body.pose.position + offset;
        const Vec2 tip = tail + scale(velocity.linear);
        if (length(velocity.linear) > still) {
            sketch.arrow(tail, tip, ink);
            sketch.label(tail + 0.25 * (tip - tail),
                         text.arg(formatMeasure(length(velocity.linear), "m/s")), ink.colour,
                         offset);
        }
        return drawSpin(sketch, body.pose.position, curlRadius, velocity.angular,
                        {ink.colour, 1.5});
    };
    draw(change.before, aside, 22, velocityInk().faint().dashed().showing("before start vxBefore"),
         Words::tr("before %1"));
    const Vec2 curlEnd = draw(change.after, -aside, 28, velocityInk().showing("after vxAfter"),
                              Words::tr("after %1"));
    if (curlEnd != body.pose.position) {
        sketch.label(curlEnd, formatMeasure(change.after.angular, "rad/s"), velocityInk().colour,
                     curlEnd - body.pose.position);
    }
}

} // namespace impulselab
