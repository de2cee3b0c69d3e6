#include "gui/text/event_formula.h"

#include "gui/text/words.h"
#include "gui/text/worked_formula.h"

#include <cctype>
#include <stdexcept>

namespace impulselab {
namespace {

using Node = TexNode::Kind;
using Nodes = std::vector<TexNode>;

TexNode upright(const QString& text) {
    return {Node::Upright, text};
}

TexNode nodeOf(Node kind, Nodes parts) {
    return {kind, {}, std::move(parts)};
}

TexNode standingFor(const Term& term, TexNode shown) {
    return {Node::Coloured, {}, {std::move(shown)}, term.meaning, std::string(term.name)};
}

bool isWord(const Term& term) {
    return toQString(term.symbol.empty() ? term.name : term.symbol).section('_', 0, 0).size() > 2;
}

/// The bar of a fraction already groups what is above and below it.
TexNode withoutBrackets(const Nodes& nodes) {
    return nodes.size() == 1 && nodes[0].kind == Node::Brackets ? nodes[0].parts[0]
                                                                : nodeOf(Node::Row, nodes);
}

/// One function for each level of precedence, the loosest first. `leads` says that no operator
/// stands before the part, so that a negative number needs no brackets.
class FormulaReader {
public:
    FormulaReader(const Wording& wording, std::string_view text, std::optional<int> digits)
        : wording_(wording), rest_(text), digits_(digits) {}

    TexNode whole() {
        TexNode node = sum();
        expect(rest_.empty());
        return node;
    }

private:
    TexNode sum() {
        Nodes row = product(true);
        for (char sign = take("+-"); sign != 0; sign = take("+-")) {
            row.push_back({Node::Operator, sign == '+' ? "+" : "−"});
            std::ranges::move(product(false), std::back_inserter(row));
        }
        return nodeOf(Node::Row, row);
    }

    Nodes product(bool leads) {
        Nodes row{power(leads)};
        for (char sign = take("*/"); sign != 0; sign = take("*/")) {
            const TexNode next = power(sign == '/');
            if (sign == '/') {
                row = {nodeOf(Node::Fraction, {withoutBrackets(row), withoutBrackets({next})})};
            } else {
                // Side by side, two letters are a product; two words or two numbers are not.
                const bool needsSign = digits_ || showsWord(row.back()) || showsWord(next);
                row.push_back(needsSign ? TexNode{Node::Operator, "×"} : upright("\u2009"));
                row.push_back(next);
            }
        }
        return row;
    }

    TexNode power(bool leads) {
        if (take("-") != 0) {
            return nodeOf(Node::Row, {upright("−"), power(false)});
        }
        const TexNode base = atom();
        const Term* term = digits_ ? wording_.find(base.term) : nullptr;
        const QStringList numbers =
            term != nullptr ? shownNumbers(*term, digits_.value_or(usualDigits)) : QStringList();
        const bool isNegative = numbers.size() == 1 && numbers[0].startsWith(u'−');
        if (take("^") == 0) {
            return isNegative && !leads ? nodeOf(Node::Brackets, {base}) : base;
        }
        // (2 m/s)², so that the power is not read as the unit's alone.
        const bool needsBrackets = isNegative || (term != nullptr && !term->unit.empty());
        return nodeOf(Node::Scripts,
                      {needsBrackets ? nodeOf(Node::Brackets, {base}) : base, {}, atom()});
    }

    TexNode atom() {
        skipSpaces();
        std::string word;
        for (; !rest_.empty() && std::isalnum(rest_.front()) != 0; rest_.remove_prefix(1)) {
            word += rest_.front();
        }
        if (take("(") != 0) {
            Nodes arguments{sum()};
            while (take(",") != 0) {
                arguments.insert(arguments.end(), {upright(", "), sum()});
            }
            expect(take(")") != 0);
            if (word == "sqrt") {
                return nodeOf(Node::Root, arguments);
            }
            const TexNode inner = nodeOf(Node::Brackets, {nodeOf(Node::Row, arguments)});
            return word.empty() ? inner : nodeOf(Node::Row, {upright(toQString(word)), inner});
        }
        expect(!word.empty());
        if (std::isdigit(word.front()) != 0) {
            return upright(toQString(word));
        }
        const Term* term = wording_.find(word);
        expect(term != nullptr);
        return digits_ ? valueOf(*term, *digits_) : symbolOf(*term);
    }

    bool showsWord(const TexNode& node) const {
        return !node.term.empty() && isWord(*wording_.find(node.term));
    }

    /// Returns the sign that it took, or 0.
    char take(std::string_view signs) {
        skipSpaces();
        if (rest_.empty() || signs.find(rest_.front()) == std::string_view::npos) {
            return 0;
        }
        const char sign = rest_.front();
        rest_.remove_prefix(1);
        return sign;
    }

    void skipSpaces() { rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size())); }

    void expect(bool wellFormed) const {
        if (!wellFormed) {
            throw std::logic_error("bad formula near: " + std::string(rest_));
        }
    }

    const Wording& wording_;
    std::string_view rest_;
    std::optional<int> digits_;
};

} // namespace

/// Single letters lean, words stand upright, and vectors are bold.
TexNode symbolOf(const Term& term) {
    const QString symbol = toQString(term.symbol.empty() ? term.name : term.symbol);
    TexNode shown{isWord(term) ? Node::Upright : Node::Letter, symbol.section('_', 0, 0)};
    if (std::holds_alternative<Vec2>(term.value)) {
        shown = nodeOf(Node::Bold, {shown});
    }
    if (symbol.contains('_')) {
        shown = nodeOf(Node::Scripts, {shown, upright(symbol.section('_', 1)), {}});
    }
    return standingFor(term, shown);
}

TexNode valueOf(const Term& term, int digits) {
    const QStringList numbers = shownNumbers(term, digits);
    Nodes row{upright(numbers[0])};
    if (numbers.size() == 2) {
        row = {nodeOf(Node::Matrix,
                      {nodeOf(Node::Row, row), nodeOf(Node::Row, {upright(numbers[1])})})};
    }
    if (!term.unit.empty()) {
        row.push_back(upright("\u2009" + toQString(term.unit)));
    }
    return standingFor(term, nodeOf(Node::Row, row));
}

TexNode formulaOf(const Wording& wording, std::string_view expression, std::optional<int> digits) {
    return FormulaReader(wording, expression, digits).whole();
}

std::vector<TexNode> cutAtOperators(const TexNode& row) {
    std::vector<TexNode> pieces(1);
    for (const TexNode& part : row.parts) {
        if (part.kind == TexNode::Kind::Operator) {
            pieces.emplace_back().parts.push_back({TexNode::Kind::Upright, ' ' + part.text + ' '});
        } else {
            pieces.back().parts.push_back(part);
        }
    }
    return pieces;
}

} // namespace impulselab
