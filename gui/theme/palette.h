#pragma once

#include <QColor>
#include <array>
#include <cstdint>

namespace impulselab {

enum class Theme : std::uint8_t { Light, Dark, HighContrast };

/// As the command line and the settings spell them.
inline constexpr std::array themeNames{"light", "dark", "contrast"};

/// Every colour of a theme. The hues are Okabe and Ito's, made dark or light enough to carry text.
struct Palette {
    QColor paper;
    QColor panel;
    QColor ink;
    QColor softInk;
    QColor rule;
    QColor grid;
    QColor accent;
    QColor accentWash;
    QColor spotlight; ///< Behind whatever is being pointed at.
    QColor staticBody;

    QColor shapeA;
    QColor shapeB;
    QColor overlap;
    QColor gap;
    QColor velocity;
    QColor impulse;
    QColor friction;
    QColor force;

    /// Near the paper's, so that what is drawn over a body stands out.
    std::array<QColor, 6> bodies;
};

const Palette& paletteOf(Theme theme);

} // namespace impulselab
