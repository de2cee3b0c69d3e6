#pragma once

#include "engine/measurement/cell.h"
#include "engine/measurement/table.h"

#include <span>
#include <vector>

namespace impulselab {

struct TableRow {
    std::size_t line = 0;
    std::vector<Cell> cells{};

    std::size_t numbers() const;
    std::size_t words() const;
    std::size_t filled() const;
    bool hasNumber() const;
    bool hasText() const;
    bool isOfNumbers() const { return hasNumber() && !hasText(); }
    bool isComment() const;

    /// Up to its last cell that is not empty.
    std::size_t width() const;

    /// Its first cell that is not empty.
    const Cell& lead() const;

    /// Its cells, with a space between them.
    std::string text() const;
};

using Rows = std::vector<TableRow>;
using RowSpan = std::span<const TableRow>;

struct TableRows {
    Rows rows{};        ///< None is empty.
    char separator = 0; ///< 0 for a single column.
    ReaderNotices notices{};
};

/// Cuts text into cells at one separator. It accepts any text.
Rows splitLeniently(std::string_view text, char separator, bool skipsEmpty = false);

/// The same, but it throws DataError for an open quotation mark or too many columns.
Rows splitAt(std::string_view text, char separator, bool skipsEmpty = false);

/// The last row of words above the first row of numbers; null if there is none.
const TableRow* headingIn(RowSpan rows);

/// Room for titles, headings and blank lines, besides the rows of numbers.
inline constexpr std::size_t spareLines = 1000;

void refuseIfTooWide(std::size_t columns);
void refuseIfTooLarge(std::size_t rows, std::size_t cells);

} // namespace impulselab
