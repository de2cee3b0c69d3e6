#pragma once

#include <QPainter>

#include <functional>
#include <string>

namespace impulselab {

/// Records what `paint` draws, for resources/web/drawing.js to draw again. There is one command a
/// line, and lengths are whole numbers of quarter pixels. Pictures made of pixels are left out.
///
///     f COLOUR [HATCH A B C D E F]     the fill, with the matrix of its hatching; "f" for none
///     s COLOUR WIDTH CAP JOIN DASH...  the stroke; "s" for none
///     c X Y WIDTH HEIGHT               the clipping rectangle; "c" for none
///     p PATH                           a path, as SVG writes it
///     e X Y RX RY                      an ellipse
///     t X Y WIDTH DEGREES SIZE WEIGHT WORDS    text, in the colour of the stroke
std::string drawingCommandsOf(QSize size, const std::function<void(QPainter&)>& paint);

} // namespace impulselab
