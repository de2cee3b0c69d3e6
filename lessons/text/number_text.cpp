#include "lessons/text/number_text.h"

#include "engine/scene/spelling.h"

#include <QRegularExpression>
#include <cmath>

namespace impulselab {
namespace {

/// What is left of 0 by the solver and by rounding. Asking for more digits shows more of it.
constexpr double usualNoise = 1e-9;
constexpr QChar minusSign(0x2212);
constexpr QChar noBreakSpace(0x00A0);

/// With the digits of any script as 0 to 9, and without the marks that set the writing's direction.
QString inPlainDigits(const QString& text) {
    QString plain;
    for (const char32_t letter : text.toUcs4()) {
        if (QChar::digitValue(letter) >= 0) {
            plain += QString::number(QChar::digitValue(letter));
        } else if (QChar::isSpace(letter)) {
            plain += ' ';
        } else if (QChar::category(letter) != QChar::Other_Format) {
            plain += QString::fromUcs4(&letter, 1);
        }
    }
    return plain;
}

/// Whether the mark parts thousands here, as in 12,500 or 1,00,000, and is no decimal mark.
bool isGrouped(const QString& number, const QString& mark) {
    const QRegularExpression grouped(QString(R"(^[-+]?[1-9]\d*(%1\d{2,3})*%1\d{3}(?!\d|%1))")
                                         .arg(QRegularExpression::escape(mark)));
    return !mark.isEmpty() && number.contains(grouped);
}

QString superscript(int exponent) {
    const QString digits = QStringLiteral("⁰¹²³⁴⁵⁶⁷⁸⁹");
    QString text;
    for (const QChar letter : QString::number(exponent)) {
        text += letter.isDigit() ? digits[letter.digitValue()] : QChar(0x207B);
    }
    return text;
}

} // namespace

double roundedTo(double value, int digits) {
    const double noise = usualNoise * std::pow(10.0, std::min(0, usualDigits - digits));
    return std::abs(value) < noise ? 0 : QString::number(value, 'e', digits - 1).toDouble();
}

QString formatNumber(double value, int digits) {
    if (!std::isfinite(value)) {
        return QStringLiteral("—");
    }
    const double rounded = roundedTo(value, digits);
    if (rounded == 0) {
        return QStringLiteral("0");
    }
    QLocale locale;
    locale.setNumberOptions(QLocale::OmitGroupSeparator);
    const int exponent = QString::number(rounded, 'e', digits - 1).section('e', 1).toInt();
    const double size = std::abs(rounded);
    const QString text = exponent >= -4 && exponent < 6
                             ? locale.toString(size, 'f', std::max(0, digits - 1 - exponent))
                             : locale.toString(size / std::pow(10.0, exponent), 'f', digits - 1) +
                                   QStringLiteral("×10") + superscript(exponent);
    return rounded < 0 ? minusSign + text : text;
}

QString formatMeasure(double value, const QString& unit, int digits) {
    // A slash would otherwise allow a break inside "m/s".
    const QString joined = QString(unit).replace('/', QStringLiteral("/\u2060"));
    return formatNumber(value, digits) + (unit.isEmpty() ? QString() : noBreakSpace + joined);
}

std::optional<double> readTypedNumber(const QString& text, const QLocale& locale) {
    static const QRegularExpression timesTen(R"(×10(?=[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]))");
    QString number = inPlainDigits(QString(text).replace(timesTen, "e")).trimmed();
    number = number.toLower().replace(inPlainDigits(locale.exponential()).toLower(), "e");
    for (const QString& minus :
         {inPlainDigits(locale.negativeSign()), QString(minusSign), QString("⁻")}) {
        number.replace(minus, "-");
    }
    for (const QString& mark : {inPlainDigits(locale.groupSeparator()), QString(" ")}) {
        const qlonglong whole = QString(number).remove(mark).toLongLong();
        if (isGrouped(number, mark) || number == inPlainDigits(locale.toString(whole))) {
            number.remove(mark);
        }
    }
    return parseNumber(number.replace(locale.decimalPoint(), ".").replace(',', '.').toStdString());
}

} // namespace impulselab
