#include "gui/text/formula_tree.h"

#include <cctype>
#include <stdexcept>

namespace impulselab {
namespace {

using enum FormulaNode::Kind;

/// One function for each level of precedence, the loosest first.
class Parser {
public:
    explicit Parser(std::string_view text) : rest_(text) {}

    FormulaNode whole() {
        FormulaNode node = sum();
        expect(rest_.empty());
        return node;
    }

private:
    FormulaNode sum() {
        FormulaNode node = product();
        for (char sign = take("+-"); sign != 0; sign = take("+-")) {
            node = {sign == '+' ? Sum : Difference, {}, {node, product()}};
        }
        return node;
    }

    FormulaNode product() {
        FormulaNode node = power();
        for (char sign = take("*/"); sign != 0; sign = take("*/")) {
            node = {sign == '*' ? Product : Quotient, {}, {node, power()}};
        }
        return node;
    }

    FormulaNode power() {
        if (take("-") != 0) {
            return {Negation, {}, {power()}};
        }
        const FormulaNode base = atom();
        return take("^") != 0 ? FormulaNode{Power, {}, {base, atom()}} : base;
    }

    FormulaNode atom() {
        skipSpaces();
        std::string word;
        for (; !rest_.empty() && std::isalnum(rest_.front()) != 0; rest_.remove_prefix(1)) {
            word += rest_.front();
        }
        if (take("(") != 0) {
            FormulaNode node{word.empty() ? Brackets : Call, word, {sum()}};
            expect(take(")") != 0);
            return node;
        }
        expect(!word.empty());
        return {std::isdigit(word.front()) != 0 ? Number : Name, word};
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

    std::string_view rest_;
};

} // namespace

FormulaNode parseFormula(std::string_view expression) {
    return Parser(expression).whole();
}

} // namespace impulselab
