#include "engine/measurement/peak_lists.h"

#include "engine/measurement/column_kinds.h"
#include "engine/measurement/restitution.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace impulselab {
namespace {

bool isCalledBounce(const Column& column) {
    return isCalled(column, {"bounce", "bounces", "peak"});
}

/// Whole numbers that go up from 0 or 1, with a few left out at most.
bool isNumbering(const Column& column) {
    const std::vector<double> numbers = numbersOf(column);
    return numbers.size() > 1 && (numbers.front() == 0 || numbers.front() == 1) &&
           numbers.back() <= 2 * static_cast<double>(numbers.size()) &&
           std::ranges::adjacent_find(numbers, [](double a, double b) {
               return b <= a || b != std::floor(b);
           }) == numbers.end();
}

/// The column that numbers the bounces. One with another name does so only if nothing is a time,
/// and the heights fall.
const Column* numberingFor(const Table& table, std::size_t value) {
    const bool couldBeAny =
        std::ranges::none_of(
            table,
            [](const Column& other) { return isCalledTime(other) || isCalledFrame(other); }) &&
        std::ranges::is_sorted(numbersOf(table[value]), std::greater());
    const auto found = std::ranges::find_if(table, [&](const Column& column) {
        return &column != &table[value] && column.run == table[value].run && column.unit.empty() &&
               (isCalledBounce(column) || (couldBeAny && !isCalledTrial(column))) &&
               isNumbering(column);
    });
    return found == table.end() ? nullptr : &*found;
}

void checkSameUnit(const Column& one, const Column& other) {
    if (!one.unit.empty() && !other.unit.empty() && one.unit != other.unit) {
        throw DataError(fmt::format("some heights are in {} and some in {}; use one unit", one.unit,
                                    other.unit));
    }
}

std::vector<double> heightsAlongRow(const Table& table, std::size_t first) {
    std::vector<double> heights;
    for (const std::size_t i : filledColumnsOf(table)) {
        if (i >= first && isCalledHeight(table[i]) == isCalledHeight(table[first]) &&
            !isCalculatedDrop(table, i)) {
            checkSameUnit(table[first], table[i]);
            heights.push_back(numbersOf(table[i]).front());
        }
    }
    return heights;
}

/// A bounce that is left out would make two look like one.
std::vector<double> heightsDownColumn(const Table& table, std::size_t value) {
    std::vector<double> heights = numbersOf(table[value]);
    if (std::ranges::search(table[value].values, heights).size() != heights.size()) {
        throw DataError(
            "the peak of a bounce is missing between two others; fill it in, or stop before it");
    }
    if (const Column* numbering = numberingFor(table, value)) {
        const std::vector<double> numbers = numbersOf(*numbering);
        const auto gap =
            std::ranges::adjacent_find(numbers, [](double a, double b) { return b != a + 1; });
        if (gap != numbers.end()) {
            throw DataError(
                fmt::format("bounce {} is missing; fill it in, or stop before it", *gap + 1));
        }
    }
    return heights;
}

std::vector<Vec2> rowsWithBoth(const Column& drops, const Column& rebounds) {
    std::vector<Vec2> pairs;
    for (std::size_t row = 0; row < std::min(drops.values.size(), rebounds.values.size()); ++row) {
        if (const Vec2 pair{drops.values[row], rebounds.values[row]};
            !std::isnan(pair.x + pair.y)) {
            pairs.push_back(pair);
        }
    }
    return pairs;
}

/// Such as "Bounce 1" and "Bounce 2".
bool areOfOneSeries(const Column& one, const Column& other) {
    const auto stemOf = [](const Column& column) {
        std::string stem = column.name;
        std::erase_if(stem, [](char letter) { return letter >= '0' && letter <= '9'; });
        return stem;
    };
    return stemOf(one) == stemOf(other);
}

bool holdsDrops(const Column& column) {
    return mentions(column, {"drop", "dropped", "release", "released", "initial", "start",
                             "starting", "h0", "h₀", "fallhöhe", "chute"}) &&
           !isNumbering(column);
}

double shareKept(const Column& drops, const Column& rebounds) {
    const std::vector<Vec2> pairs = rowsWithBoth(drops, rebounds);
    const Vec2 sum = std::accumulate(pairs.begin(), pairs.end(), Vec2{});
    return sum.y / sum.x;
}

/// A series beside the drops may be more tries, which are all alike, or later bounces, each of
/// which loses as much as the first.
bool isLaterBounce(const Table& table, std::size_t drops, std::size_t value) {
    return value > drops + 1 && areOfOneSeries(table[value - 1], table[value]) &&
           shareKept(table[value - 1], table[value]) <
               std::sqrt(shareKept(table[drops], table[drops + 1]));
}

} // namespace

std::optional<std::size_t> dropsFor(const Table& table, std::size_t value) {
    if (isOneRow(table) || std::ranges::any_of(table, isCalledTime) || isNumbering(table[value])) {
        return std::nullopt;
    }
    for (const std::size_t i : filledColumnsOf(table)) {
        if (table[i].run == table[value].run && holdsDrops(table[i]) &&
            (!holdsDrops(table[value]) || !areOfOneSeries(table[i], table[value]))) {
            return isLaterBounce(table, i, value) ? value - 1 : i;
        }
    }
    return std::nullopt;
}

bool isCalculatedDrop(const Table& table, std::size_t value) {
    return table[value].name == "Height 0" && isOneRow(table) &&
           std::ranges::any_of(table, [](const Column& column) { return isIn(column, "s"); });
}

bool listsPeaks(const Table& table, std::size_t value) {
    // Words beside the heights may name the bounces, or else different balls.
    const bool standsAlone = std::ranges::all_of(table, [&](const Column& column) {
        return &column == &table[value] || (column.count() == 0 && isCalledBounce(column));
    });
    return standsAlone || isOneRow(table) || dropsFor(table, value) ||
           numberingFor(table, value) != nullptr;
}

std::vector<MeasuredPeak> peaksIn(const Table& table, std::size_t value) {
    if (const std::optional<std::size_t> drops = dropsFor(table, value)) {
        checkSameUnit(table[*drops], table[value]);
        return peaksOfDrops(rowsWithBoth(table[*drops], table[value]));
    }
    return peaksOfHeights(isOneRow(table) ? heightsAlongRow(table, value)
                                          : heightsDownColumn(table, value));
}

} // namespace impulselab
