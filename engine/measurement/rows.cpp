#include "engine/measurement/rows.h"

#include "engine/measurement/table.h"
#include "engine/measurement/units.h"
#include "engine/scene/limits.h"

#include <csv.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace impulselab {
namespace {

using Rows = std::vector<TableRow>;

/// Room for titles, headings and blank lines, besides the rows of numbers.
constexpr std::size_t spareLines = 1000;
constexpr std::size_t bytesToTellBy = 65'536;

struct Splitting {
    Rows rows;
    TableRow row{1};
    std::size_t line = 1;
    bool skipsEmpty = false;
    bool isWhole = false; ///< No quotation mark was left open.

    void addCell(std::string_view text) {
        line += std::ranges::count(text, '\n');
        if ((!skipsEmpty || !text.empty()) && row.cells.size() <= limits::columns) {
            row.cells.emplace_back(text);
        }
    }
    void endRow() {
        if (row.filled() > 0) {
            rows.push_back(std::move(row));
        }
        row = {++line};
    }
};

Splitting split(std::string_view text, char separator, bool skipsEmpty = false) {
    Splitting result{.rows = {}, .skipsEmpty = skipsEmpty};
    const auto onCell = [](void* cell, std::size_t size, void* into) {
        static_cast<Splitting*>(into)->addCell({static_cast<const char*>(cell), size});
    };
    const auto onRow = [](int /*ending*/, void* into) { static_cast<Splitting*>(into)->endRow(); };
    csv_parser parser{};
    csv_init(&parser, CSV_REPALL_NL); // Not strict: a title may well hold a stray quotation mark.
    csv_set_delim(&parser, separator);
    csv_set_blk_size(&parser, bytesToTellBy);
    csv_parse(&parser, text.data(), text.size(), onCell, onRow, &result);
    csv_set_opts(&parser, CSV_REPALL_NL | CSV_STRICT | CSV_STRICT_FINI);
    result.isWhole = csv_fini(&parser, onCell, onRow, &result) == 0;
    csv_free(&parser);
    return result;
}

Rows splitAll(std::string_view text, char separator, bool skipsEmpty = false) {
    Splitting result = split(text, separator, skipsEmpty);
    if (!result.isWhole) {
        throw DataError(fmt::format("line {}: a quotation mark opens and never closes; remove it",
                                    result.row.line));
    }
    for (const TableRow& row : result.rows) {
        refuseIfTooWide(row.cells.size());
    }
    return std::move(result.rows);
}

bool isOfNumbers(const TableRow& row) {
    return row.hasNumber() && !row.hasText();
}

/// A comma may be a decimal mark, so any other that parts as many numbers comes before it.
char separatorOf(std::string_view text) {
    constexpr std::array candidates{'\t', ';', '|', ' ', ','};
    std::array<std::ptrdiff_t, candidates.size()> parted{};
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        const bool isSpace = candidates[i] == ' ';
        parted[i] = std::ranges::count_if(
            split(text.substr(0, bytesToTellBy), candidates[i], isSpace).rows,
            [isSpace](const TableRow& row) {
                return row.cells.size() > 1 && (isSpace ? isOfNumbers(row) : row.hasNumber());
            });
    }
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        if (2 * parted[i] > std::ranges::max(parted)) {
            return candidates[i];
        }
    }
    return 0;
}

/// The last row of words above the first of numbers; null if there is none.
const TableRow* headingIn(const Rows& rows) {
    const auto first = std::ranges::find_if(rows, isOfNumbers);
    return first == rows.begin() || first == rows.end() || std::prev(first)->isComment()
               ? nullptr
               : &*std::prev(first);
}

/// With one space between cells, two mean an empty cell. Columns that are lined up have none.
Rows splitAtSpaces(std::string_view text) {
    Rows rows = splitAll(text, ' ');
    const auto first = std::ranges::find_if(rows, isOfNumbers);
    const bool isPlain = std::ranges::all_of(first, rows.end(), [&](const TableRow& row) {
        return !isOfNumbers(row) ||
               (row.cells.size() == first->cells.size() && !row.cells[0].isEmpty());
    });
    std::size_t mostFilled = 0;
    for (const TableRow& row : rows) {
        mostFilled = std::max(mostFilled, isOfNumbers(row) ? row.filled() : 0);
    }
    if (!isPlain || (first != rows.end() && first->cells.size() > mostFilled + 1)) {
        rows = splitAll(text, ' ', true);
        for (const TableRow& row : rows) {
            if (isOfNumbers(row) && row.cells.size() > 1 && row.cells.size() < mostFilled) {
                throw DataError(fmt::format(
                    "line {}: it has fewer numbers than other lines, and spaces do not show which "
                    "is missing; use tabs or semicolons",
                    row.line));
            }
        }
    }
    // A unit in brackets belongs to the name before it.
    for (TableRow& row : rows) {
        for (std::size_t i = row.cells.size() - 1; i > 0; --i) {
            if (row.cells[i].text.find_first_of("([") == 0) {
                row.cells[i - 1] = Cell(row.cells[i - 1].text + ' ' + row.cells[i].text);
                row.cells.erase(row.cells.begin() + static_cast<std::ptrdiff_t>(i));
            }
        }
    }
    return rows;
}

