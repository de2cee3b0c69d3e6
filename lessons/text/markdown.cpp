#include "lessons/text/markdown.h"

#include <QRegularExpression>
#include <QStringList>
#include <QUrl>
#include <algorithm>
#include <cmark-gfm-core-extensions.h>
#include <map>
#include <memory>
#include <mutex>

namespace impulselab {
namespace {

using NodeKind = MarkdownNode::Kind;
using Nodes = std::vector<MarkdownNode>;
using CmarkTree = std::unique_ptr<cmark_node, decltype(&cmark_node_free)>;

constexpr int deepestNesting = 32;
constexpr qsizetype mostTableCells = 200'000;

/// cmark-gfm fills short rows with empty cells, so a small text could make a huge table.
bool tablesStaySmall(const QByteArray& bytes) {
    const QByteArrayList lines = bytes.split('\n');
    return std::ranges::all_of(lines, [&](const QByteArray& line) {
        return line.count('|') * lines.size() <= mostTableCells;
    });
}

CmarkTree cmarkTreeOf(const QString& text) {
    const QByteArray bytes = text.toUtf8().replace('\r', ' ');
    static std::mutex mutex; // Its extensions change global tables while they parse.
    const std::scoped_lock lock(mutex);
    cmark_gfm_core_extensions_ensure_registered();
    cmark_parser* parser = cmark_parser_new(CMARK_OPT_STRIKETHROUGH_DOUBLE_TILDE);
    cmark_parser_attach_syntax_extension(parser, cmark_find_syntax_extension("strikethrough"));
    if (bytes.contains('|') && tablesStaySmall(bytes)) {
        cmark_parser_attach_syntax_extension(parser, cmark_find_syntax_extension("table"));
    }
    cmark_parser_feed(parser, bytes.constData(), bytes.size());
    CmarkTree tree(cmark_parser_finish(parser), &cmark_node_free);
    cmark_parser_free(parser);
    return tree;
}

/// The node and all that is in it, in order.
std::vector<cmark_node*> everythingIn(cmark_node* node) {
    std::vector<cmark_node*> all;
    cmark_iter* walk = cmark_iter_new(node);
    for (cmark_event_type event{}; (event = cmark_iter_next(walk)) != CMARK_EVENT_DONE;) {
        if (event == CMARK_EVENT_ENTER) {
            all.push_back(cmark_iter_get_node(walk));
        }
    }
    cmark_iter_free(walk);
    return all;
}

/// Empty for anything but a fenced block of code.
QString fenceMarksOf(cmark_node* node) {
    int length = 0;
    int indent = 0;
    char mark = 0;
    return cmark_node_get_fenced(node, &length, &indent, &mark) != 0 ? QString(length, mark)
                                                                     : QString();
}

bool mayHaveFence(const QString& text) {
    return text.contains('`') || text.contains('~');
}

/// Those that are closed. Each has its opening marks as its target.
Nodes fencedBlocksIn(const QString& markdown) {
    if (!mayHaveFence(markdown)) {
        return {};
    }
    std::vector<qsizetype> lineStarts{0};
    for (const QStringView line : QStringView(markdown).split('\n')) {
        lineStarts.push_back(lineStarts.back() + line.size() + 1);
    }
    // A line that starts like HTML must not hide the fence below it.
    const CmarkTree tree = cmarkTreeOf(QString(markdown).replace('<', "\\<"));
    Nodes blocks;
    for (cmark_node* node : everythingIn(tree.get())) {
        if (const QString marks = fenceMarksOf(node); !marks.isEmpty()) {
            const qsizetype first = cmark_node_get_start_line(node) - 1;
            const qsizetype last = first + QByteArray(cmark_node_get_literal(node)).count('\n') + 1;
            const qsizetype start = markdown.indexOf(marks, lineStarts[first]);
            if (!blocks.empty() && blocks.back().end > start) {
                blocks.pop_back(); // Its list item ended it, and this fence only seemed to.
            }
            if (last + 1 < std::ssize(lineStarts) &&
                markdown.mid(lineStarts[last], lineStarts[last + 1] - lineStarts[last])
                    .trimmed()
                    .endsWith(marks)) {
                blocks.push_back({.kind = NodeKind::CodeBlock,
                                  .text = QString(cmark_node_get_literal(node)).replace("\\<", "<"),
                                  .target = marks,
                                  .start = start,
                                  .end = lineStarts[last + 1] - 1});
            }
        }
    }
    return blocks;
}

MarkdownNode landmarkOf(const QRegularExpressionMatch& match) {
    static const QRegularExpression aroundFile(R"(^\s*<?|>?(\s+"[^"]*")?\s*$)");
    if (match.hasCaptured(4)) {
        const QByteArray file = match.captured(4).remove(aroundFile).toUtf8();
        return {NodeKind::Picture, match.captured(3),
                QUrl::fromPercentEncoding(file).replace('\\', '/')};
    }
    if (match.hasCaptured(5)) {
        return {NodeKind::Link, {}, match.captured(5)};
    }
    return {match.hasCaptured(1) ? NodeKind::DisplayFormula : NodeKind::Formula,
            match.captured(1) + match.captured(2)};
}

/// cmark-gfm cannot be told to leave formulas or HTML alone. So each piece that it must not read is
/// set aside, and a numbered ticket stands in its place until the tree is made.
class TreeBuilder {
public:
    explicit TreeBuilder(const QString& markdown) : source_(markdown) {
        qsizetype taken = 0;
        for (const MarkdownNode& landmark : landmarksIn(markdown)) {
            if (landmark.kind != NodeKind::CodeBlock) {
                copy(taken, landmark.start);
                setAside(landmark);
                taken = landmark.end;
            }
        }
        copy(taken, markdown.size());
    }

