#include "lessons/text/direction_values.h"

#include <QRegularExpression>
#include <QRegularExpressionMatch>
#include <QStringView>
#include <map>
#include <optional>

namespace impulselab {
namespace {

/// There are a few patterns, and the course has a thousand directions.
const QRegularExpression& compiled(const QString& pattern) {
    thread_local std::map<QString, QRegularExpression> known;
    return known.try_emplace(pattern, QRegularExpression::anchoredPattern(pattern)).first->second;
}

} // namespace

double numberIn(const QString& text) {
    // A lesson reads alike in every country, and 1,500 does not.
    if (compiled(R"(\s*[-+−]?[1-9]\d{0,2},\d{3}\s*)").match(text).hasMatch()) {
        throw std::invalid_argument("the comma in " + inQuotes(text.trimmed().toStdString()) +
                                    " could mean two things; write it like 1500 or 1.5");
    }
    const std::optional<double> number = parseNumber(QString(text).replace(',', '.').toStdString());
    if (!number) {
        throw std::invalid_argument(inQuotes(text.toStdString()) +
                                    " is not a number; write it like 1.5");
    }
    return *number;
}

QStringList partsOf(const QString& value, const char* pattern, const std::string& example) {
    const QRegularExpressionMatch match = compiled(pattern).match(value);
    if (!match.hasMatch()) {
        throw std::invalid_argument("write this like " + inQuotes(example));
    }
    QStringList parts = match.capturedTexts();
    parts.resize(match.regularExpression().captureCount() + 1);
    return parts;
}

QStringList splitOutsideBrackets(const QString& text, const QString& mark, int most) {
    static const QRegularExpression quotedName(quotedNamePattern);
    QStringList parts;
    qsizetype start = 0;
    int depth = 0;
    for (qsizetype i = 0; i < text.size() && parts.size() + 1 < most; ++i) {
        if (const QRegularExpressionMatch name =
                quotedName.match(text, i, QRegularExpression::NormalMatch,
                                 QRegularExpression::AnchorAtOffsetMatchOption);
            name.hasMatch()) {
            i = name.capturedEnd() - 1;
            continue;
        }
        depth += static_cast<int>(text[i] == '(') - static_cast<int>(text[i] == ')');
        if (depth == 0 && i >= start && QStringView(text).mid(i).startsWith(mark)) {
            parts.append(text.mid(start, i - start).trimmed());
            start = i + mark.size();
        }
    }
    return parts << text.mid(start).trimmed();
}

} // namespace impulselab
