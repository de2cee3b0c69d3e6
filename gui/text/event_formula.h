#pragma once

#include "lessons/text/tex.h"

#include <optional>

namespace impulselab {

TexNode symbolOf(const Term& term);
TexNode valueOf(const Term& term, int digits);

/// One of an event's expressions as a Row: in symbols, or with numbers when it is given their
/// digits. Throws std::logic_error for bad syntax: these come from the engine, not from users.
TexNode formulaOf(const Wording& wording, std::string_view expression, std::optional<int> digits);

/// A Row cut into shorter Rows, before any of which a line may break. Each but the first starts
/// with an operator.
std::vector<TexNode> cutAtOperators(const TexNode& row);

} // namespace impulselab
