#include "gui/export/web/math_ml.h"

#include "gui/theme/theme.h"

namespace impulselab {
namespace {

QString mathOf(const TexNode& node, bool isBold);

QString mathOf(const std::vector<TexNode>& nodes, bool isBold, const QString& tagOfEach = {}) {
    QString all;
    for (const TexNode& node : nodes) {
        all += tagOfEach.isEmpty() ? mathOf(node, isBold) : tagged(tagOfEach, mathOf(node, isBold));
    }
    return all;
}

QString mathOfScripts(const TexNode& node, bool isBold) {
    const bool hasBelow = !plainText(node.parts[1]).isEmpty();
    const bool hasAbove = !plainText(node.parts[2]).isEmpty();
    const QString tag = QString("m") + (hasBelow ? "sub" : "") + (hasAbove ? "sup" : "");
    return tagged(hasBelow || hasAbove ? tag : "mrow",
                  mathOf(node.parts[0], isBold) + (hasBelow ? mathOf(node.parts[1], false) : "") +
                      (hasAbove ? mathOf(node.parts[2], false) : ""));
}

/// It is always one element. Phones have no font for mathematics, so letters are made italic and
/// brackets tall by the page's style.
QString mathOf(const TexNode& node, bool isBold) {
    const QString text = node.text.toHtmlEscaped().replace(' ', QChar::Nbsp);
    switch (node.kind) {
    case TexNode::Kind::Letter:
        return tagged(isBold ? "mi class=vector" : "mi", text);
    case TexNode::Kind::Upright:
        return tagged("mtext", text);
    case TexNode::Kind::Operator:
        return tagged("mo", text);
    case TexNode::Kind::Fraction:
        return tagged("mfrac", mathOf(node.parts, isBold));
    case TexNode::Kind::Root:
        return tagged("mrow",
                      "<mtext>√</mtext>" + tagged("mrow class=root", mathOf(node.parts, isBold)));
    case TexNode::Kind::Scripts:
        return mathOfScripts(node, isBold);
    case TexNode::Kind::Coloured:
        return tagged("mrow style=color:" + theme::colourOf(node.colour).name(),
                      mathOf(node.parts, isBold));
    case TexNode::Kind::Brackets:
        return tagged("mrow class=bracketed", mathOf(node.parts, isBold));
    case TexNode::Kind::Matrix: {
        QString rows;
        for (const TexNode& row : node.parts) {
            rows += tagged("mtr", mathOf(row.parts, isBold, "mtd"));
        }
        return tagged("mrow class=bracketed", tagged("mtable", rows));
    }
    case TexNode::Kind::Bold:
    case TexNode::Kind::Row:
        break;
    }
    return tagged("mrow", mathOf(node.parts, isBold || node.kind == TexNode::Kind::Bold));
}

} // namespace

QString mathMlOf(const TexNode& formula, bool standsAlone) {
    return tagged(standsAlone ? "math display=block" : "math", mathOf(formula, false));
}

QString tagged(const QString& tag, const QString& inside) {
    return '<' + tag + '>' + inside + "</" + tag.section(' ', 0, 0) + '>';
}

} // namespace impulselab
