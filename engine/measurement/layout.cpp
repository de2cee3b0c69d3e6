#include "engine/measurement/layout.h"

#include "engine/measurement/headings.h"
#include "engine/measurement/left_out.h"
#include "engine/measurement/runs.h"
#include "engine/measurement/units.h"
#include "engine/scene/spelling.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace impulselab {
namespace {

/// Those with no more words than numbers, in the rows that have a number. Below a row that starts
/// with a number, one that starts with a word is a label or a statistic, and does not count.
std::vector<bool> columnsOfNumbers(const std::vector<RowSpan>& runs) {
    std::vector<std::array<int, 2>> counts;
    bool hasStarted = false;
    for (const RowSpan run : runs) {
        for (const TableRow& row : run) {
            hasStarted = hasStarted || row.lead().isNumber();
            if (row.hasNumber() && !row.isComment() && !(hasStarted && row.lead().isText())) {
                const std::size_t width = row.width();
                counts.resize(std::max(counts.size(), width));
                for (std::size_t i = 0; i < width; ++i) {
                    counts[i][0] += row.cells[i].isNumber() ? 1 : 0;
                    counts[i][1] += row.cells[i].isText() ? 1 : 0;
                }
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

/// Such as 1OO or #DIV/0!, but not "1)" or "2nd try".
bool isSpoiltNumber(const Cell& cell) {
    const std::string& text = cell.text;
    const std::size_t start = std::min(text.find_first_not_of("+-.,"), text.size());
    return (isAllDigits(text.substr(start, 1)) || text.starts_with('#')) &&
           text.find_first_of(" )") == std::string::npos && !text.ends_with(':');
}

/// Reads one table's rows from top to bottom.
class LayoutReader {
public:
    explicit LayoutReader(const TableRows& text)
        : rows_(text.rows), separator_(text.separator), runs_(mainTableOf(runsIn(rows_))),
          ofNumbers_(columnsOfNumbers(runs_)), numberColumns_(std::ranges::count(ofNumbers_, true)),
          isLeftOut_(rows_.size(), true), notices_(text.notices) {}

    TableFile read() {
        Table table;
        Table firstHeadings;
        for (std::size_t number = 1; number <= runs_.size(); ++number) {
            const RowSpan rows = runs_[number - 1];
            const auto start = std::ranges::find_if(rows, [this](const TableRow& row) {
                return isData(row) && (row.hasNumber() || row.lead().text != "-"); // No units.
            });
            Table run = headingsOf({rows.begin(), start}, firstHeadings);
            firstHeadings = number == 1 ? run : firstHeadings;
            refuseIfTooWide(table.size() + run.size());
            fill(run, {start, rows.end()});
            for (Column& column : run) {
                if (column.run.empty() && runs_.size() > 1) {
                    column.run = fmt::format("Run {}", number);
                }
                table.push_back(std::move(column));
            }
        }
        ReaderNotices notices = noticesOfRowsLeftOut(rows_, isLeftOut_);
        notices.insert(notices.end(), notices_.begin(), notices_.end());
        noteCells(notices);
        return {std::move(table), std::move(notices)};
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

    bool isData(const TableRow& row) const {
        return !row.isComment() && wordsIn(row) == std::string::npos &&
               (row.hasNumber() || !row.hasText());
    }

    /// Whether a row with words in it was meant as a row of numbers, and is no label or footnote.
    bool isTypingError(const TableRow& row) const {
        return !row.isComment() && wordsIn(row) != std::string::npos &&
               row.words() <= std::max<std::size_t>(row.numbers(), 1) &&
               (row.lead().isNumber() || isSpoiltNumber(row.lead()));
    }

    /// A row that lacks only its first number may be a summary at the end of a run, but not above
    /// other rows. "Track 2", in two cells, is a label.
    bool lacksOnlyFirstNumber(const TableRow& row) const {
        const std::string first = lowerCase(row.lead().text);
        return !row.isComment() && wordsIn(row) != std::string::npos &&
               row.numbers() + 1 == numberColumns_ && row.words() == 1 &&
               (numberColumns_ != 2 || hasDigit(first) || first.starts_with("inf"));
    }

    [[noreturn]] void refuseWords(const TableRow& row) const {
        refuseCell(row, wordsIn(row), "is not a number; correct it, or leave the cell empty");
    }

    void setLeftOut(const TableRow& row, bool is) { isLeftOut_[&row - rows_.data()] = is; }

    /// A later run that has only a label takes the headings of the first.
    Table headingsOf(RowSpan above, const Table& first) {
        if (!above.empty() && isTypingError(above.back())) {
            refuseWords(above.back());
        }
        // A label with a number in it may stand between the headings and the numbers.
        RowSpan words = above;
        while (!words.empty() && words.back().hasNumber()) {
            words = words.first(words.size() - 1);
        }
        if (!words.empty() && words.back().filled() >= numberColumns_) {
            if (words.size() < above.size() && lacksOnlyFirstNumber(above.back())) {
                refuseWords(above.back());
            }
            above = words;
        }
        for (const TableRow& row : above) {
            setLeftOut(row, row.hasNumber() || isAllDigits(row.lead().text.substr(0, 1)));
        }
        Table headings = columnsHeadedBy(above, ofNumbers_);
        if (!first.empty() && !above.empty() &&
            !std::ranges::equal(headings, first, {}, &Column::name, &Column::name)) {
            headings = first;
            for (Column& column : headings) {
                column.run = above.back().text();
            }
            setLeftOut(above.back(), false);
        } else if (!above.empty() && above.back().hasNumber() && !headings.empty() &&
                   !headings.back().name.empty()) {
            notices_.push_back(fmt::format("Line {} was read as headings, though it has a number.",
                                           above.back().line));
            setLeftOut(above.back(), false);
        }
        return headings;
    }

    void checkWords(RowSpan body) const {
        const TableRow* summary = nullptr;
        for (const TableRow& row : body) {
            if (summary != nullptr && isData(row)) {
                refuseWords(*summary);
            }
            if (isTypingError(row)) {
                refuseWords(row);
            }
            summary = summary == nullptr && lacksOnlyFirstNumber(row) ? &row : summary;
        }
    }

    void fill(Table& run, RowSpan body) {
        checkWords(body);
        const std::size_t first = data_.size();
        for (const TableRow& row : body) {
            if (isData(row)) {
                data_.push_back(&row);
                setLeftOut(row, false);
            }
        }
        const auto data = std::span(data_).subspan(first);
        cellsRead_ += data.size() * run.size();
        refuseIfTooLarge(data_.size(), cellsRead_);
        for (std::size_t i = 0; i < run.size(); ++i) {
            for (const TableRow* row : data) {
                run[i].values.push_back(i < row->cells.size() ? valueAt(*row, i, run[i])
                                                              : std::nan(""));
            }
            checkMarks(data, i);
        }
    }

    /// Reports the flags, and the digits in columns of words.
    void noteCells(ReaderNotices& notices) const {
        std::vector<std::size_t> flagged;
        std::vector<bool> isNoted(ofNumbers_.size());
        for (const TableRow* row : data_) {
            for (std::size_t i = 0; i < row->cells.size() && i < isNoted.size(); ++i) {
                const Cell& cell = row->cells[i];
                if (cell.isNumber() && cell.isFlagged) {
                    flagged.push_back(row->line);
                } else if (cell.isText() && !isNoted[i] && hasDigit(cell.text)) {
                    isNoted[i] = true;
                    notices.push_back(fmt::format(
                        "Column {} was left out, because it holds text such as {} on line {}.",
                        i + 1, inQuotes(cell.text), row->line));
                }
            }
        }
        if (!flagged.empty()) {
            notices.push_back(fmt::format("Numbers marked with * were read like the others. The "
                                          "first of {} is on line {}.",
                                          flagged.size(), flagged.front()));
        }
    }

    /// A unit that is typed after a number becomes the column's.
    double valueAt(const TableRow& row, std::size_t index, Column& column) const {
        const Cell& cell = row.cells[index];
        if (cell.isNumber() && !ofNumbers_[index]) {
            refuseCell(row, index,
                       "is a number in a column of words; correct those, or remove the column");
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
    void checkMarks(std::span<const TableRow* const> data, std::size_t column) {
        const TableRow* doubtful = nullptr;
        bool hasHundreds = false;
        for (const TableRow* row : data) {
            if (column < row->cells.size() && row->cells[column].isNumber()) {
                const Cell& cell = row->cells[column];
                doubtful = doubtful == nullptr && cell.markCouldGroup ? row : doubtful;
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
    std::vector<RowSpan> runs_;
    std::vector<bool> ofNumbers_;
    std::size_t numberColumns_;
    std::vector<bool> isLeftOut_;
    ReaderNotices notices_;
    std::vector<const TableRow*> data_; ///< The rows that have been read so far.
    std::array<std::optional<bool>, 2> surelyDecimal_{};
    std::size_t cellsRead_ = 0;
};

} // namespace

TableFile columnsOf(const TableRows& text) {
    if (std::ranges::none_of(
            text.rows, [](const TableRow& row) { return row.hasNumber() && !row.isComment(); })) {
        throw NoNumbers(text.rows.empty() ? "it is empty, and has no numbers"
                                          : "there are no numbers in it; is it a table?");
    }
    TableFile table = LayoutReader(text).read();
    if (std::ranges::all_of(table.columns, [](const Column& each) { return each.count() == 0; })) {
        throw NoNumbers("no row has only numbers in its columns of numbers; is it a table?");
    }
    return table;
}

} // namespace impulselab
