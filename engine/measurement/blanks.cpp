#include "engine/measurement/blanks.h"

#include "engine/scene/limits.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

namespace impulselab {
namespace {

using Cells = std::vector<Cell>;

/// A unit in brackets belongs to the name before it, and a flag to the number before it.
void addWord(Cells& cells, std::string_view word) {
    if (!cells.empty() && (word.find_first_of("([") == 0 || word == "*")) {
        cells.back() = Cell(cells.back().text + ' ' + std::string(word));
    } else {
        cells.emplace_back(word);
    }
}

Cells wordsOf(std::string_view text, std::string_view gap = " ") {
    Cells words;
    for (text = trimmed(text); !text.empty() && words.size() <= limits::columns;) {
        const std::size_t end = std::min(text.find(gap), text.size());
        addWord(words, text.substr(0, end));
        text = trimmed(text.substr(end));
    }
    return words;
}

/// "120 340" may be two numbers, or one with a space between its thousands.
bool couldBeThousands(const Cell& cell) {
    return cell.isNumber() && cell.text.find(' ') != std::string::npos &&
           std::ranges::count_if(wordsOf(cell.text), &Cell::isNumber) > 1;
}

bool hasPossibleThousands(const TableRow& row) {
    return std::ranges::any_of(row.cells, couldBeThousands);
}

/// The numbers at the start of a cell, and then any remark that follows them.
Cells partsOf(const Cell& cell) {
    Cells words = wordsOf(cell.text);
    const auto remark = std::ranges::find_if(words, &Cell::isText);
    if (remark - words.begin() < 2) {
        return {cell};
    }
    const TableRow rest{0, Cells(remark, words.end())};
    words.erase(remark, words.end());
    if (!rest.cells.empty()) {
        words.emplace_back(rest.text());
    }
    return words;
}

/// Returns whether any cell was split.
bool splitCells(TableRow& row, bool (*test)(const Cell&)) {
    if (std::ranges::none_of(row.cells, test)) {
        return false;
    }
    Cells cells;
    for (const Cell& cell : row.cells) {
        std::ranges::move(test(cell) ? partsOf(cell) : Cells{cell}, std::back_inserter(cells));
        refuseIfTooWide(cells.size());
    }
    return std::exchange(row.cells, std::move(cells)).size() != row.cells.size();
}

bool isTextWithSpaces(const Cell& cell) {
    return cell.isText() && cell.text.find(' ') != std::string::npos;
}

/// How many cells most rows of numbers have. It is 0 if nothing shows that.
std::size_t usualWidthOf(const Rows& rows) {
    std::map<std::size_t, std::size_t> rowsByWidth;
    for (const TableRow& row : rows) {
        if (row.hasNumber() && !hasPossibleThousands(row)) {
            ++rowsByWidth[row.filled()];
        }
    }
    const bool hasSingles = rowsByWidth.erase(1) > 0;
    if (!rowsByWidth.empty()) {
        return std::ranges::max_element(rowsByWidth, {}, [](auto each) { return each.second; })
            ->first;
    }
    if (const TableRow* heading = headingIn(rows); heading != nullptr && heading->filled() > 1) {
        return heading->filled();
    }
    return hasSingles ? 1 : 0;
}

[[noreturn]] void refuseShortRow(const TableRow& row) {
    throw DataError(fmt::format("line {}: it has fewer numbers than other lines, and the blanks do "
                                "not show which is missing; type NaN in its place",
                                row.line));
}

/// Compares each row with those next to it, because a summary below may have other columns.
void refuseShortRows(RowSpan rows, const std::vector<bool>& hasLostGaps) {
    for (auto first = rows.begin(); first != rows.end();) {
        const auto last = std::ranges::find_if_not(first + 1, rows.end(), &TableRow::isOfNumbers);
        first += first->isOfNumbers() ? 0 : 1;
        const auto widest = std::ranges::max_element(first, last, {}, &TableRow::filled);
        for (; first != last; ++first) {
            if (hasLostGaps[first - rows.begin()] && first->filled() > 1 &&
                first->filled() < widest->filled()) {
                refuseShortRow(*first);
            }
        }
    }
}

/// With one space between cells, two mean an empty cell. Columns that are lined up have none.
Rows splitAtSpaces(std::string_view text) {
    Rows rows = splitAt(text, ' ');
    const auto first = std::ranges::find_if(rows, &TableRow::isOfNumbers);
    const auto last = std::ranges::find_if(first, rows.end(), [&](const TableRow& row) {
        return !row.hasNumber() && row.filled() > 1;
    });
    const bool keepsGaps =
        first == rows.end() ||
        (std::ranges::all_of(
             first, rows.end(),
             [&](const TableRow& row) { return !row.isOfNumbers() || !row.cells[0].isEmpty(); }) &&
         std::ranges::all_of(first, last,
                             [&](const TableRow& row) {
                                 return !row.isOfNumbers() ||
                                        row.cells.size() == first->cells.size();
                             }) &&
         first->cells.size() <=
             std::ranges::max_element(first, last, {}, &TableRow::filled)->filled() + 1);
    std::vector<bool> hasLostGaps;
    for (TableRow& row : rows) {
        hasLostGaps.push_back(!keepsGaps || !row.isOfNumbers() ||
                              row.cells.size() != first->cells.size());
    }
    for (std::size_t i = 0; i < rows.size(); ++i) {
        Cells cells;
        for (const Cell& cell : rows[i].cells) {
            if (!cell.isEmpty() || !hasLostGaps[i]) {
                addWord(cells, cell.text);
            }
        }
        rows[i].cells = std::move(cells);
    }
    refuseShortRows(rows, hasLostGaps);
    return rows;
}

/// Headings may have spaces between them, above rows that have tabs.
void spreadHeadings(Rows& rows, std::size_t width) {
    const auto first = std::ranges::find_if(rows, &TableRow::isOfNumbers);
    if (std::ranges::any_of(rows.begin(), first,
                            [width](const TableRow& row) { return row.filled() >= width; })) {
        return;
    }
    for (TableRow& row : rows) {
        for (const std::string_view gap : {"  ", " "}) {
            if (row.hasNumber() || row.filled() >= width) {
                break;
            }
            TableRow spread{row.line};
            for (const Cell& cell : row.cells) {
                std::ranges::move(wordsOf(cell.text, gap), std::back_inserter(spread.cells));
            }
            if (spread.cells.size() == width && !spread.hasNumber()) {
                row = std::move(spread);
            }
        }
    }
}

/// People press Tab twice to line columns up. A spreadsheet writes the same number of tabs on every
/// line, and there two tabs mean an empty cell. Returns whether any were removed.
bool removeAligningTabs(Rows& rows, std::size_t width) {
    const TableRow* heading = headingIn(rows);
    if (heading != nullptr && heading->filled() > width) {
        return false;
    }
    std::vector<TableRow*> full;
    for (TableRow& row : rows) {
        if (row.filled() == width && (row.hasNumber() || &row == heading)) {
            full.push_back(&row);
        }
    }
    const bool isRagged = std::ranges::any_of(full, [&](const TableRow* row) {
        return row->width() != full[0]->width() && row->cells.size() != full[0]->cells.size();
    });
    for (TableRow* row : isRagged ? full : std::vector<TableRow*>()) {
        std::erase_if(row->cells, [](const Cell& cell) { return cell.isEmpty(); });
    }
    return isRagged;
}

} // namespace

TableRows splitAtBlanks(std::string_view text) {
    TableRows result{splitAt(text, '\t'), '\t'};
    Rows& rows = result.rows;
    std::vector<bool> hasLostGaps;
    for (TableRow& row : rows) {
        hasLostGaps.push_back(splitCells(row, isTextWithSpaces));
    }
    const std::size_t width = usualWidthOf(rows);
    if (width != 1 && text.find('\t') == std::string_view::npos) {
        rows = {};
        return {splitAtSpaces(text), ' '};
    }
    for (TableRow& row : rows) {
        if (width < row.filled() && result.notices.empty() && hasPossibleThousands(row)) {
            result.notices.push_back(
                fmt::format("A space between digits, as on line {}, was taken to separate two "
                            "numbers, and not to group thousands.",
                            row.line));
        }
        if (row.filled() != width) {
            splitCells(row, couldBeThousands);
        }
    }
    const std::size_t columns = std::max(width, usualWidthOf(rows));
    spreadHeadings(rows, columns);
    if (removeAligningTabs(rows, columns)) {
        hasLostGaps.assign(rows.size(), true);
    }
    refuseShortRows(rows, hasLostGaps);
    return result;
}

} // namespace impulselab
