#include "lessons/reading/outline.h"

#include "lessons/reading/fences.h"

#include <QRegularExpression>

namespace impulselab {
namespace {

class Outliner {
public:
    Outliner(const QString& markdown, Faults& faults)
        : lines_(markdown.split('\n')), fences_(lines_), faults_(faults) {}

    Outline read() {
        while (hasMore() && lines_[next_].trimmed().isEmpty()) {
            ++next_;
        }
        if (!hasMore() || take().trimmed() != "---") {
            refuseLine(std::max(next_, 1),
                       "a lesson starts with a header between two lines of ---");
            return {};
        }
        outline_.header = readBlock("header", "---");
        while (hasMore()) {
            readLine(take());
            if (!outline_.pages.isEmpty()) {
                outline_.pages.back().lastLine = next_;
            }
        }
        if (outline_.pages.isEmpty()) {
            refuseLine(next_,
                       "the lesson has no pages; start each with a heading like \"## Title\"");
        }
        return outline_;
    }

private:
    void refuseLine(int line, const QString& cause) { faults_.append({line, cause}); }

    bool hasMore() const { return next_ < lines_.size(); }

    /// Afterwards, next_ is the number of the line that was taken.
    QString take() { return lines_[next_++]; }

    /// In a lesson of version 1, a fence that is marked `written` is only code.
    bool isBlock(const QString& fence) const {
        const auto allowsWritten = [](const Direction& each) {
            return each.key == "version" && each.value.toDouble() >= firstVersionWithWritten;
        };
        return !fence.isEmpty() && (fence != "written" ||
                                    std::ranges::any_of(outline_.header.directions, allowsWritten));
    }

    void readLine(const QString& line) {
        const QString fence = fences_.blockAt(next_ - 1);
        const bool inCode = next_ - 1 <= endOfCode_;
        if (!inCode && startsPage(line)) {
            static const QRegularExpression withId(R"(^(.*?)\s*(?:\{#([\w-]+)\})?$)");
            const QRegularExpressionMatch heading = withId.match(line.mid(3).trimmed());
            outline_.pages.append({heading.captured(1), heading.captured(2), next_});
            hasAsked_ = false;
        } else if (outline_.pages.isEmpty()) {
            if (!line.trimmed().isEmpty() && !line.startsWith("# ") && faults_.isEmpty()) {
                refuseLine(
                    next_,
                    "this comes before the first page; put a heading like \"## Title\" above it");
            }
        } else if (!inCode && isBlock(fence)) {
            outline_.pages.back().blocks.append(readBlock(fence, "```"));
            hasAsked_ = hasAsked_ || fence != "lab";
        } else {
            endOfCode_ = inCode ? endOfCode_ : fences_.endOfCode(next_ - 1);
            PageOutline& page = outline_.pages.back();
            Passage& passage = hasAsked_ ? page.conclusion : page.text;
            passage.lines.append(line);
            passage.lineNumbers.append(next_);
        }
    }

    /// One that is never closed ends where the next block or page begins.
    Block readBlock(const QString& kind, const QString& end) {
        Block block{kind, next_};
        const auto beginsAnother = [&](const QString& line) {
            return startsPage(line) || (fences_.hasBackticks(next_) && !line.front().isSpace() &&
                                        line.trimmed() != end);
        };
        while (hasMore() && !beginsAnother(lines_[next_])) {
            const QString line = take();
            if (line.trimmed() == end) {
                block.lastLine = next_;
                return block;
            }
            if (line.trimmed().isEmpty()) {
                continue;
            }
            if (line.front().isSpace() && !block.directions.isEmpty()) {
                block.directions.back().value += ' ' + line.trimmed();
                block.directions.back().lastLine = next_;
            } else if (line.contains(':')) {
                block.directions.append({line.section(':', 0, 0).trimmed().toLower(),
                                         line.section(':', 1).trimmed(), next_, next_});
            } else {
                block.strayLines.append(next_);
                refuseLine(next_,
                           QString("expected \"key: value\", or %1 to end the block").arg(end));
            }
        }
        refuseLine(block.line, QString("this block never ends; close it with %1").arg(end));
        block.lastLine = next_;
        return block;
    }

    QStringList lines_;
    Fences fences_;
    Faults& faults_;
    int next_ = 0;
    qsizetype endOfCode_ = -1; ///< Counted from 0.
    bool hasAsked_ = false;
    Outline outline_;
};

} // namespace

Outline outlineOf(const QString& markdown, Faults& faults) {
    return Outliner(markdown, faults).read();
}

bool attempt(Faults& faults, int line, const std::function<void()>& read) {
    try {
        read();
        return true;
    } catch (const std::exception& problem) {
        faults.append({line, problem.what()});
        return false;
    }
}

} // namespace impulselab