    MarkdownNode build() const { return convert(cmarkTreeOf(prepared_).get(), 0); }

private:
    static constexpr QChar ticketStart{0xFDD0}; // Unicode keeps these two for use inside programs.
    static constexpr QChar ticketEnd{0xFDD1};

    void setAside(const MarkdownNode& piece) {
        prepared_ += ticketStart + QString::number(aside_.size()) + ticketEnd;
        aside_.push_back(piece);
    }

    /// An empty ticket after '<' stops it from opening a tag. One after <sub> or <sup> stops that
    /// from being alone on its line, where it would open a block of HTML.
    void copy(qsizetype from, qsizetype to) {
        static const QRegularExpression special(
            R"((?:\\[\\*]|</?su[bp]>(?=\S))(*SKIP)(*FAIL)|\n|</?su[bp]>|<|)"
            R"((\x{FDD0}|(?<=[\w)\p{Greek}])\*(?=[\w(\p{Greek}])))");
        const QString text = source_.mid(from, to - from);
        qsizetype taken = 0;
        for (const QRegularExpressionMatch& match : special.globalMatch(text)) {
            prepared_ += text.mid(taken, match.capturedEnd() - match.capturedLength(1) - taken);
            taken = match.capturedEnd();
            if (match.captured() == "\n") {
                lineStarts_.append(from + taken);
            } else {
                setAside({.text = match.captured(1)});
            }
        }
        prepared_ += text.mid(taken);
    }

    /// The text as nodes, with the pieces that its tickets stand for.
    Nodes redeem(const char* literal) const {
        static const QRegularExpression ticket(R"(\x{FDD0}(\d+)\x{FDD1})");
        const QString text(literal);
        Nodes nodes;
        qsizetype taken = 0;
        for (const QRegularExpressionMatch& match : ticket.globalMatch(text)) {
            if (const std::size_t index = match.captured(1).toULongLong(); index < aside_.size()) {
                nodes.push_back({.text = text.mid(taken, match.capturedStart() - taken)});
                nodes.push_back(aside_[index]);
                taken = match.capturedEnd();
            }
        }
        nodes.push_back({.text = text.mid(taken)});
        return nodes;
    }

