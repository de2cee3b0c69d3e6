#pragma once

#include "lessons/text/markdown.h"

#include <QStringList>

namespace impulselab {

/// The fences of a lesson's lines, and which of them belong together. A lesson pairs them more
/// loosely than CommonMark does, because students' answers depend on the pages that it has: three
/// backticks count at any indentation, and any later fence of backticks closes them.
class Fences {
public:
    explicit Fences(const QStringList& lines);

    /// Lines are counted from 0.
    const std::optional<Fence>& at(qsizetype line) const { return fences_[line]; }

    /// Whether the line starts with a fence of backticks.
    bool hasBackticks(qsizetype line) const;

    /// "lab", "predict", "task" or "written" if the line opens such a block, or else empty.
    QString blockAt(qsizetype line) const;

    /// A row of tildes above a blank line only divides the text, and hides no heading.
    bool isDivider(qsizetype line) const;

    /// The line that closes the code which this one opens. It is the same line if that opens none,
    /// and the number of lines if the code is never closed.
    qsizetype endOfCode(qsizetype opening) const;

private:
    /// Whether a block comes between the line and the next heading above it (−1) or below it (1).
    bool pageHasBlock(qsizetype line, int direction) const;
    std::optional<qsizetype> properEndOf(const Fence& fence, qsizetype opening) const;

    QStringList lines_;
    std::vector<std::optional<Fence>> fences_;
};

inline bool startsPage(const QString& line) {
    return line.startsWith("## ");
}

} // namespace impulselab
