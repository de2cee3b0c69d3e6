#pragma once

#include "engine/scene/spelling.h"

#include <QString>
#include <QStringList>
#include <algorithm>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

namespace impulselab {

/// Readers for the pieces that directions are made of. All throw std::invalid_argument.

/// With a decimal point, or a comma that can only be a decimal one.
double numberIn(const QString& text);

/// A body's name in quotation marks, in which nothing has its usual meaning.
inline constexpr const char* quotedNamePattern = R"((?:(?:"[^"\n]*")+|“[^”\n]*”))";

/// The pattern's groups, from 1. The example goes into the complaint.
QStringList partsOf(const QString& value, const char* pattern, const std::string& example);

/// Splits at each `mark` that is not inside round brackets or a quoted name, and trims the parts.
/// The last of `most` parts takes all the rest.
QStringList splitOutsideBrackets(const QString& text, const QString& mark, int most = 100);

template <class Value>
Value lookUp(const std::map<std::string, Value>& table, const QString& typed,
             const std::string& what) {
    const std::string name = typed.trimmed().toLower().toStdString();
    if (!table.contains(name)) {
        std::vector<std::string> known;
        std::ranges::transform(table, std::back_inserter(known),
                               [](const auto& entry) { return entry.first; });
        throw std::invalid_argument("unknown " + what + " " + inQuotes(name) +
                                    suggestion(name, known));
    }
    return table.at(name);
}

} // namespace impulselab
