#include "gui/text/typesetter.h"

#include "gui/text/formula_tree.h"
#include "gui/text/words.h"
#include "gui/text/worked_formula.h"
#include "gui/theme/theme.h"

namespace impulselab {
namespace {

using enum FormulaNode::Kind;

constexpr int mainSize = MathBox::usualSize;
constexpr int scriptSize = 12;
constexpr double lineGap = 6;
constexpr double formulaGap = 12;

/// A line may break before any of these.
using Pieces = std::vector<MathBox>;

MathBox plain(const QString& text, int size = mainSize) {
    return {text, theme::mathFont(size), theme::ink()};
}

MathBox joined(const Pieces& pieces) {
    MathBox box;
    for (const MathBox& piece : pieces) {
        box.append(piece);
    }
    return box;
}

/// Single letters lean, words stand upright, and vectors are bold.
MathBox symbolOf(const Term& term) {
    const QString symbol = toQString(term.symbol.empty() ? term.name : term.symbol);
    const QString base = symbol.section('_', 0, 0);
    const QColor colour = theme::colourOf(term.meaning);
    QFont font = theme::mathFont(mainSize);
    font.setItalic(base.size() <= 2);
    font.setBold(std::holds_alternative<Vec2>(term.value));
    MathBox box(base, font, colour);
    if (symbol.contains('_')) {
        box.append({symbol.section('_', 1), theme::mathFont(scriptSize), colour}, 3);
    }
    return box.standFor(std::string(term.name));
}

MathBox valueOf(const Term& term, int digits, bool bold) {
    QFont font = theme::mathFont(mainSize);
    font.setBold(bold);
    const auto text = [&](const QString& shown) {
        return MathBox(shown, font, theme::colourOf(term.meaning));
    };
    const QStringList numbers = shownNumbers(term, digits);
    MathBox box = numbers.size() == 2 ? MathBox::column(text(numbers[0]), text(numbers[1]))
                                      : text(numbers[0]);
    if (!term.unit.empty()) {
        box.append(text("\u2009" + toQString(term.unit)));
    }
    return box.standFor(std::string(term.name));
}

/// Sets one side of an equation: in symbols, or with numbers when it is given their digits.
struct Side {
    const Wording& wording;
    std::optional<int> digits;

    /// `leads` says that no operator stands before it, so a negative number needs no brackets.
    Pieces set(const FormulaNode& node, bool leads = true) const {
        switch (node.kind) {
        case Number:
            return {plain(toQString(node.text))};
        case Name:
            return {term(*wording.find(node.text), leads)};
        case Brackets:
        case Call:
            return {
                plain(toQString(node.text)).append(MathBox::bracketed(joined(set(node.parts[0]))))};
        case Negation:
            return {plain("−").append(joined(set(node.parts[0], false)))};
        case Quotient:
            return {
                MathBox::fraction(withoutBrackets(node.parts[0]), withoutBrackets(node.parts[1]))};
        case Power:
            return {
                base(node.parts[0]).append(plain(toQString(node.parts[1].text), scriptSize), -7)};
        case Sum:
            return infix(node, " + ", leads);
        case Difference:
            return infix(node, " − ", leads);
        case Product:
            break;
        }
        return infix(node, productSign(node), leads);
    }

    MathBox term(const Term& shown, bool leads) const {
        if (!digits) {
            return symbolOf(shown);
        }
        const QStringList numbers = shownNumbers(shown, *digits);
        const MathBox box = valueOf(shown, *digits, false);
        return !leads && numbers.size() == 1 && numbers[0].startsWith(u'−')
                   ? MathBox::bracketed(box)
                   : box;
    }

    /// Side by side, two letters are a product; two words or two numbers are not.
    QString productSign(const FormulaNode& node) const {
        const auto isWord = [this](const FormulaNode& part) {
            return part.kind == Name &&
                   toQString(wording.find(part.text)->symbol).section('_', 0, 0).size() > 2;
        };
        return digits || std::ranges::any_of(node.parts, isWord) ? " × " : "\u2009";
    }

    Pieces infix(const FormulaNode& node, const QString& sign, bool leads) const {
        Pieces pieces = set(node.parts[0], leads);
        Pieces right = set(node.parts[1], false);
        right.front() = plain(sign).append(right.front());
        pieces.insert(pieces.end(), right.begin(), right.end());
        return pieces;
    }

    /// The bar of a fraction already groups what is above and below it.
    MathBox withoutBrackets(const FormulaNode& node) const {
        return joined(set(node.kind == Brackets ? node.parts[0] : node));
    }

    /// (2 m/s)², so that the power is not read as the unit's alone.
    MathBox base(const FormulaNode& node) const {
        const bool hasUnit = digits && node.kind == Name && !wording.find(node.text)->unit.empty();
        return hasUnit ? MathBox::bracketed(joined(set(node))) : joined(set(node, false));
    }
};

void addLine(MathBox& page, const MathBox& line, double indent) {
    page.place(line, {indent, page.descent() + lineGap + line.ascent()});
}

void flow(MathBox& page, MathBox line, const Pieces& pieces, double indent, double width) {
    constexpr double continuationIndent = 14;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        if (i > 0 && indent + line.width() + pieces[i].width() > width) {
            addLine(page, std::exchange(line, {}), indent);
            line.place({}, {continuationIndent, 0});
        }
        line.append(pieces[i]);
    }
    addLine(page, line, indent);
}

} // namespace

MathBox typesetFormulas(const Wording& wording, double width) {
    constexpr double widestIndent = 24;
    MathBox page;
    for (const Formula& formula : wording.formulas) {
        const Term& result = *wording.find(formula.result);
        const FormulaNode tree = parseFormula(formula.expression);
        const double indent = std::min(symbolOf(result).width(), widestIndent);
        flow(page, symbolOf(result).append(plain(" = ")), Side{wording, {}}.set(tree), 0, width);

        const Pieces worked = Side{wording, digitsNeeded(wording, formula)}.set(tree);
        const MathBox answer = plain(" = ").append(valueOf(result, usualDigits, true));
        flow(page, plain(" = "), worked, indent, width);
        addLine(page, answer, indent);
        page.place({}, {0, page.descent() + formulaGap});
    }
    return page;
}

} // namespace impulselab
