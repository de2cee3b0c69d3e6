#include "lessons/reading/fences.h"

#include <algorithm>

namespace impulselab {
namespace {

/// In a lesson, a line that starts with three backticks opens code even if more backticks follow.
std::optional<Fence> looseFenceOf(const QString& line) {
    const std::optional<Fence> fence = fenceOf(line);
    return fence ? fence : fenceOf(line.trimmed().left(3));
}

} // namespace

Fences::Fences(const QStringList& lines) : lines_(lines) {
    std::ranges::transform(lines, std::back_inserter(fences_), looseFenceOf);
}

bool Fences::hasBackticks(qsizetype line) const {
    const std::optional<Fence>& fence = at(line);
    return fence && !fence->isNested && fence->marks.startsWith('`');
}

QString Fences::blockAt(qsizetype line) const {
    static const QStringList kinds{"lab", "predict", "task", "written"};
    const Fence fence = at(line).value_or(Fence());
    return hasBackticks(line) && fence.marks.size() == 3 && kinds.contains(fence.info) ? fence.info
                                                                                       : QString();
}

bool Fences::isDivider(qsizetype line) const {
    const Fence fence = at(line).value_or(Fence());
    return fence.marks.startsWith('~') && fence.info.isEmpty() &&
           lines_.value(line + 1).trimmed().isEmpty();
}

qsizetype Fences::endOfCode(qsizetype opening) const {
    const std::optional<Fence>& fence = at(opening);
    const bool isQuoted =
        lines_[opening].trimmed().startsWith('>'); // So are the lines of its code.
    if (!fence || isQuoted || isDivider(opening)) {
        return opening;
    }
    if (!hasBackticks(opening)) {
        return properEndOf(*fence, opening).value_or(opening);
    }
    qsizetype next = opening + 1;
    while (next < lines_.size() && !hasBackticks(next)) {
        ++next;
    }
    return fence->marks.size() == 3 ? next : properEndOf(*fence, opening).value_or(next);
}

bool Fences::pageHasBlock(qsizetype line, int direction) const {
    for (; line >= 0 && line < lines_.size() && !startsPage(lines_[line]); line += direction) {
        if (!blockAt(line).isEmpty()) {
            return true;
        }
    }
    return false;
}

/// Where CommonMark ends the code, unless it has clearly run on into the rest of the lesson.
std::optional<qsizetype> Fences::properEndOf(const Fence& fence, qsizetype opening) const {
    bool hasUnpairedFence = false;
    bool hasHeading = false;
    bool hasBlock = false;
    for (qsizetype line = opening + 1; line < lines_.size(); ++line) {
        const QString& text = lines_[line];
        const std::optional<Fence>& other = at(line);
        const bool leavesItem = fence.isNested && !text.isEmpty() && !text.front().isSpace();
        if (leavesItem || (!hasBackticks(opening) && !blockAt(line).isEmpty())) {
            break;
        }
        if (other && !other->isNested && other->marks.startsWith(fence.marks)) {
            const bool joinsPages =
                hasHeading && pageHasBlock(opening, -1) && pageHasBlock(line, 1);
            const bool closes = other->info.isEmpty() && !joinsPages &&
                                !(hasUnpairedFence && (hasHeading || hasBlock));
            return closes ? std::optional(line) : std::nullopt;
        }
        hasUnpairedFence = hasUnpairedFence != hasBackticks(line);
        hasHeading = hasHeading || startsPage(text);
        hasBlock = hasBlock || !blockAt(line).isEmpty();
    }
    return std::nullopt;
}

} // namespace impulselab
