#pragma once

#include "gui/theme/theme.h"

#include <QPen>

namespace impulselab {

/// How a stroke looks. Its width is in pixels, whatever the zoom.
struct Ink {
    QColor colour = theme::ink();
    double width = 1;
    Qt::PenStyle style = Qt::SolidLine;

    /// The names of the terms that it shows, with spaces between. Pointing at one lights it up.
    std::string_view terms{};

    static Ink of(Meaning meaning, double width = 2) { return {theme::colourOf(meaning), width}; }

    Ink faint(double alpha = 0.4) const {
        return {theme::withAlpha(colour, alpha), width, style, terms};
    }
    Ink dashed() const { return {colour, width, Qt::DashLine, terms}; }
    Ink dotted() const { return {colour, width, Qt::DotLine, terms}; }
    Ink showing(std::string_view names) const { return {colour, width, style, names}; }

    QColor wash(double alpha = 0.18) const { return theme::withAlpha(colour, alpha); }
    QPen pen() const { return {colour, width, style, Qt::FlatCap, Qt::RoundJoin}; }
};

} // namespace impulselab
