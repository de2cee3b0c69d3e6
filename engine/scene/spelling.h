#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// Helps with what people type: letter case, slips of the finger, and numbers.
namespace impulselab {

std::string lowerCase(std::string_view text);
bool equalIgnoringCase(std::string_view a, std::string_view b);

/// In quotation marks, and shortened if it would flood a message.
std::string inQuotes(std::string_view text);

/// The end of an error message: `; did you mean "…"?` with the nearest of the known words.
std::string suggestion(std::string_view typed, const std::vector<std::string>& known);

/// A finite number with a decimal point, whatever the locale.
std::optional<double> parseNumber(std::string_view text);

} // namespace impulselab
