#include "engine/measurement/separators.h"

#include "engine/measurement/blanks.h"
#include "engine/measurement/runs.h"
#include "engine/measurement/units.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace impulselab {
namespace {

constexpr std::size_t bytesToTellBy = 65'536;

/// A comma may be a decimal mark, so any other that parts as many numbers comes before it.
char separatorOf(std::string_view text) {
    constexpr std::array candidates{'\t', ';', '|', ' ', ','};
    std::array<std::ptrdiff_t, candidates.size()> parted{};
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        const bool isSpace = candidates[i] == ' ';
        parted[i] = std::ranges::count_if(
            splitLeniently(text.substr(0, bytesToTellBy), candidates[i], isSpace),
            [isSpace](const TableRow& row) {
                return row.cells.size() > 1 &&
                       (isSpace ? row.numbers() > row.words() : row.hasNumber());
            });
    }
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        if (2 * parted[i] > std::ranges::max(parted)) {
            return candidates[i];
        }
    }
    return 0;
}

/// The digits after a decimal comma, as in 033 or 250000E-1, which nobody would write as a number.
bool isTornOff(const Cell& cell) {
    const std::size_t power = cell.text.find_first_of("Ee");
    return cell.isNumber() && isAllDigits(cell.text.substr(0, power)) && cell.text.size() > 1 &&
           (power == std::string::npos ? cell.text[0] == '0' : power > 1);
}

/// Whether lines such as "38,5" are one number each.
bool isOneColumn(std::string_view text, const Rows& atCommas) {
    const Rows lines = splitLeniently(text, '\t');
    std::size_t withComma = 0;
    std::size_t without = 0;
    bool isTorn = false;
    for (auto row = std::ranges::find_if(atCommas, &TableRow::isOfNumbers); row != atCommas.end();
         ++row) {
        const auto line = std::ranges::lower_bound(lines, row->line, {}, &TableRow::line);
        if (row->isOfNumbers() && (line == lines.end() || !line->cells[0].isNumber() ||
                                   (row->cells.size() > 1 && line->cells[0].mark != ','))) {
            return false;
        }
        ++(row->cells.size() > 1 ? withComma : without);
        isTorn = isTorn || (row->cells.size() > 1 && isTornOff(row->cells[1]));
    }
    const TableRow* heading = headingIn(atCommas);
    const bool namesOne =
        heading == nullptr ? isTorn : heading->width() == 1 || isUnit(heading->cells[1].text);
    if (withComma > 0 && !namesOne && (heading == nullptr) == (without == 0)) {
        throw DataError("a comma here could be a decimal mark or stand between two columns; give "
                        "each column a heading, or use decimal points");
    }
    return withComma > 0 && (namesOne || heading == nullptr);
}

/// Where commas are both the separator and the decimal mark, every number is two cells. Returns
/// whether that is so in this row.
bool joinHalves(TableRow& row) {
    std::vector<Cell> joined;
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
        joined.push_back(row.cells[i]);
        if (joined.back().isNumber()) {
            ++i;
            joined.back() =
                Cell(joined.back().text + ',' + (i < row.cells.size() ? row.cells[i].text : ""));
            if (!joined.back().isNumber()) {
                return false;
            }
        }
    }
    row.cells = std::move(joined);
    return true;
}

void mendDecimalCommas(std::span<TableRow> rows) {
    const auto anyCell = [&](auto test) {
        return std::ranges::any_of(rows, [&](const TableRow& row) {
            return row.isOfNumbers() && std::ranges::any_of(row.cells, test);
        });
    };
    const TableRow* heading = headingIn(rows);
    const std::size_t named = heading != nullptr && heading->filled() > 1 ? heading->width() : 0;
    const auto isTooWide = [&](const TableRow& row) {
        return named > 0 && row.isOfNumbers() && row.width() > heading->cells.size();
    };
    const bool areTorn = !anyCell([](const Cell& cell) { return cell.mark != 0; }) &&
                         (std::ranges::any_of(rows, isTooWide) || anyCell(isTornOff));
    for (TableRow& row : rows) {
        if (row.isOfNumbers() &&
            ((areTorn && (!joinHalves(row) || row.cells.size() < named)) || isTooWide(row))) {
            throw DataError(
                fmt::format("line {}: its cells do not match the columns, as if a comma "
                            "were a decimal mark too; use semicolons or tabs between "
                            "columns",
                            row.line));
        }
    }
}

/// Reading every cell of a table that is too large would take seconds.
void refuseAtAGlance(std::string_view text, char separator) {
    std::size_t lines = 0;
    std::size_t linesOfNumbers = 0;
    for (std::size_t at = text.find_first_not_of('\n'); at != std::string_view::npos;
         at = text.find_first_not_of('\n', text.find('\n', at))) {
        ++lines;
        linesOfNumbers += isAllDigits(text.substr(at, 1)) ? 1 : 0;
    }
    const std::size_t separators = separator == ' ' ? 0 : std::ranges::count(text, separator);
    refuseIfTooLarge(std::max(linesOfNumbers, std::max(lines, spareLines) - spareLines),
                     separators);
}

} // namespace

TableRows rowsOf(std::string_view text) {
    const char separator = separatorOf(text);
    refuseAtAGlance(text, separator);
    if (separator == 0 || separator == ' ' || separator == '\t') {
        return splitAtBlanks(text);
    }
    Rows rows = splitAt(text, separator);
    if (separator == ',') {
        if (std::ranges::all_of(
                rows,
                [](const TableRow& row) { return !row.isOfNumbers() || row.cells.size() <= 2; }) &&
            isOneColumn(text, rows)) {
            return {splitAt(text, '\t'), 0};
        }
        for (std::size_t start = 0; const RowSpan run : runsIn(rows)) {
            mendDecimalCommas(std::span(rows).subspan(start, run.size()));
            start += run.size();
        }
    }
    return {std::move(rows), separator};
}

} // namespace impulselab
