#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// Helps with what people type: letter case, slips of the finger, and numbers.
namespace impulselab {

std::string lowerCase(std::string_view text);
bool equalIgnoringCase(std::string_view a, std::string_view b);

/// Cut off, if it would flood a message.
std::string shortened(std::string_view text);

/// The same in quotation marks.
std::string inQuotes(std::string_view text);

/// The end of an error message: `; did you mean "…"?` with the nearest of the known words.
std::string suggestion(std::string_view typed, const std::vector<std::string>& known);

/// With '-' for a typeset minus sign, and ' ' for a tab or a no-break space, as a word processor
/// or our own text would have them.
std::string withPlainSigns(std::string_view text);

/// A name in straight or curly quotation marks. A mark inside it is written twice.
struct QuotedName {
    std::string name;
    std::size_t length = 0; ///< As it is written, with its marks.

    /// The one that the text starts with, if it does.
    static std::optional<QuotedName> at(std::string_view text);
    static std::string write(std::string_view name);
};

/// The name in the quotation marks, if the text is just that, and otherwise the text.
std::string unquoted(std::string_view text);

/// A finite number with a decimal point, whatever the locale.
std::optional<double> parseNumber(std::string_view typed);

} // namespace impulselab
