#include "engine/scene/spelling.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>
#include <utility>

namespace impulselab {
namespace {

constexpr std::size_t longestQuote = 60;

char lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// How many letters must be added, dropped or changed to turn one word into the other.
std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t changed = diagonal + (lower(letter) == lower(b[j - 1]) ? 0 : 1);
            diagonal = std::exchange(row[j], std::min({changed, row[j] + 1, row[j - 1] + 1}));
        }
    }
    return row.back();
}

} // namespace

std::string lowerCase(std::string_view text) {
    std::string result(text);
    std::ranges::transform(result, result.begin(), lower);
    return result;
}

bool equalIgnoringCase(std::string_view a, std::string_view b) {
    return std::ranges::equal(a, b, {}, lower, lower);
}

std::string inQuotes(std::string_view text) {
    if (text.size() <= longestQuote) {
        return '"' + std::string(text) + '"';
    }
    std::size_t end = longestQuote;
    while (end > 0 && (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80U) {
        --end; // Not in the middle of a UTF-8 character.
    }
    return '"' + std::string(text.substr(0, end)) + "…\"";
}

std::string suggestion(std::string_view typed, const std::vector<std::string>& known) {
    const std::string* nearest = nullptr;
    std::size_t least = 0;
    for (const std::string& word : known) {
        // A word that holds the typed one, as angleDegrees holds angle, is as good as a slip.
        const std::string_view start = std::string_view(word).substr(0, longestQuote);
        const bool holdsIt = typed.size() >= 3 && typed.size() <= longestQuote &&
                             lowerCase(start).find(lowerCase(typed)) != std::string::npos;
        const std::size_t distance = std::min(editDistance(typed.substr(0, longestQuote), start),
                                              holdsIt ? 2 : longestQuote);
        if (nearest == nullptr || distance < least) {
            nearest = &word;
            least = distance;
        }
    }
    return nearest == nullptr ? "" : "; did you mean " + inQuotes(*nearest) + "?";
}

std::optional<double> parseNumber(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" +"), text.size()));
    const std::string digits(text.substr(0, text.find_last_not_of(' ') + 1));
    double value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (error != std::errc() || end != digits.data() + digits.size() || !std::isfinite(value)) {
        return std::nullopt;
    }
    return value;
}

} // namespace impulselab
