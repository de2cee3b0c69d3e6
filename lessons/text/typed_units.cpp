#include "lessons/text/typed_units.h"

#include "engine/measurement/units.h"
#include "lessons/text/number_text.h"

#include <QRegularExpression>
#include <array>
#include <cmath>
#include <numbers>

namespace impulselab {
namespace {

constexpr qsizetype longestTypedUnit = 30;

/// A conversion keeps this many, so that 35 cm is exactly what 0.35 m is.
constexpr int digitsAfterConversion = 12;

constexpr double fullTurn = 2 * std::numbers::pi;

/// These add to the units of tables. In a table, "g" and "h" could as well be gravity and height.
constexpr auto unitsOfAnswers = std::to_array<Unit>({
    {"second", "s"},
    {"minutes", "s", 60},
    {"h", "s", 3600},
    {"metre", "m"},
    {"meter", "m"},
    {"km", "m", 1e3},
    {"µm", "m", 1e-6},
    {"mm/s", "m/s", 1e-3},
    {"km/s", "m/s", 1e3},
    {"kph", "m/s", 1 / 3.6},
    {"mph", "m/s", 0.44704},
    {"N/kg", "m/s²"},
    {"radians", "rad"},
    {"degree", "rad", fullTurn / 360},
    {"rev/s", "rad/s", fullTurn},
    {"rpm", "rad/s", fullTurn / 60},
    {"rad/s²", "rad/s²"},
    {"/s", "/s"},
    {"1/s", "/s"},
    {"Hz", "/s"},
    {"Kg", "kg"},
    {"kilograms", "kg"},
    {"g", "kg", 1e-3},
    {"grams", "kg", 1e-3},
    {"mg", "kg", 1e-6},
    {"kg/m", "kg/m"},
    {"newtons", "N"},
    {"kg·m/s²", "N"},
    {"mN", "N", 1e-3},
    {"kN", "N", 1e3},
    {"joules", "J"},
    {"kg·m²/s²", "J"},
    {"kJ", "J", 1e3},
    {"MJ", "J", 1e6},
    {"W", "W"},
    {"J/s", "W"},
    {"kW", "W", 1e3},
    {"N·s", "kg·m/s"},
    {"kN·s", "kg·m/s", 1e3},
    {"g·m/s", "kg·m/s", 1e-3},
    {"N·m", "N·m"},
    {"N·cm", "N·m", 0.01},
    {"N/m", "N/m"},
    {"N/cm", "N/m", 100},
    {"kN/m", "N/m", 1e3},
    {"N·s/m", "N·s/m"},
    {"kg/s", "N·s/m"},
    {"kg·m²", "kg·m²"},
    {"kg·m²/s", "kg·m²/s"},
    {"N·m·s", "kg·m²/s"},
    {"", ""},
    {"%", "", 0.01},
    {"percent", "", 0.01},
});

/// Phones' keyboards offer º and ˚, which look like the degree sign.
QString spellingOfUnit(QString unit) {
    static const QRegularExpression ignored(R"([\s\p{Z}\p{Cf}·⋅∙•*.^])");
    return unit.replace(u'º', u'°')
        .replace(u'˚', u'°')
        .normalized(QString::NormalizationForm_KC)
        .replace(u'−', '-')
        .remove(ignored);
}

QMap<QString, TypedUnit> collectTypedUnits() {
    QMap<QString, TypedUnit> units;
    const auto add = [&](std::string_view name, const Unit& unit) {
        static const QRegularExpression fraction(R"(^([^/]*)/(\pL+)(\d?)$)");
        const TypedUnit typed{QString::fromStdString(std::string(unit.base)), unit.size};
        const QString spelling = spellingOfUnit(QString::fromStdString(std::string(name)));
        units[spelling] = typed;
        if (const QRegularExpressionMatch parts = fraction.match(spelling); parts.hasMatch()) {
            const QString power = parts.capturedLength(3) > 0 ? parts.captured(3) : "1";
            units[parts.captured(1) + parts.captured(2) + '-' + power] = typed; // m/s² is m s⁻².
        }
    };
    for (const std::span<const Unit> table :
         {knownUnits(), std::span<const Unit>(unitsOfAnswers)}) {
        for (const Unit& unit : table) {
            add(unit.name, unit);
        }
    }
    for (const auto& [spelling, usual] : otherUnitSpellings()) {
        add(spelling, *unitNamed(usual));
    }
    return units;
}

/// A unit that is not in the table, such as "shots", is a kind of its own.
TypedUnit typedUnitOf(const QString& spelling) {
    return typedUnits().value(spelling, {spelling});
}

} // namespace

const QMap<QString, TypedUnit>& typedUnits() {
    static const QMap<QString, TypedUnit> units = collectTypedUnits();
    return units;
}

std::optional<double> readTypedMeasure(const QString& text, const QString& unit,
                                       const QLocale& locale) {
    if (const std::optional<double> bare = readTypedNumber(text, locale)) {
        return bare;
    }
    const QString typed = text.trimmed();
    const TypedUnit wanted = typedUnitOf(spellingOfUnit(unit));
    for (qsizetype length = 1; length < std::min(typed.size(), longestTypedUnit); ++length) {
        const QString spelling = spellingOfUnit(typed.right(length));
        const TypedUnit given = typedUnitOf(spelling);
        const std::optional<double> number = readTypedNumber(typed.chopped(length), locale);
        if (!number || spelling.isEmpty() || given.base != wanted.base) {
            continue;
        }
        const double value = *number * given.size / wanted.size;
        if (std::isfinite(value)) {
            return QString::number(value, 'e', digitsAfterConversion - 1).toDouble();
        }
    }
    return std::nullopt;
}

} // namespace impulselab
