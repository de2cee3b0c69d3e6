#include "engine/measurement/cell.h"

#include "engine/measurement/units.h"
#include "engine/scene/spelling.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace impulselab {
namespace {

constexpr std::size_t longestNumber = 64;

/// Squares and sums of larger ones would overflow.
constexpr double largestNumber = 1e100;

bool meansMissing(std::string_view text) {
    constexpr auto words = std::to_array<std::string_view>(
        {"nan", "na", "n/a", "#n/a", "null", "none", "-", "--", "–", "—", "*"});
    return std::ranges::any_of(words, [&](auto word) { return equalIgnoringCase(text, word); });
}

/// East Asian keyboards type wide digits and signs, which are U+FF0B to U+FF19.
std::string withNarrowDigits(std::string text) {
    for (std::size_t at = 0; (at = text.find("\xEF\xBC", at)) != std::string::npos; ++at) {
        const int narrow = static_cast<unsigned char>(text[at + 2]) - 0x60;
        if (narrow >= '+' && narrow <= '9') {
            text.replace(at, 3, 1, static_cast<char>(narrow));
        }
    }
    return text;
}

/// Whether digits stand in threes with that mark between, as in 1,250,000.
bool isGrouped(std::string_view whole, char mark) {
    const std::size_t lead = whole.find(mark);
    if (lead == 0 || lead > 3 || whole.front() == '0' || (whole.size() - lead) % 4 != 0) {
        return false;
    }
    for (std::size_t at = lead; at < whole.size(); at += 4) {
        if (whole[at] != mark || !isAllDigits(whole.substr(at + 1, 3))) {
            return false;
        }
    }
    return isAllDigits(whole.substr(0, lead));
}

/// Returns whether it is a number.
bool readDigits(std::string_view number, Cell& cell) {
    const std::string_view digits = number.substr(number.find_first_of("+-") == 0 ? 1 : 0);
    std::size_t point = digits.find_last_of(".,");
    if (point != std::string_view::npos && digits.find(digits[point]) != point) {
        point = std::string_view::npos; // There are several, so they group.
    }
    std::string plain(number);
    const std::string_view whole = digits.substr(0, point);
    if (const std::size_t gap = whole.find_first_of(".,' "); gap != std::string_view::npos) {
        if (!isGrouped(whole, whole[gap])) {
            return false;
        }
        std::erase(plain, whole[gap]);
    }
    if (point != std::string_view::npos) {
        cell.mark = digits[point];
        cell.markCouldGroup = isGrouped(digits, cell.mark);
        std::ranges::replace(plain, ',', '.');
    }
    const std::optional<double> value =
        plain.ends_with('.') && cell.mark == ',' ? std::nullopt : parseNumber(plain);
    cell.value = value && std::abs(*value) <= largestNumber ? *value : cell.value;
    return !std::isnan(cell.value);
}

} // namespace

Cell::Cell(std::string_view written) : text(trimmed(written)) {
    if (text.empty() || text.size() > longestNumber) {
        kind = text.empty() ? Kind::Empty : Kind::Text;
        return;
    }
    const std::string plain = withNarrowDigits(withPlainSigns(text));
    const std::size_t flag = plain.find_last_not_of('*') + 1;
    isFlagged = flag > 0 && flag < plain.size();
    const std::string_view all =
        trimmed(std::string_view(plain).substr(0, isFlagged ? flag : plain.size()));
    const std::size_t end = all.find_last_of("0123456789.,") + 1;
    unit = end == 0 || end == all.size() ? nullptr : unitNamed(trimmed(all.substr(end)));
    if (end > 0 && readDigits(unit == nullptr ? all : all.substr(0, end), *this)) {
        kind = Kind::Number;
    } else {
        kind = all.empty() ? Kind::Empty : Kind::Text;
        kind = meansMissing(all) ? Kind::Missing : kind;
    }
}

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\n"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t\n") + 1);
}

bool isAllDigits(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

bool hasDigit(std::string_view text) {
    return text.find_first_of("0123456789") != std::string_view::npos;
}

} // namespace impulselab
