#include "engine/measurement/runs.h"

#include <algorithm>
#include <map>

namespace impulselab {
namespace {

bool holdsValues(const TableRow& row) {
    return !row.isComment() && (row.hasNumber() || !row.hasText());
}

bool isOnlyWords(const TableRow& row) {
    return !row.isComment() && !holdsValues(row);
}

/// What is compared to tell whether two stretches of rows belong to one run.
struct Stretch {
    std::size_t numbersInRow = 0;  ///< In its fullest row.
    std::vector<double> leading{}; ///< The numbers that start its rows: usually times.
    bool rises = true;

    void add(RowSpan rows) {
        for (const TableRow& row : rows) {
            if (holdsValues(row)) {
                numbersInRow = std::max(numbersInRow, row.numbers());
            }
            if (row.lead().isNumber()) {
                rises = rises && (leading.empty() || leading.back() < row.lead().value);
                leading.push_back(row.lead().value);
            }
        }
    }
};

Stretch stretchOf(RowSpan rows) {
    Stretch stretch;
    stretch.add(rows);
    return stretch;
}

bool startsAgain(const Stretch& before, const Stretch& after) {
    return before.rises && before.leading.size() > 1 && before.numbersInRow > 1 &&
           !after.leading.empty() && after.leading.front() < before.leading.back();
}

/// Whether the times go on in steps of about the same size.
bool stepsOn(const Stretch& before, const Stretch& after) {
    const std::vector<double>& first = before.leading;
    const std::vector<double>& second = after.leading;
    if (first.empty() || second.empty() || first.size() + second.size() < 3) {
        return false;
    }
    const auto isLikeGap = [gap = second.front() - first.back()](double step) {
        return gap > 0 && gap < 4 * step && step < 4 * gap;
    };
    return (first.size() < 2 || isLikeGap(first.back() - first.end()[-2])) &&
           (second.size() < 2 || isLikeGap(second[1] - second[0]));
}

/// The text of the last row of words above the numbers.
std::string headingsOf(RowSpan run) {
    const TableRow* last = nullptr;
    for (const TableRow& row : wordsAbove(run)) {
        last = isOnlyWords(row) ? &row : last;
    }
    return last == nullptr ? "" : last->text();
}

/// Whether `next`, which starts with words, carries on from `run`.
bool continues(RowSpan run, const Stretch& before, RowSpan next) {
    const RowSpan words = wordsAbove(next);
    if (words.size() == next.size()) {
        return true;
    }
    if (headingsOf(next) == headingsOf(run)) {
        return false;
    }
    const Stretch after = stretchOf(next);
    if (before.numbersInRow == 1 && words.front().line > run.back().line + 1) {
        return false; // In a single column, only a blank line shows where a summary starts.
    }
    const bool isAlike = before.numbersInRow == after.numbersInRow;
    if (hasOwnHeadings(next)) {
        return isAlike && after.leading.size() > 1 && stepsOn(before, after);
    }
    return isAlike ? !startsAgain(before, after)
                   : words.back().filled() == 1 && stepsOn(before, after);
}

/// Some rows of words, and then all the rows up to the next ones.
RowSpan firstSectionOf(RowSpan rows) {
    const auto values = std::ranges::find_if(rows, holdsValues);
    return {rows.begin(), std::ranges::find_if(values, rows.end(), isOnlyWords)};
}

} // namespace

RowSpan wordsAbove(RowSpan run) {
    return {run.begin(), std::ranges::find_if(run, holdsValues)};
}

bool hasOwnHeadings(RowSpan run) {
    const RowSpan above = wordsAbove(run);
    return !above.empty() && above.size() < run.size() && above.back().filled() > 1 &&
           above.back().filled() == run[above.size()].filled();
}

std::vector<RowSpan> runsIn(RowSpan rows) {
    std::vector<RowSpan> runs;
    Stretch current;
    while (!rows.empty()) {
        const RowSpan section = firstSectionOf(rows);
        if (!runs.empty() && continues(runs.back(), current, section)) {
            runs.back() = {runs.back().data(), runs.back().size() + section.size()};
        } else {
            runs.push_back(section);
            current = {};
        }
        current.add(section);
        rows = rows.subspan(section.size());
    }
    return runs;
}

std::vector<RowSpan> mainTableOf(const std::vector<RowSpan>& runs) {
    struct Candidate {
        std::vector<RowSpan> runs;
        std::size_t rowsLedByNumber = 0;
        std::size_t numbers = 0;
    };
    std::vector<Candidate> tables;
    std::map<std::string, std::size_t> tableWithHeadings;
    std::size_t table = 0;
    Stretch before;
    for (const RowSpan run : runs) {
        Stretch stretch = stretchOf(run);
        // A run that has only a label, such as "Track 2", shares the headings of the one before.
        if (hasOwnHeadings(run) || stretch.numbersInRow != before.numbersInRow ||
            !startsAgain(before, stretch)) {
            table = tableWithHeadings.try_emplace(headingsOf(run), tables.size()).first->second;
            tables.resize(std::max(tables.size(), table + 1));
        }
        tables[table].runs.push_back(run);
        tables[table].rowsLedByNumber += stretch.leading.size();
        for (const TableRow& row : run) {
            tables[table].numbers += row.numbers();
        }
        before = std::move(stretch);
    }
    // Settings and statistics start with their names, and a title may be a single number.
    return std::ranges::max_element(tables, {},
                                    [](const Candidate& each) {
                                        return std::pair(each.rowsLedByNumber > 1, each.numbers);
                                    })
        ->runs;
}

} // namespace impulselab
