#include "gui/text/typesetter.h"

#include "gui/theme/theme.h"

#include <QFont>
#include <QString>
#include <algorithm>
#include <vector>

namespace impulselab {

namespace {

using Tex = TexNode::Kind;

bool isFunction(const TexNode& node) {
    return node.kind == Tex::Upright && QStringList{"sin", "cos", "tan", "log"}.contains(node.text);
}

struct Style {
    bool standsAlone = false;
    int size = MathBox::usualSize;
    bool bold = false;
    Meaning colour = Meaning::None;

    MathBox set(const TexNode& node) const {
        switch (node.kind) {
        case Tex::Row:
            return row(node);
        case Tex::Fraction: {
            const Style inner = standsAlone ? *this : smaller();
            return MathBox::fraction(inner.set(node.parts[0]), inner.set(node.parts[1]));
        }
        case Tex::Root:
            return MathBox::root(set(node.parts[0]));
        case Tex::Scripts:
            return scripts(node);
        case Tex::Bold:
            return Style{standsAlone, size, true, colour}.set(node.parts[0]);
        case Tex::Coloured:
            return Style{standsAlone, size, bold, node.colour}
                .set(node.parts[0])
                .standFor(node.term);
        case Tex::Brackets:
            return MathBox::bracketed(set(node.parts[0]));
        case Tex::Matrix:
            return matrix(node);
        default:
            return text(node.text, node.kind == Tex::Letter);
        }
    }

    Style smaller() const { return {false, 12, bold, colour}; }

    MathBox text(const QString& shown, bool leans) const {
        QFont font = theme::mathFont(size);
        font.setItalic(leans);
        font.setBold(bold);
        return {shown, font, theme::colourOf(colour)};
    }

    MathBox row(const TexNode& node) const {
        MathBox box;
        bool leads = true; // A minus that leads is a sign, and clings to what follows.
        const TexNode* previous = nullptr;
        for (const TexNode& part : node.parts) {
            const bool isSign = leads && (part.text == "−" || part.text == "+");
            const bool isSpaced =
                part.kind == Tex::Operator && !isSign && size == MathBox::usualSize;
            if (previous != nullptr &&
                (isFunction(*previous) ? part.kind == Tex::Letter : isFunction(part) && !leads)) {
                box.append(text("\u2009", false));
            }
            previous = &part;
            box.append(isSpaced ? text(' ' + part.text + ' ', false) : set(part));
            leads = part.kind == Tex::Operator || part.text == "(" || part.text.startsWith(',');
        }
        return box;
    }

    MathBox scripts(const TexNode& node) const {
        const Style script{false, 12, false, colour};
        MathBox box = set(node.parts[0]);
        const double end = box.width();
        const double rise = std::max(6.0, box.ascent() - 8);
        box.place(script.set(node.parts[1]), {end, 3.5});
        box.place(script.set(node.parts[2]), {end, -rise});
        return box;
    }

    MathBox matrix(const TexNode& node) const {
        std::vector<std::vector<MathBox>> rows;
        for (const TexNode& cells : node.parts) {
            std::ranges::transform(cells.parts, std::back_inserter(rows.emplace_back()),
                                   [this](const TexNode& cell) { return set(cell); });
        }
        return MathBox::matrix(rows);
    }
};

} // namespace

MathBox typesetTex(const TexNode& formula, bool standsAlone) {
    return Style{standsAlone}.set(formula);
}

} // namespace impulselab
