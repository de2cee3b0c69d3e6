#pragma once

#include "engine/trace/wording.h"

#include <QString>
#include <cstdint>
#include <vector>

namespace impulselab {

/// A formula as it is to be set. Lessons write theirs in a small part of TeX.
struct TexNode {
    enum class Kind : std::uint8_t {
        Row,
        Letter,
        Upright,
        Operator, ///< Has room on both sides, unless it is a sign.
        Fraction,
        Root,
        Scripts, ///< The base, what is below it, and what is above.
        Bold,
        Coloured,
        Brackets,
        Matrix ///< Its parts are rows of cells.
    };
    Kind kind = Kind::Row;
    QString text{};
    std::vector<TexNode> parts{};
    Meaning colour = Meaning::None;
    std::string term{}; ///< Of a Coloured node: the event's term that it stands for, if any.
};

/// Throws std::invalid_argument.
TexNode parseTex(const QString& source);

/// A formula that cannot be read is shown as it was written.
TexNode texOrText(const QString& source);

/// On one line, for a screen reader or a report.
QString plainText(const TexNode& node);

} // namespace impulselab
