#include "gui/export/web/prose_html.h"

#include "gui/export/web/math_ml.h"
#include "gui/text/picture_files.h"
#include "gui/text/prose_reader.h"
#include "gui/theme/theme.h"

#include <map>

namespace impulselab {
namespace {

constexpr int widestOnTheWeb = 1000;

QString htmlOfPicture(const QImage& image, const QString& words) {
    if (image.isNull()) {
        return '[' + words.toHtmlEscaped() + ']';
    }
    const auto [bytes, suffix] = encodePicture(
        image.scaledToWidth(std::min(image.width(), widestOnTheWeb), Qt::SmoothTransformation));
    return QString(R"(<img alt="%1" src="%2">)")
        .arg(words.toHtmlEscaped(), dataUrlOf(bytes, suffix));
}

/// Empty for a node that needs no element of its own.
QString tagOfNode(const MarkdownNode& node) {
    using enum MarkdownNode::Kind;
    static const std::map<MarkdownNode::Kind, QString> tags{
        {Paragraph, "p"},     {Heading, "h3"},    {Quote, "blockquote"}, {BulletList, "ul"},
        {NumberedList, "ol"}, {Item, "li"},       {CodeBlock, "pre"},    {TableBlock, "table"},
        {TableRow, "tr"},     {TableCell, "td"},  {Code, "code"},        {Emphasis, "em"},
        {Strong, "strong"},   {Subscript, "sub"}, {Superscript, "sup"},  {Strikethrough, "s"}};
    if (node.kind == NumberedList && node.number != 1) {
        return "ol start=" + QString::number(node.number);
    }
    if (node.kind == TableCell && (node.number == 'c' || node.number == 'r')) {
        return node.number == 'c' ? "td style=text-align:center" : "td style=text-align:right";
    }
    if (node.kind == Link && node.target.startsWith('?')) {
        return "dfn tabindex=0 title=\"" + node.target.mid(1).toHtmlEscaped() + '"';
    }
    if (const Meaning colour = colourOfLink(node.target); colour != Meaning::None) {
        return "b style=color:" + theme::colourOf(colour).name();
    }
    return tags.contains(node.kind) ? tags.at(node.kind) : QString();
}

/// A node that is bare has no element around it.
QString htmlOfNode(const MarkdownNode& node, const Images& images, bool isBare = false) {
    using enum MarkdownNode::Kind;
    if (node.isFormula()) {
        return mathMlOf(texOrText(node.text), node.kind == DisplayFormula);
    }
    if (node.kind == Picture) {
        return htmlOfPicture(images.value(node.target), node.text);
    }
    if (node.kind == LineBreak || node.kind == Rule) {
        return node.kind == Rule ? "<hr>" : "<br>";
    }
    QString html = node.text.toHtmlEscaped();
    for (const MarkdownNode& part : node.parts) {
        html +=
            htmlOfNode(part, images, node.kind == Item && part.kind == Paragraph && html.isEmpty());
    }
    const QString tag = tagOfNode(node);
    return isBare || tag.isEmpty() ? html : tagged(tag, html);
}

} // namespace

QString htmlOf(const QString& markdown, const Glossary& glossary, const Pictures& pictures) {
    return htmlOfNode(ProseReader(glossary).read(markdown),
                      imagesOf(picturesShownIn(markdown, pictures)));
}

QString dataUrlOf(const QByteArray& image, const QString& format) {
    return "data:image/" + format + ";base64," + QString::fromLatin1(image.toBase64());
}

} // namespace impulselab
