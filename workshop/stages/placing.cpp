#include "workshop/stages/placing.h"

namespace impulselab::workshop::placing {

BodySpec misplaced(BodySpec body, Slips slips) {
    constexpr double degreesInRadian = 180 / std::numbers::pi;
    for (const auto& [slip, factor] : {std::pair{degrees, degreesInRadian},
                                       {notTurned, 0},
                                       {convertedTwice, 1 / degreesInRadian},
                                       {clockwise, -1}}) {
        body.angleDegrees *= has(slips, slip) ? factor : 1;
    }
    if (has(slips, fullSize)) {
        body.shape.width *= 2;
        body.shape.height *= 2;
    }
    return body;
}

std::vector<Mistake> withMistakes(std::vector<Mistake> own) {
    own.insert(
        own.end(),
        {{degrees, "degrees",
          Text::lasting("The angle goes into sin and cos in degrees, but they take radians."),
          "vectors#where-does-the-corner-go"},
         {notTurned, "not-turned",
          Text::lasting("The shape is not turned: its corners must be turned by the body's angle."),
          "vectors#where-does-the-corner-go"},
         {convertedTwice, "converted-twice",
          Text::lasting("The angle is converted to radians twice, so the shape is hardly turned."),
          "vectors#where-does-the-corner-go"},
         {clockwise, "clockwise",
          Text::lasting(
              "The shape is turned clockwise, but a positive angle turns it anticlockwise: "
              "check the sign of each sine."),
          "vectors#a-bodys-own-axes"},
         {fullSize, "full-size",
          Text::lasting(
              "A box is twice its size: its corners are half its width and half its height "
              "from its centre."),
          "bounding-boxes#two-corners-say-it-all"}});
    return own;
}

} // namespace impulselab::workshop::placing
