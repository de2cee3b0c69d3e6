#include "lessons/text/stated_numbers.h"

#include "lessons/text/markdown.h"

#include <QRegularExpression>
#include <QRegularExpressionMatch>
#include <cmath>

namespace impulselab {

namespace {

constexpr auto digits = R"((?<![\w.])(\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.(\d+))?)";

StatedNumber numberOf(const QRegularExpressionMatch& match) {
    const QString whole = match.captured(1).remove(',');
    const QString decimals = match.captured(2);
    return {match.captured().simplified(), (whole + '.' + decimals + '0').toDouble(),
            std::pow(10.0, -static_cast<double>(decimals.size()))};
}

} // namespace

QList<StatedNumber> numbersIn(const QString& text) {
    static const QRegularExpression pattern(digits);
    QList<StatedNumber> numbers;
    for (const QRegularExpressionMatch& match : pattern.globalMatch(text)) {
        numbers.append(numberOf(match));
    }
    return numbers;
}

QList<StatedNumber> measuresIn(const QString& markdown) {
    static const QRegularExpression pattern(
        QString(
            R"((?:`[^`\n]*`|\]\([^()]*\)|(?i:lessons?)\s+\d+(?:\s+(?:and|to)\s+\d+)?)(*SKIP)(*FAIL)|)") +
        digits +
        R"(((?:\s|\x{00A0}|\\[,; ]|\\text\{ ?)*(?:\\?%|°|(?:[ckm]?m|m?s|kg|g|k?J|k?N|rad|Hz)\b(?:/s²?)?))?)");
    const QString prose = withLandmarksReplaced(markdown, [](const MarkdownNode& landmark) {
        return landmark.kind == MarkdownNode::Kind::CodeBlock ? std::optional<QString>(";")
                                                              : std::nullopt;
    });
    QList<StatedNumber> numbers;
    for (const QRegularExpressionMatch& match : pattern.globalMatch(prose)) {
        if (match.hasCaptured(2) || match.hasCaptured(3) || match.capturedLength(1) > 1) {
            numbers.append(numberOf(match));
        }
    }
    return numbers;
}

} // namespace impulselab
