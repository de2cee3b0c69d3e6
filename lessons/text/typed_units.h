#pragma once

#include <QLocale>
#include <QMap>

#include <optional>

/// Numbers that are typed with a unit. resources/web/numbers.js follows the same rule.
namespace impulselab {

struct TypedUnit {
    QString base; ///< Units with the same base measure the same kind of quantity.
    double size = 1;
};

/// By their spellings, without the spaces, dots and carets that may stand in them: "kgms-1".
const QMap<QString, TypedUnit>& typedUnits();

/// Reads a number in `unit`. It may be followed by that unit, or by another of the same kind, from
/// which it is converted. Capitals matter, as they do in mJ and MJ.
std::optional<double> readTypedMeasure(const QString& text, const QString& unit,
                                       const QLocale& locale = {});

} // namespace impulselab
