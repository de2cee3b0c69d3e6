#pragma once

#include <QLocale>
#include <QString>

#include <optional>

namespace impulselab {

inline constexpr int usualDigits = 3;

/// The value that formatNumber shows. Rounding noise counts as 0.
double roundedTo(double value, int digits);

/// With that many significant digits, a real minus sign, and the locale's decimal mark.
QString formatNumber(double value, int digits = usualDigits);

/// The number and its unit, which a line never breaks between.
QString formatMeasure(double value, const QString& unit, int digits = usualDigits);

/// Reads back every number that the program shows, thousands and all. Whatever the locale, it also
/// takes a decimal point or a decimal comma where that cannot be a mark between thousands.
std::optional<double> readTypedNumber(const QString& text, const QLocale& locale = {});

} // namespace impulselab
