#include "engine/measurement/layout.h"

#include "engine/measurement/headings.h"
#include "engine/measurement/units.h"
#include "engine/scene/spelling.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace impulselab {
namespace {

using RowSpan = std::span<const TableRow>;

/// Those with no more words than numbers, in the rows that have a number.
std::vector<bool> columnsOfNumbers(RowSpan rows) {
    std::vector<std::array<int, 2>> counts;
    for (const TableRow& row : rows) {
        if (row.hasNumber() && !row.isComment()) {
            counts.resize(std::max(counts.size(), row.width()));
            for (std::size_t i = 0; i < row.width(); ++i) {
                counts[i][0] += row.cells[i].isNumber() ? 1 : 0;
                counts[i][1] += row.cells[i].isText() ? 1 : 0;
            }
        }
    }
    std::vector<bool> ofNumbers;
    ofNumbers.reserve(counts.size());
    for (const auto [numbers, words] : counts) {
        ofNumbers.push_back(numbers > 0 && numbers >= words);
    }
    return ofNumbers;
}

[[noreturn]] void refuseCell(const TableRow& row, std::size_t column, std::string_view cause) {
    throw DataError(fmt::format("line {}, column {}: {} {}", row.line, column + 1,
                                inQuotes(row.cells[column].text), cause));
}

/// Reads one table's rows from top to bottom.
class LayoutReader {
public:
    explicit LayoutReader(const TableRows& text)
        : rows_(text.rows), separator_(text.separator), ofNumbers_(columnsOfNumbers(rows_)) {}

    Table read() {
        Table table;
        Table firstHeadings;
        int runs = 0;
        for (RowSpan rest = rows_; !rest.empty();) {
            const RowSpan above = rest.first(runs == 0 ? firstOfNumbers() : wordsAtStartOf(rest));
            rest = rest.subspan(above.size());
            if (rest.empty()) {
                checkFooter(above, runs);
                break;
            }
            Table run = runs == 0 ? firstHeadings = headingsOfFirstRun(above, rest.front())
                                  : headingsOfLaterRun(above, firstHeadings);
            const RowSpan body = bodyAtStartOf(rest);
            rest = rest.subspan(body.size());
            refuseIfTooWide(table.size() + run.size());
            fill(run, body);
            for (Column& column : run) {
                column.run =
                    column.run.empty() && runs > 0 ? fmt::format("Run {}", runs + 1) : column.run;
                table.push_back(std::move(column));
            }
            ++runs;
        }
        for (std::size_t i = 0; runs > 1 && i < firstHeadings.size(); ++i) {
            table[i].run = table[i].run.empty() ? "Run 1" : table[i].run;
        }
        return table;
    }

private:
    /// The first column of numbers in which the row has words; npos if there is none.
    std::size_t wordsIn(const TableRow& row) const {
        for (std::size_t i = 0; i < row.cells.size() && i < ofNumbers_.size(); ++i) {
            if (ofNumbers_[i] && row.cells[i].isText()) {
                return i;
            }
        }
        return std::string::npos;
    }

    bool isOfWords(const TableRow& row) const {
        return !row.isComment() && wordsIn(row) != std::string::npos;
    }

    bool isData(const TableRow& row) const {
        return !row.isComment() && !isOfWords(row) && (row.hasNumber() || !row.hasText());
    }

    std::size_t wordsAtStartOf(RowSpan rows) const {
        return std::ranges::find_if(rows, [this](const TableRow& row) { return isData(row); }) -
               rows.begin();
    }

    /// Words on their own, where a row of several numbers would start.
    bool isNote(const TableRow& row) const {
        const std::size_t first = std::ranges::find(ofNumbers_, true) - ofNumbers_.begin();
        return row.filled() == 1 && wordsIn(row) == first &&
               std::ranges::count(ofNumbers_, true) > 1 &&
               !isAllDigits(row.cells[first].text.substr(0, 1));
    }

    /// Up to the last row of numbers before any words that are no mere note.
    RowSpan bodyAtStartOf(RowSpan rows) const {
        std::size_t size = 0;
        for (std::size_t i = 0; i < rows.size() && (!isOfWords(rows[i]) || isNote(rows[i])); ++i) {
            size = isData(rows[i]) ? i + 1 : size;
        }
        return rows.first(size);
    }

    /// A number on its own above the headings, such as a year, is a title.
    std::size_t firstOfNumbers() const {
        const std::size_t first = wordsAtStartOf(rows_);
        const bool isTitle = first + 1 < rows_.size() && !rows_[first + 1].hasNumber() &&
                             rows_[first + 1].filled() > rows_[first].filled() &&
                             isOfWords(rows_[first + 1]);
        return isTitle ? first + 1 + wordsAtStartOf(rows_.subspan(first + 1)) : first;
    }

    [[noreturn]] void refuseWords(const TableRow& row) const {
        refuseCell(row, wordsIn(row), "is not a number; mend it, or leave the cell empty");
    }

