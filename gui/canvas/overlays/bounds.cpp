// Bounds: the box around each shape, measured for the one in focus.

#include "gui/canvas/overlays/overlays.h"

namespace impulselab {

void drawBounds(Sketch& sketch, const Focus& focus) {
    for (const event::BoxFitted* fitted : eventsIn<event::BoxFitted>(focus.past())) {
        sketch.box(fitted->box, boxInk().dashed());
        sketch.legend(Glyph::Box, boxInk().dashed(), Words::tr("bounding box"));
    }
    const auto* fitted = focus.as<event::BoxFitted>();
    if (fitted == nullptr) {
        return;
    }
    const Aabb& box = fitted->box;
    const Ink ink = Ink{theme::accent(), 1.5};
    sketch.box(box, ink, ink.wash(0.05));
    sketch.dot(box.min, ink.showing("min"));
    sketch.dot(box.max, ink.showing("max"));
    sketch.label(sketch.camera().nearestInView(box.min, 1),
                 Words::tr("min %1").arg(formatVector(box.min, {})), ink.colour, {-1, -1});
    sketch.label(sketch.camera().nearestInView(box.max, 1),
                 Words::tr("max %1").arg(formatVector(box.max, {})), ink.colour, {1, 1});

    const Vec2 centre = box.centre();
    const Ink extentInk = Ink::of(Meaning::None).showing("extent");
    sketch.arrow(centre, {box.max.x, centre.y}, extentInk);
    sketch.arrow(centre, {centre.x, box.max.y}, extentInk);
    sketch.dot(centre, Ink{}.showing("centre"), 3);
    sketch.label({box.max.x, centre.y}, Words::tr("extent %1").arg(formatVector(box.extent(), {})),
                 theme::ink(), {1, 0});
    sketch.label(centre, Words::tr("centre %1").arg(formatVector(centre, {})), theme::ink(),
                 {0, -1});
}

} // namespace impulselab