    QString sourceOf(const MarkdownNode& piece) const {
        return piece.kind == NodeKind::Text ? piece.text
                                            : source_.mid(piece.start, piece.end - piece.start);
    }

    QString asWritten(const char* literal) const {
        QString text;
        for (const MarkdownNode& piece : redeem(literal)) {
            text += sourceOf(piece);
        }
        return text;
    }

    static void appendText(Nodes& parts, const QString& text) {
        if (!parts.empty() && parts.back().kind == NodeKind::Text) {
            parts.back().text += text;
        } else if (!text.isEmpty()) {
            parts.push_back({.text = text});
        }
    }

    void appendLiteral(Nodes& parts, const char* literal) const {
        for (const MarkdownNode& piece : redeem(literal)) {
            if (piece.isFormula() || piece.kind == NodeKind::Picture) {
                parts.push_back(piece);
            } else {
                appendText(parts, sourceOf(piece));
            }
        }
    }

    /// Takes the nodes after an opening <sub> or <sup> as its parts, and returns the closing tag.
    /// If there is none, the opening one is text.
    cmark_node* appendScript(Nodes& parts, cmark_node* opening, int depth) const {
        const QString tag(cmark_node_get_literal(opening));
        cmark_node* closing = cmark_node_next(opening);
        while (closing != nullptr && cmark_node_get_type(closing) != CMARK_NODE_HTML_INLINE) {
            closing = cmark_node_next(closing);
        }
        if (closing == nullptr || cmark_node_get_literal(closing) != "</" + tag.mid(1)) {
            appendText(parts, tag);
            return opening;
        }
        parts.push_back({.kind = tag == "<sub>" ? NodeKind::Subscript : NodeKind::Superscript,
                         .parts = convertAll(cmark_node_next(opening), closing, depth)});
        return closing;
    }

    Nodes convertAll(cmark_node* first, cmark_node* end, int depth) const {
        Nodes parts;
        for (cmark_node* node = first; node != end; node = cmark_node_next(node)) {
            const cmark_node_type type = cmark_node_get_type(node);
            if (type == CMARK_NODE_SOFTBREAK) {
                appendText(parts, " ");
            } else if (type == CMARK_NODE_HTML_INLINE) {
                node = appendScript(parts, node, depth);
            } else if (type == CMARK_NODE_TEXT || depth > deepestNesting) {
                for (cmark_node* each : everythingIn(node)) {
                    appendLiteral(parts, cmark_node_get_literal(each));
                }
            } else {
                parts.push_back(convert(node, depth));
            }
        }
        return parts;
    }

    MarkdownNode convert(cmark_node* from, int depth) const {
        using enum MarkdownNode::Kind;
        static const std::map<std::string_view, NodeKind> kinds{
            {"document", Document},   {"heading", Heading},
            {"block_quote", Quote},   {"list", BulletList},
            {"item", Item},           {"code_block", CodeBlock},
            {"table", TableBlock},    {"table_header", TableRow},
            {"table_row", TableRow},  {"table_cell", TableCell},
            {"linebreak", LineBreak}, {"thematic_break", Rule},
            {"code", Code},           {"emph", Emphasis},
            {"strong", Strong},       {"link", Link},
            {"image", Link},          {"strikethrough", Strikethrough}};
        const auto kind = kinds.find(cmark_node_get_type_string(from));
        MarkdownNode node{.kind = kind == kinds.end() ? Paragraph : kind->second,
                          .text = asWritten(cmark_node_get_literal(from)),
                          .target = asWritten(cmark_node_get_url(from)),
                          .number = cmark_node_get_heading_level(from),
                          .parts = convertAll(cmark_node_first_child(from), nullptr, depth + 1),
                          .start = lineStarts_.value(cmark_node_get_start_line(from) - 1)};
        if (cmark_node_get_list_type(from) == CMARK_ORDERED_LIST) {
            node.kind = NumberedList;
            node.number = cmark_node_get_list_start(from);
        } else if (node.kind == TableBlock) {
            styleTable(node, cmark_gfm_extensions_get_table_alignments(from));
        } else if (node.kind == CodeBlock && fenceMarksOf(from).isEmpty()) {
            // Whoever indents a formula or a picture wants to see it, and not its source.
            MarkdownNode paragraph{.kind = Paragraph, .start = node.start};
            appendLiteral(paragraph.parts, QByteArray(cmark_node_get_literal(from)).simplified());
            const auto isText = [](const MarkdownNode& part) { return part.kind == Text; };
            return std::ranges::all_of(paragraph.parts, isText) ? node : paragraph;
        }
        return node;
    }

