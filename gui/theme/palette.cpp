#include "gui/theme/palette.h"

#include <QRgb>

namespace impulselab {
namespace {

constexpr QColor rgb(QRgb value) {
    return {qRed(value), qGreen(value), qBlue(value)};
}

constexpr std::array paleBodies{rgb(0xCFE6D4), rgb(0xFBDDA6), rgb(0xBFDDF4),
                                rgb(0xF3CCD9), rgb(0xDAD4F2), rgb(0xF3EDAE)};

constexpr Palette light{.paper = rgb(0xFFFFFF),
                        .panel = rgb(0xF5F6F8),
                        .ink = rgb(0x1E2530),
                        .softInk = rgb(0x5A6472),
                        .rule = rgb(0xD5D9E0),
                        .grid = rgb(0xEEF0F4),
                        .accent = rgb(0x1F4E8C),
                        .accentWash = rgb(0xE3ECF8),
                        .spotlight = rgb(0xFFEE9C),
                        .staticBody = rgb(0xDDE0E5),
                        .shapeA = rgb(0x5B45C2),
                        .shapeB = rgb(0x007581),
                        .overlap = rgb(0x955D00),
                        .gap = rgb(0x00794C),
                        .velocity = rgb(0x006CB8),
                        .impulse = rgb(0xBC3F00),
                        .friction = rgb(0xAD3E7F),
                        .force = rgb(0x686F00),
                        .bodies = paleBodies};

constexpr Palette dark{.paper = rgb(0x1B1F27),
                       .panel = rgb(0x252A34),
                       .ink = rgb(0xE8EBF0),
                       .softInk = rgb(0xAAB3C0),
                       .rule = rgb(0x4A5362),
                       .grid = rgb(0x282D38),
                       .accent = rgb(0x8DB8F5),
                       .accentWash = rgb(0x2C3B54),
                       .spotlight = rgb(0x4D4000),
                       .staticBody = rgb(0x3A414E),
                       .shapeA = rgb(0xB9A8FF),
                       .shapeB = rgb(0x4FD3DE),
                       .overlap = rgb(0xF0B040),
                       .gap = rgb(0x4FD6A0),
                       .velocity = rgb(0x6CBCFF),
                       .impulse = rgb(0xFF9A66),
                       .friction = rgb(0xF59BCB),
                       .force = rgb(0xCFD655),
                       .bodies = {rgb(0x33553F), rgb(0x6B4E1C), rgb(0x2A4C6B), rgb(0x663A4A),
                                  rgb(0x463E70), rgb(0x5A5524)}};

/// Black on white, which also survives a weak projector.
constexpr Palette highContrast{.paper = rgb(0xFFFFFF),
                               .panel = rgb(0xFFFFFF),
                               .ink = rgb(0x000000),
                               .softInk = rgb(0x202020),
                               .rule = rgb(0x404040),
                               .grid = rgb(0xDCDCDC),
                               .accent = rgb(0x002C8A),
                               .accentWash = rgb(0xE0EBFF),
                               .spotlight = rgb(0xFFF07A),
                               .staticBody = rgb(0xC8C8C8),
                               .shapeA = rgb(0x4D3AA4),
                               .shapeB = rgb(0x00555E),
                               .overlap = rgb(0x6D4400),
                               .gap = rgb(0x005838),
                               .velocity = rgb(0x004F88),
                               .impulse = rgb(0x892E00),
                               .friction = rgb(0x802D5D),
                               .force = rgb(0x4B5000),
                               .bodies = paleBodies};

} // namespace

const Palette& paletteOf(Theme theme) {
    constexpr std::array palettes{&light, &dark, &highContrast};
    return *palettes[static_cast<std::size_t>(theme)];
}

} // namespace impulselab
