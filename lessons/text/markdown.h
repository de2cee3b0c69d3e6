#pragma once

#include <QString>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

/// The one reader of Markdown. Only this module knows that cmark-gfm does the work. All of it may
/// be called on any thread.
namespace impulselab {

struct MarkdownNode {
    enum class Kind : std::uint8_t {
        Document,
        Paragraph,
        Heading, ///< `number` is its level.
        Quote,
        BulletList,
        NumberedList, ///< `number` is that of its first item.
        Item,
        CodeBlock,
        Rule,
        TableBlock,
        TableRow,
        TableCell, ///< `number` is 'l', 'c' or 'r' if its column is aligned.
        Text,
        LineBreak,
        Code,
        Emphasis,
        Strong,
        Strikethrough,
        Subscript,
        Superscript,
        Link,
        Picture, ///< `text` says what it shows, and `target` is its file.
        Formula, ///< `text` is its TeX.
        DisplayFormula
    };
    Kind kind = Kind::Text;
    QString text{};
    QString target{};
    int number = 0;
    std::vector<MarkdownNode> parts{};

    /// Its place in the source. In a tree only blocks have one, which is the start of their first
    /// line.
    qsizetype start = 0;
    qsizetype end = 0;

    bool isBlock() const { return kind < Kind::Text; }
    bool isFormula() const { return kind == Kind::Formula || kind == Kind::DisplayFormula; }
};

/// Reads CommonMark with tables, strikethrough, $formulas$, <sub> and <sup>, and spaces in the
/// targets of pictures and of links to "#...". Other HTML, and the stars of m*g*h, stay as text.
MarkdownNode parseMarkdown(const QString& markdown);

/// The fenced blocks of code, and the formulas, pictures and links to "#..." outside code, in order
/// and with their places. A link's place is that of its target. It is quicker than a whole tree.
std::vector<MarkdownNode> landmarksIn(const QString& markdown);

/// The Markdown with other words in the place of each landmark for which `wordsFor` has some.
QString
withLandmarksReplaced(const QString& markdown,
                      const std::function<std::optional<QString>(const MarkdownNode&)>& wordsFor);

/// The text of a node and of all its parts.
QString wordsOf(const MarkdownNode& node);

/// A line that would open a block of code.
struct Fence {
    QString marks;         ///< Its backticks or tildes.
    QString info;          ///< What follows them, in lower case.
    bool isNested = false; ///< It follows the mark of a list item or of a quote.
};

/// The line may be indented by any amount.
std::optional<Fence> fenceOf(const QString& line);

} // namespace impulselab