    static void styleTable(MarkdownNode& table, const std::uint8_t* alignments) {
        for (MarkdownNode& row : table.parts) {
            for (std::size_t column = 0; column < row.parts.size(); ++column) {
                MarkdownNode& cell = row.parts[column];
                cell.number = alignments[column];
                if (&row == &table.parts.front()) {
                    cell.parts = {{.kind = NodeKind::Strong, .parts = cell.parts}};
                }
            }
        }
    }

    QString source_;
    QString prepared_;
    Nodes aside_;
    QList<qsizetype> lineStarts_{0}; ///< Where each line of the prepared text is in the source.
};

} // namespace

MarkdownNode parseMarkdown(const QString& markdown) {
    return TreeBuilder(markdown).build();
}

Nodes landmarksIn(const QString& markdown) {
    // A price such as $5 opens no formula.
    static const QRegularExpression landmark(
        R"((?:`[^`\n]*`|\\.)(*SKIP)(*FAIL)|)"
        R"(\$\$([^$]+)\$\$|\$(?!\s)([^$]+)(?<!\s)\$(?!\d)|)"
        R"(!\[([^\[\]]*)\]\(((?:[^()\n]|\([^()\n]*\))*+)\)|(?<=\]\()(#[^()]*)(?=\)))");
    Nodes found;
    qsizetype from = 0;
    const auto searchUpTo = [&](qsizetype to) {
        for (const QRegularExpressionMatch& match :
             landmark.globalMatch(markdown.mid(from, to - from))) {
            found.push_back(landmarkOf(match));
            found.back().start = from + match.capturedStart();
            found.back().end = from + match.capturedEnd();
        }
    };
    for (const MarkdownNode& block : fencedBlocksIn(markdown)) {
        searchUpTo(block.start);
        found.push_back(block);
        from = block.end;
    }
    searchUpTo(markdown.size());
    return found;
}

QString
withLandmarksReplaced(const QString& markdown,
                      const std::function<std::optional<QString>(const MarkdownNode&)>& wordsFor) {
    QString text;
    qsizetype taken = 0;
    for (const MarkdownNode& landmark : landmarksIn(markdown)) {
        if (const std::optional<QString> words = wordsFor(landmark)) {
            text += markdown.mid(taken, landmark.start - taken) + *words;
            taken = landmark.end;
        }
    }
    return text + markdown.mid(taken);
}

QString wordsOf(const MarkdownNode& node) {
    QString words = node.text;
    for (const MarkdownNode& part : node.parts) {
        words += wordsOf(part) + (part.isBlock() ? " " : "");
    }
    return words;
}

std::optional<Fence> fenceOf(const QString& line) {
    if (mayHaveFence(line)) {
        const CmarkTree tree = cmarkTreeOf(line.trimmed());
        cmark_node* last = everythingIn(tree.get()).back();
        if (const QString marks = fenceMarksOf(last); !marks.isEmpty()) {
            return Fence{marks, QString(cmark_node_get_fence_info(last)).trimmed().toLower(),
                         cmark_node_parent(last) != tree.get()};
        }
    }
    return std::nullopt;
}

} // namespace impulselab
