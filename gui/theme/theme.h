#pragma once

#include "engine/trace/wording.h"

#include <QColor>
#include <QFont>
#include <QIcon>

/// The one set of colours and fonts, shared by the canvas, the charts, the formulas and the panels.
namespace impulselab::theme {

inline constexpr QColor paper{0xFF, 0xFF, 0xFF};
inline constexpr QColor panel{0xF5, 0xF6, 0xF8};
inline constexpr QColor ink{0x1E, 0x25, 0x30};
inline constexpr QColor softInk{0x5A, 0x64, 0x72};
inline constexpr QColor rule{0xD5, 0xD9, 0xE0};
inline constexpr QColor grid{0xEE, 0xF0, 0xF4};
inline constexpr QColor accent{0x1F, 0x4E, 0x8C};
inline constexpr QColor accentWash{0xE3, 0xEC, 0xF8};
inline constexpr QColor spotlight{0xFF, 0xE9, 0x8A};
inline constexpr QColor staticBody{0xDD, 0xE0, 0xE5};

/// The Okabe–Ito hues, darkened where they have to carry text.
QColor colourOf(Meaning meaning);

/// Pale, so that what is drawn over a body stands out.
QColor bodyColour(int index);

QColor withAlpha(QColor colour, double alpha);

/// Most of the way to the paper's colour, but opaque.
QColor faded(const QColor& colour);

QFont textFont(int pixels = 13, QFont::Weight weight = QFont::Normal);
QFont mathFont(int pixels);
QFont codeFont();

/// One of resources/icons, by its name.
QIcon icon(const QString& name);

/// Styles the whole application.
void apply();

} // namespace impulselab::theme
