#include "gui/theme/theme.h"

#include <QApplication>
#include <QFile>
#include <QPainter>
#include <QPalette>
#include <QSvgRenderer>

namespace impulselab::theme {
namespace {

QFont fontOf(const QStringList& families, QFont::StyleHint fallback, int pixels) {
    QFont font;
    font.setFamilies(families);
    font.setStyleHint(fallback);
    font.setPixelSize(pixels);
    return font;
}

QString styleSheet() {
    QFile file(":/resources/style.qss");
    QString sheet = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    const std::initializer_list<std::pair<const char*, QColor>> colours{
        {"@paper", paper},
        {"@panel", panel},
        {"@ink", ink},
        {"@softInk", softInk},
        {"@rule", rule},
        {"@wash", accentWash},
        {"@accent", accent},
        {"@right", colourOf(Meaning::Gap)},
        {"@wrong", colourOf(Meaning::Impulse)}};
    for (const auto& [name, colour] : colours) {
        sheet.replace(name, colour.name());
    }
    return sheet;
}

} // namespace

QColor colourOf(Meaning meaning) {
    switch (meaning) {
    case Meaning::ShapeA:
        return {0x5B, 0x45, 0xC2};
    case Meaning::ShapeB:
        return {0x00, 0x7A, 0x87};
    case Meaning::Overlap:
        return {0xA3, 0x66, 0x00};
    case Meaning::Gap:
        return {0x00, 0x7D, 0x4F};
    case Meaning::Velocity:
        return {0x00, 0x6C, 0xB8};
    case Meaning::Impulse:
    case Meaning::Loss:
        return {0xC4, 0x42, 0x00};
    case Meaning::Friction:
        return {0xAD, 0x3E, 0x7F};
    case Meaning::Force:
        return {0x6B, 0x72, 0x00};
    case Meaning::Normal:
    case Meaning::None:
        break;
    }
    return ink;
}

QColor bodyColour(int index) {
    constexpr std::array<QRgb, 6> fills{0xCFE6D4, 0xFBDDA6, 0xBFDDF4, 0xF3CCD9, 0xDAD4F2, 0xF3EDAE};
    return {fills[static_cast<std::size_t>(index) % fills.size()]};
}

QColor withAlpha(QColor colour, double alpha) {
    colour.setAlphaF(static_cast<float>(alpha));
    return colour;
}

QColor faded(const QColor& colour) {
    const auto mix = [](int own, int background) { return (2 * own + 3 * background) / 5; };
    return {mix(colour.red(), paper.red()), mix(colour.green(), paper.green()),
            mix(colour.blue(), paper.blue())};
}

QFont textFont(int pixels, QFont::Weight weight) {
    QFont font = fontOf({"Inter", "DejaVu Sans"}, QFont::SansSerif, pixels);
    font.setWeight(weight);
    return font;
}

QFont mathFont(int pixels) {
    return fontOf({"Liberation Serif", "Times New Roman", "DejaVu Serif"}, QFont::Serif, pixels);
}

QFont codeFont() {
    return fontOf({"DejaVu Sans Mono", "Liberation Mono"}, QFont::Monospace, 11);
}

QIcon icon(const QString& name) {
    // Drawn here, and not by Qt's icon plug-in, which a system may not have.
    constexpr int side = 64;
    QPixmap picture(side, side);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    QSvgRenderer(":/resources/icons/" + name + ".svg").render(&painter);
    painter.end();
    return picture;
}

void apply() {
    QApplication::setStyle("Fusion");
    QPalette palette(ink, panel, paper, softInk, rule, ink, paper, paper, panel);
    palette.setColor(QPalette::Highlight, accent);
    palette.setColor(QPalette::HighlightedText, paper);
    palette.setColor(QPalette::PlaceholderText, softInk);
    QApplication::setPalette(palette);
    QApplication::setFont(textFont());
    QApplication::setWindowIcon(icon("impulselab"));
    qApp->setStyleSheet(styleSheet());
}

} // namespace impulselab::theme
