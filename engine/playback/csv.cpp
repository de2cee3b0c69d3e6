#include "engine/playback/csv.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace impulselab {

CsvRow& CsvRow::text(std::string_view text) {
    std::string cell = text.find_first_of("=+-@\t\r") == 0 ? "'" : "";
    for (const char letter : text) {
        cell.append(letter == '"' ? 2 : 1, letter);
    }
    return add(cell.find_first_of(",;\"\n\r") == std::string::npos ? cell : '"' + cell + '"');
}

CsvRow& CsvRow::number(double value) {
    // Adding 0 turns -0 into 0.
    std::string cell = std::isfinite(value) ? fmt::format("{}", value + 0.0) : "";
    if (style_ == CsvStyle::SemicolonsAndCommas) {
        std::ranges::replace(cell, '.', ',');
    }
    return add(cell);
}

CsvRow& CsvRow::add(std::string_view cell) {
    if (!std::exchange(isEmpty_, false)) {
        cells_ += style_ == CsvStyle::SemicolonsAndCommas ? ';' : ',';
    }
    cells_ += cell;
    return *this;
}

} // namespace impulselab
