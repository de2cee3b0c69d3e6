#include "lessons/live_text.h"

#include "lessons/number_text.h"

#include <QRegularExpression>

namespace impulselab {

QString LiveText::at(const Moment& moment) const {
    QString text = start;
    for (const Value& value : values) {
        const double number = value.expression.evaluate(moment);
        const bool isCount =
            value.unit.isEmpty() && number == std::floor(number) && std::abs(number) < 1e15;
        text +=
            (isCount ? QString::number(number + 0.0, 'f', 0) : formatMeasure(number, value.unit)) +
            value.textAfter;
    }
    return text;
}

LiveText parseLiveText(const QString& markdown, const std::vector<std::string>& bodyNames) {
    // A single bar sets the unit off; a double one means "or".
    static const QRegularExpression valuePattern(R"(^(.*?)(?:(?<!\|)\|([^|]*?))?\}\}(.*)$)",
                                                 QRegularExpression::DotMatchesEverythingOption);
    const QStringList parts = markdown.split("{{");
    LiveText text{parts.front(), {}};
    for (const QString& part : parts.mid(1)) {
        const QRegularExpressionMatch match = valuePattern.match(part);
        if (!match.hasMatch()) {
            throw std::invalid_argument(
                "a live value opens with {{ and never closes; end it with }}");
        }
        text.values.push_back({Expression(match.captured(1).toStdString(), bodyNames),
                               match.captured(2).trimmed(), match.captured(3)});
    }
    return text;
}

QString safeMarkdown(const QString& markdown) {
    static const QRegularExpression risky(
        R"((`[^`\n]*`|\\.|<(sub|sup)>[^<\n]*</\2>)(*SKIP)(*FAIL)|(<|!(?=\[)))");
    return QString(markdown).replace(risky, R"(\\3)");
}

} // namespace impulselab
