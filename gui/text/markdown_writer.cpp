#include "gui/text/markdown_writer.h"

#include "gui/text/formula_object.h"
#include "gui/text/picture_object.h"
#include "gui/text/prose_reader.h"
#include "gui/theme/theme.h"

#include <QFontInfo>
#include <QFontMetricsF>
#include <QTextCursor>
#include <QTextTable>

namespace impulselab {
namespace {

class MarkdownWriter {
public:
    MarkdownWriter(QTextDocument& document, const Images& images)
        : cursor_(&document), images_(images), metrics_(document.defaultFont()),
          size_(QFontInfo(document.defaultFont()).pixelSize()) {}

    void writeDocument(const MarkdownNode& tree) {
        Style style;
        style.block.setTopMargin(0.6 * size_);
        style.block.setLineHeight(0.14 * size_, QTextBlockFormat::LineDistanceHeight);
        cursor_.beginEditBlock();
        write(tree, style);
        cursor_.endEditBlock();
    }

private:
    using enum MarkdownNode::Kind;

    struct Style {
        QTextBlockFormat block;
        QTextCharFormat letters;
    };

    /// A block is begun only when there is something to put in it, so none is left empty.
    void beginBlock(QTextBlockFormat format) {
        format.setTextIndent(-metrics_.horizontalAdvance(marker_));
        if (std::exchange(hasEmptyBlock_, false)) {
            const bool isFirst = cursor_.atStart() || cursor_.currentTable() != nullptr;
            format.setTopMargin(isFirst ? 0 : format.topMargin());
            cursor_.setBlockFormat(format);
        } else {
            cursor_.insertBlock(format, {});
        }
        cursor_.insertText(std::exchange(marker_, {}), QTextCharFormat());
        isInBlock_ = true;
    }

    void writeText(const QString& text, const Style& style) {
        qsizetype start = 0;
        while (!isInBlock_ && start < text.size() && text[start] == ' ') {
            ++start;
        }
        if (start < text.size()) {
            continueBlock(style);
            cursor_.insertText(text.mid(start), style.letters);
        }
    }

    void continueBlock(const Style& style) {
        if (!isInBlock_) {
            beginBlock(style.block);
        }
    }

    /// Qt's own lists cannot start at a given number before Qt 6.6, so the markers are text that
    /// hangs in the margin.
    void writeList(const MarkdownNode& list, Style style) {
        const auto markerOf = [&](qsizetype index) {
            return list.kind == BulletList ? QString("•\u2002")
                                           : QString::number(list.number + index) + ". ";
        };
        const double widest = metrics_.horizontalAdvance(markerOf(std::ssize(list.parts) - 1));
        style.block.setLeftMargin(style.block.leftMargin() + std::max(1.2 * size_, widest + 1));
        for (qsizetype index = 0; index < std::ssize(list.parts); ++index) {
            marker_ += markerOf(index);
            write(list.parts[index], style);
            if (!marker_.isEmpty()) {
                beginBlock(style.block);
            }
        }
    }

    void writeCode(const QString& code, Style style) {
        for (const QString& line : code.left(code.size() - 1).split('\n')) {
            beginBlock(style.block);
            cursor_.insertText(line, style.letters);
            style.block.setTopMargin(0);
        }
    }

    void writeTable(const MarkdownNode& node, Style style) {
        if (node.parts.empty() || node.parts.front().parts.empty()) {
            return;
        }
        if (!marker_.isEmpty()) {
            beginBlock(style.block);
        }
        QTextTableFormat format;
        format.setBorder(0);
        format.setCellSpacing(0);
        format.setCellPadding(0.35 * size_);
        format.setTopMargin(0.3 * size_);
        format.setBottomMargin(0.5 * size_);
        format.setLeftMargin(style.block.leftMargin());
        style.block.setLeftMargin(0);
        QTextTable* table =
            cursor_.insertTable(static_cast<int>(node.parts.size()),
                                static_cast<int>(node.parts.front().parts.size()), format);
        for (int row = 0; row < table->rows(); ++row) {
            for (int column = 0; column < std::ssize(node.parts[row].parts); ++column) {
                cursor_ = table->cellAt(row, column).firstCursorPosition();
                hasEmptyBlock_ = true;
                write(node.parts[row].parts[column], style);
            }
        }
        cursor_.movePosition(QTextCursor::End);
        hasEmptyBlock_ = true;
    }