    /// A slip in the first row of numbers must not turn that row into the headings.
    Table headingsOfFirstRun(RowSpan above, const TableRow& first) const {
        if (!above.empty() && isOfWords(above.back()) && above.back().filled() >= first.filled()) {
            const TableRow& last = above.back();
            const std::size_t column = std::ranges::find(ofNumbers_, true) - ofNumbers_.begin();
            const bool startsAsNumber =
                isAllDigits(last.cells[column].text.substr(0, 1)) || last.cells[column].isNumber();
            const bool isBelowHeadings = above.size() > 1 && last.hasNumber() &&
                                         !above.end()[-2].hasNumber() &&
                                         above.end()[-2].filled() >= last.filled();
            if (startsAsNumber || isBelowHeadings) {
                refuseWords(last);
            }
        }
        return columnsHeadedBy(above, ofNumbers_);
    }

    /// Words among the numbers start another run if they repeat the headings.
    Table headingsOfLaterRun(RowSpan above, const Table& first) const {
        Table headings = columnsHeadedBy(above, ofNumbers_);
        if (!first.front().name.empty() && !above.back().hasNumber() &&
            std::ranges::equal(headings, first, {}, &Column::name, &Column::name)) {
            return headings;
        }
        refuseWords(*std::ranges::find_if(
            above, [this](const TableRow& row) { return isOfWords(row) && !isNote(row); }));
    }

    /// Only notes may follow the numbers.
    void checkFooter(RowSpan rows, int runs) const {
        if (runs == 0) {
            const auto faulty = std::ranges::find_if(
                rows, [this](const TableRow& row) { return row.hasNumber() && isOfWords(row); });
            if (faulty != rows.end()) {
                refuseWords(*faulty);
            }
            return;
        }
        for (const TableRow& row : rows) {
            if (isOfWords(row) && !isNote(row)) {
                refuseWords(row);
            }
        }
    }

    void fill(Table& run, RowSpan body) {
        rowsRead_ += body.size();
        cellsRead_ += body.size() * run.size();
        refuseIfTooLarge(rowsRead_, cellsRead_);
        for (std::size_t i = 0; i < run.size(); ++i) {
            for (const TableRow& row : body) {
                if (isData(row)) {
                    run[i].values.push_back(i < row.cells.size() ? valueAt(row, i, run[i])
                                                                 : std::nan(""));
                }
            }
            checkMarks(body, i);
        }
    }

    /// A unit that is typed after a number becomes the column's.
    double valueAt(const TableRow& row, std::size_t index, Column& column) const {
        const Cell& cell = row.cells[index];
        if (cell.isNumber() && !ofNumbers_[index]) {
            refuseCell(row, index,
                       "is a number in a column of words; mend those, or remove the column");
        }
        if (cell.isNumber() && cell.unit != nullptr) {
            column.unit = column.unit.empty() ? cell.unit->name : column.unit;
            if (unitNamed(column.unit) != cell.unit) {
                refuseCell(
                    row, index,
                    fmt::format("is not in {}, as its column is; use one unit", column.unit));
            }
        }
        return cell.value;
    }

    /// Refuses a 1,250 that could as well be a thousand times larger.
    void checkMarks(RowSpan body, std::size_t column) {
        const TableRow* doubtful = nullptr;
        bool hasHundreds = false;
        for (const TableRow& row : body) {
            if (column < row.cells.size() && isData(row) && row.cells[column].isNumber()) {
                const Cell& cell = row.cells[column];
                doubtful = doubtful == nullptr && cell.markCouldGroup ? &row : doubtful;
                hasHundreds = hasHundreds || (!cell.markCouldGroup && std::abs(cell.value) >= 100);
            }
        }
        if (doubtful == nullptr) {
            return;
        }
        const char mark = doubtful->cells[column].mark;
        const bool isUsual = mark == '.' || separator_ == ';';
        if (!isSurelyDecimal(mark) &&
            (hasHundreds || !isUsual || isSurelyDecimal(mark == '.' ? ',' : '.'))) {
            refuseCell(
                *doubtful, column,
                "could have a decimal mark or a mark between thousands; write it without, or "
                "with one more digit");
        }
    }

    /// Whether some number of the table has that mark where it could not group.
    bool isSurelyDecimal(char mark) {
        std::optional<bool>& known = surelyDecimal_[mark == '.' ? 0 : 1];
        if (!known) {
            known = std::ranges::any_of(rows_, [&](const TableRow& row) {
                return isData(row) && std::ranges::any_of(row.cells, [mark](const Cell& cell) {
                           return cell.isNumber() && cell.mark == mark && !cell.markCouldGroup;
                       });
            });
        }
        return *known;
    }

    RowSpan rows_;
    char separator_;
    std::vector<bool> ofNumbers_;
    std::array<std::optional<bool>, 2> surelyDecimal_{};
    std::size_t rowsRead_ = 0;
    std::size_t cellsRead_ = 0;
};

} // namespace

Table columnsOf(const TableRows& text) {
    if (text.rows.empty()) {
        throw NoNumbers("it is empty");
    }
    return LayoutReader(text).read();
}

} // namespace impulselab
