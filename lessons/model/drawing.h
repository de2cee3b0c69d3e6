#pragma once

#include "lessons/text/live_text.h"

#include <QString>
#include <string>
#include <vector>

namespace impulselab {

/// Something that a page draws on the canvas. Its places follow the engine's quantities.
struct Drawing {
    enum class Kind : std::uint8_t { Label, Line, Arrow, Area, Curve };
    struct Place {
        Expression x;
        Expression y;
    };

    Kind kind = Kind::Label;
    std::vector<Place> places{};
    BodyId body = noBody; ///< What a label belongs to, if it is a body.
    Interval range{};     ///< Of a curve's parameter.
    Meaning colour = Meaning::None;
    LiveText label{};

    /// Empty if any of them is not finite.
    std::vector<Vec2> pointsAt(const Moment& moment) const;
};

/// Throws std::invalid_argument.
Drawing readDrawing(Drawing::Kind kind, const QString& value,
                    const std::vector<std::string>& bodyNames);

/// Cuts " as COLOUR" off the end of the text, if it is there.
Meaning takeColour(QString& text);

} // namespace impulselab
