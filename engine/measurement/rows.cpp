#include "engine/measurement/rows.h"

#include "engine/scene/limits.h"

#include <csv.h>
#include <fmt/format.h>

#include <algorithm>

namespace impulselab {
namespace {

constexpr std::size_t csvBlockBytes = 65'536;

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

Splitting split(std::string_view text, char separator, bool skipsEmpty) {
    Splitting result{.rows = {}, .skipsEmpty = skipsEmpty};
    const auto onCell = [](void* cell, std::size_t size, void* into) {
        static_cast<Splitting*>(into)->addCell({static_cast<const char*>(cell), size});
    };
    const auto onRow = [](int /*ending*/, void* into) { static_cast<Splitting*>(into)->endRow(); };
    csv_parser parser{};
    csv_init(&parser, CSV_REPALL_NL); // Not strict: a title may well hold a stray quotation mark.
    csv_set_delim(&parser, separator);
    csv_set_blk_size(&parser, csvBlockBytes);
    csv_parse(&parser, text.data(), text.size(), onCell, onRow, &result);
    csv_set_opts(&parser, CSV_REPALL_NL | CSV_STRICT | CSV_STRICT_FINI);
    result.isWhole = csv_fini(&parser, onCell, onRow, &result) == 0;
    csv_free(&parser);
    return result;
}

} // namespace

Rows splitLeniently(std::string_view text, char separator, bool skipsEmpty) {
    return split(text, separator, skipsEmpty).rows;
}

Rows splitAt(std::string_view text, char separator, bool skipsEmpty) {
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

const TableRow* headingIn(RowSpan rows) {
    const auto first = std::ranges::find_if(rows, &TableRow::isOfNumbers);
    return first == rows.begin() || first == rows.end() || std::prev(first)->isComment()
               ? nullptr
               : &*std::prev(first);
}

std::size_t TableRow::numbers() const {
    return std::ranges::count_if(cells, &Cell::isNumber);
}

std::size_t TableRow::words() const {
    return std::ranges::count_if(cells, &Cell::isText);
}

const Cell& TableRow::lead() const {
    return *std::ranges::find_if_not(cells, &Cell::isEmpty);
}

std::string TableRow::text() const {
    std::string all;
    for (const Cell& cell : cells) {
        all += cell.isEmpty() || all.empty() ? cell.text : ' ' + cell.text;
    }
    return all;
}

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

} // namespace impulselab
