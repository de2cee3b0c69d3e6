#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace impulselab {

/// The structure of a formula, which typesetting needs and an evaluator does not give away.
struct FormulaNode {
    enum class Kind : std::uint8_t {
        Number,
        Name,
        Brackets,
        Call,
        Negation,
        Sum,
        Difference,
        Product,
        Quotient,
        Power
    };

    Kind kind = Kind::Number;
    std::string text{}; ///< The digits, the term's name or the function's name.
    std::vector<FormulaNode> parts{};
};

/// Throws std::logic_error for bad syntax: formulas come from the engine, not from users.
FormulaNode parseFormula(std::string_view expression);

} // namespace impulselab