    static void styleLink(const QString& target, QTextCharFormat& letters) {
        letters.setAnchor(true);
        letters.setAnchorHref(target);
        if (target.startsWith('?')) {
            letters.setUnderlineStyle(QTextCharFormat::DotLine);
            letters.setUnderlineColor(theme::softInk());
        } else {
            const Meaning colour = colourOfLink(target);
            letters.setForeground(colour == Meaning::None ? theme::accent()
                                                          : theme::colourOf(colour));
            letters.setFontUnderline(true);
        }
    }

    Style styleInside(const MarkdownNode& node, Style style) const {
        switch (node.kind) {
        case Heading:
            style.block.setHeadingLevel(node.number);
            style.block.setTopMargin(node.number <= 2 ? 1.4 * size_ : size_);
            style.letters.setProperty(QTextFormat::FontSizeAdjustment, 4 - node.number);
            [[fallthrough]];
        case Strong:
            style.letters.setFontWeight(QFont::Bold);
            break;
        case Quote:
            style.block.setLeftMargin(style.block.leftMargin() + 2 * size_);
            break;
        case Rule:
            style.block.setProperty(QTextFormat::BlockTrailingHorizontalRulerWidth, 1);
            break;
        case TableCell:
            style.block.setAlignment(node.number == 'r' ? Qt::AlignRight : Qt::AlignLeft);
            if (node.number != 'c') {
                break;
            }
            [[fallthrough]];
        case DisplayFormula:
            style.block.setAlignment(Qt::AlignHCenter);
            break;
        case Code:
        case CodeBlock:
            style.letters.setFont(theme::codeFont(size_ * 6 / 7),
                                  QTextCharFormat::FontPropertiesSpecifiedOnly);
            break;
        case Emphasis:
            style.letters.setFontItalic(true);
            break;
        case Strikethrough:
            style.letters.setFontStrikeOut(true);
            break;
        case Subscript:
            style.letters.setVerticalAlignment(QTextCharFormat::AlignSubScript);
            break;
        case Superscript:
            style.letters.setVerticalAlignment(QTextCharFormat::AlignSuperScript);
            break;
        case Link:
            styleLink(node.target, style.letters);
            break;
        default:
            break;
        }
        return style;
    }

    void write(const MarkdownNode& node, const Style& outer) {
        const Style style = styleInside(node, outer);
        const bool standsAlone = node.isBlock() || node.kind == DisplayFormula;
        isInBlock_ = isInBlock_ && !standsAlone;
        if (node.kind == BulletList || node.kind == NumberedList) {
            writeList(node, style);
        } else if (node.kind == TableBlock) {
            writeTable(node, style);
        } else if (node.kind == CodeBlock) {
            writeCode(node.text, style);
        } else if (node.kind == Rule) {
            beginBlock(style.block);
        } else if (node.isFormula()) {
            continueBlock(style);
            FormulaObject::insert(cursor_, node.text, standsAlone);
        } else if (node.kind == Picture && !images_.value(node.target).isNull()) {
            continueBlock(style);
            PictureObject::insert(cursor_, images_.value(node.target));
        } else if (node.kind == Picture) {
            writeText('[' + node.text.simplified() + ']', style);
        } else if (node.kind == LineBreak && isInBlock_) {
            writeText(QChar(QChar::LineSeparator), style);
        } else {
            writeText(node.text, style);
            for (const MarkdownNode& part : node.parts) {
                write(part, style);
            }
        }
        isInBlock_ = isInBlock_ && !standsAlone;
    }

    QTextCursor cursor_;
    const Images& images_;
    QFontMetricsF metrics_;
    int size_;
    QString marker_;            ///< That of a list item, which waits for the item's first block.
    bool hasEmptyBlock_ = true; ///< Qt gives one to a new document, to a cell, and after a table.
    bool isInBlock_ = false;
};

} // namespace

void writeMarkdown(QTextDocument& document, const MarkdownNode& tree, const Images& images) {
    document.clear();
    MarkdownWriter(document, images).writeDocument(tree);
}

} // namespace impulselab
