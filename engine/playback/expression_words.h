#pragma once

#include <string>
#include <string_view>
#include <vector>

/// Finds the names in an expression, however its bodies are called.
namespace impulselab {

/// A stretch of an expression, as it is written.
struct Word {
    std::string_view text;
    bool isName = false;   ///< Of a quantity, a constant or a function.
    std::string body{};    ///< Whose quantity it is, without quotation marks; or empty.
    std::string_view of{}; ///< What follows the body's name, from the point on.
};

/// Put together again, they are the text.
std::vector<Word> wordsOf(std::string_view text, const std::vector<std::string>& bodyNames);

/// The name as an expression needs it: in quotation marks, unless it can do without.
std::string spelt(std::string_view bodyName);

/// The expression, or the property's path, after a body has been given another name.
std::string renamedIn(std::string_view text, const std::string& old, const std::string& name);

} // namespace impulselab
