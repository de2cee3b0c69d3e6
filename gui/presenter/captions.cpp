#include "gui/presenter/captions.h"

#include "lessons/text/live_text.h"
#include "lessons/text/markdown.h"

#include <QRegularExpression>
#include <QRegularExpressionMatch>
#include <algorithm>

namespace impulselab {
namespace {

constexpr qsizetype lettersInALine = 58;
constexpr qsizetype mostLines = 4;

/// Cuts before each block and each item of a list. Each piece keeps the white space after it.
QStringList blocksOf(const QString& markdown, bool keepsFormulasWithWords) {
    using enum MarkdownNode::Kind;
    QStringList pieces;
    qsizetype taken = 0;
    const auto cutBefore = [&](const MarkdownNode& block) {
        if (block.start > taken) {
            pieces.append(markdown.mid(taken, block.start - taken));
            taken = block.start;
        }
    };
    for (const MarkdownNode& block : parseMarkdown(markdown).parts) {
        if (block.kind == BulletList || block.kind == NumberedList) {
            std::ranges::for_each(block.parts, cutBefore);
        } else if (!keepsFormulasWithWords || block.parts.empty() ||
                   block.parts.front().kind != DisplayFormula) {
            cutBefore(block);
        }
    }
    return pieces << markdown.mid(taken);
}

/// Digits are not counted, since live values change them.
qsizetype linesOf(const QString& markdown) {
    qsizetype lines = 0;
    for (const QString& block : markdown.isEmpty() ? QStringList() : blocksOf(markdown, false)) {
        const QString words = withoutMarkup(block);
        lines += 1 + std::ranges::count_if(words, [](QChar letter) { return letter.isLetter(); }) /
                         lettersInALine;
    }
    return lines;
}

/// A piece may end only where no mark is left open.
bool isWhole(const QString& markdown) {
    return markdown.count("**") % 2 == 0 && markdown.count('$') % 2 == 0 &&
           markdown.count('[') == markdown.count(']');
}

/// Each piece keeps the white space after it.
QStringList sentencesOf(const QString& markdown) {
    static const QRegularExpression gap(R"((?<=\p{Ll}[.?!])\s(?=\p{Lu}))");
    QStringList pieces;
    qsizetype start = 0;
    for (const QRegularExpressionMatch& match : gap.globalMatch(markdown)) {
        if (const QString piece = markdown.mid(start, match.capturedEnd() - start);
            isWhole(piece)) {
            pieces.append(piece);
            start = match.capturedEnd();
        }
    }
    pieces.append(markdown.mid(start));
    return pieces;
}

bool standsAside(const MarkdownNode& landmark) {
    return landmark.kind == MarkdownNode::Kind::CodeBlock ||
           landmark.kind == MarkdownNode::Kind::Picture;
}

} // namespace

QString asideIn(const QString& markdown) {
    QStringList blocks;
    for (const MarkdownNode& landmark : landmarksIn(markdown)) {
        if (landmark.kind == MarkdownNode::Kind::CodeBlock) { // Without a list's indentation.
            blocks.append(landmark.target + '\n' + landmark.text + landmark.target);
        } else if (standsAside(landmark)) {
            blocks.append(markdown.mid(landmark.start, landmark.end - landmark.start));
        }
    }
    return blocks.join("\n\n");
}

QStringList captionsOf(const QString& markdown, const QString& ending) {
    const QString words = withLandmarksReplaced(markdown, [](const MarkdownNode& landmark) {
        return standsAside(landmark) ? std::optional(QString()) : std::nullopt;
    });
    QStringList pieces;
    for (const QString& block : blocksOf(words.trimmed(), true)) {
        pieces += linesOf(block) > mostLines ? sentencesOf(block) : QStringList(block);
    }

    // From the end, so that a question has as much of its setting as there is room for.
    QStringList captions{pieces.takeLast()};
    for (; !pieces.isEmpty(); pieces.removeLast()) {
        const qsizetype room = mostLines - (captions.size() == 1 ? linesOf(ending) / 2 : 0);
        if (linesOf(pieces.back() + captions.front()) <= room) {
            captions.front().prepend(pieces.back());
        } else {
            captions.prepend(pieces.back());
        }
    }
    captions.back() += "\n\n" + ending;
    return captions;
}

} // namespace impulselab