/// The digits after a decimal comma, as in 033 or 250000E-1, which nobody would write as a number.
bool isTornOff(const Cell& cell) {
    const std::size_t power = cell.text.find_first_of("Ee");
    return cell.isNumber() && isAllDigits(cell.text.substr(0, power)) && cell.text.size() > 1 &&
           (power == std::string::npos ? cell.text[0] == '0' : power > 1);
}

/// Whether lines such as "38,5" are one number each.
bool isOneColumn(std::string_view text, const Rows& atCommas) {
    const Rows lines = split(text, '\t').rows;
    std::size_t withComma = 0;
    std::size_t without = 0;
    bool isTorn = false;
    for (auto row = std::ranges::find_if(atCommas, isOfNumbers); row != atCommas.end(); ++row) {
        const auto line = std::ranges::lower_bound(lines, row->line, {}, &TableRow::line);
        if (isOfNumbers(*row) && (line == lines.end() || !line->cells[0].isNumber() ||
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

void mendDecimalCommas(Rows& rows) {
    const auto anyCell = [&](auto test) {
        return std::ranges::any_of(rows, [&](const TableRow& row) {
            return isOfNumbers(row) && std::ranges::any_of(row.cells, test);
        });
    };
    const TableRow* heading = headingIn(rows);
    const std::size_t named = heading != nullptr && heading->filled() > 1 ? heading->width() : 0;
    const auto isTooWide = [&](const TableRow& row) {
        return named > 0 && isOfNumbers(row) && row.width() > heading->cells.size();
    };
    const bool areTorn = !anyCell([](const Cell& cell) { return cell.mark != 0; }) &&
                         (std::ranges::any_of(rows, isTooWide) || anyCell(isTornOff));
    for (TableRow& row : rows) {
        if (isOfNumbers(row) &&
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

bool TableRow::hasNumber() const {
    return std::ranges::any_of(cells, &Cell::isNumber);
}

bool TableRow::hasText() const {
    return std::ranges::any_of(cells, &Cell::isText);
}

std::size_t TableRow::filled() const {
    return cells.size() - std::ranges::count_if(cells, &Cell::isEmpty);
}

std::size_t TableRow::width() const {
    std::size_t size = cells.size();
    while (size > 0 && cells[size - 1].isEmpty()) {
        --size;
    }
    return size;
}

bool TableRow::isComment() const {
    const std::string& first = cells.front().text;
    const bool isSheetsError = first.ends_with('!') || first.ends_with('?');
    return cells.front().isText() && !isSheetsError &&
           (first.find_first_of("#%") == 0 || first.starts_with("//"));
}

void refuseIfTooWide(std::size_t columns) {
    if (columns > limits::columns) {
        throw DataError("the table has more than the limit of 1,000 columns; export fewer");
    }
}

void refuseIfTooLarge(std::size_t rows, std::size_t cells) {
    if (rows > limits::rows) {
        throw DataError(
            "the table has more than the limit of 200,000 rows; export a shorter stretch");
    }
    if (cells > limits::cells) {
        throw DataError(
            "the table has more than the limit of 4 million cells; export fewer columns");
    }
}

TableRows rowsOf(std::string_view text) {
    const char separator = separatorOf(text);
    refuseAtAGlance(text, separator);
    if (separator == ' ') {
        return {splitAtSpaces(text), separator};
    }
    Rows rows = splitAll(text, separator == 0 ? '\t' : separator);
    if (separator == ',') {
        if (std::ranges::all_of(
                rows,
                [](const TableRow& row) { return !isOfNumbers(row) || row.cells.size() <= 2; }) &&
            isOneColumn(text, rows)) {
            return {splitAll(text, '\t'), 0};
        }
        mendDecimalCommas(rows);
    }
    return {std::move(rows), separator};
}

} // namespace impulselab
