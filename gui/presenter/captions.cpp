#include "gui/presenter/captions.h"

#include "lessons/text/live_text.h"
#include "lessons/text/pictures.h"

#include <QRegularExpression>
#include <QRegularExpressionMatch>
#include <algorithm>

namespace impulselab {
namespace {

constexpr qsizetype lettersInALine = 58;
constexpr qsizetype mostLines = 4;

/// Digits are not counted, since live values change them.
qsizetype linesOf(const QString& markdown) {
    static const QRegularExpression newBlock(R"(\n\n+|\n(?=[-*] |\d+\. ))");
    qsizetype lines = 0;
    for (const QString& block : markdown.split(newBlock, Qt::SkipEmptyParts)) {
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
QStringList cutAt(const QString& markdown, const QRegularExpression& gap) {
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

const QRegularExpression& asidePattern() {
    static const QRegularExpression block(R"(```[\s\S]*?```|)" + picturePattern().pattern());
    return block;
}

} // namespace

QString asideIn(const QString& markdown) {
    QStringList blocks;
    for (const QRegularExpressionMatch& match : asidePattern().globalMatch(markdown)) {
        blocks.append(match.captured());
    }
    return blocks.join("\n\n");
}

QStringList captionsOf(const QString& markdown, const QString& ending) {
    // A formula stays with the words that lead up to it.
    static const QRegularExpression betweenBlocks(R"(\n\n++(?![$][$])|\n(?=[-*] |\d+\. ))");
    static const QRegularExpression betweenSentences(R"((?<=\p{Ll}[.?!])\s(?=\p{Lu}))");
    QStringList pieces;
    for (const QString& block :
         cutAt(QString(markdown).remove(asidePattern()).trimmed(), betweenBlocks)) {
        pieces += linesOf(block) > mostLines ? cutAt(block, betweenSentences) : QStringList(block);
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
