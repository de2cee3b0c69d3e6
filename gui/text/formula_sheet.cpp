#include "gui/text/formula_sheet.h"

#include "gui/text/event_formula.h"
#include "gui/text/typesetter.h"
#include "gui/text/worked_formula.h"
#include "lessons/text/number_text.h"

#include <numeric>

namespace impulselab {
namespace {

constexpr double lineGap = 6;
constexpr double formulaGap = 5;

/// A line may break before any of these.
using Pieces = std::vector<MathBox>;

MathBox setAlone(const TexNode& node) {
    return typesetTex(node, true);
}

Pieces piecesOf(const TexNode& row) {
    Pieces pieces;
    for (const TexNode& piece : cutAtOperators(row)) {
        MathBox& box = pieces.emplace_back();
        for (const TexNode& part : piece.parts) {
            box.append(setAlone(part));
        }
    }
    return pieces;
}

double widthOf(const Pieces& pieces) {
    return std::transform_reduce(pieces.begin(), pieces.end(), 0.0, std::plus(),
                                 std::mem_fn(&MathBox::width));
}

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
    const MathBox equals = setAlone({TexNode::Kind::Upright, " = "});
    MathBox page;
    for (const Formula& formula : wording.formulas) {
        const Term& result = *wording.find(formula.result);
        MathBox symbol = setAlone(symbolOf(result));
        const double indent = std::min(symbol.width(), widestIndent);
        const int digits = digitsNeeded(wording, formula);
        const Pieces symbols = piecesOf(formulaOf(wording, formula.expression, {}));
        Pieces numbers = piecesOf(formulaOf(wording, formula.expression, digits));
        numbers.push_back(MathBox(equals).append(
            setAlone({TexNode::Kind::Bold, {}, {valueOf(result, usualDigits)}})));
        symbol.append(equals);
        if (symbol.width() + widthOf(symbols) + equals.width() + widthOf(numbers) <= width) {
            for (const MathBox& piece : symbols) {
                symbol.append(piece);
            }
            flow(page, symbol.append(equals), numbers, 0, width);
        } else {
            flow(page, symbol, symbols, 0, width);
            flow(page, equals, numbers, indent, width);
        }
        page.place({}, {0, page.descent() + formulaGap});
    }
    return page;
}

} // namespace impulselab
