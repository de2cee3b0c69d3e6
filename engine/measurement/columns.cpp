#include "engine/measurement/columns.h"

#include "engine/measurement/bounces.h"
#include "engine/measurement/column_kinds.h"
#include "engine/measurement/peak_lists.h"
#include "engine/measurement/units.h"
#include "engine/scene/spelling.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>

namespace impulselab {
namespace {

using Indices = std::vector<std::size_t>;

/// Looking for bounces takes a while, and more candidates than this need a question anyway.
constexpr std::size_t mostSearched = 12;

/// Keeps those that pass, unless none does. Returns whether any did.
bool prefer(Indices& indices, const Table& table, const std::function<bool(const Column&)>& test) {
    Indices passed;
    std::ranges::copy_if(indices, std::back_inserter(passed),
                         [&](std::size_t i) { return test(table[i]); });
    indices = passed.empty() ? indices : passed;
    return !passed.empty();
}

bool showsBounces(const Table& table, std::size_t value) {
    try {
        const Indices times = timesFor(table, value);
        return !times.empty() && findBounces(readingsOf(table, times.front(), value));
    } catch (const DataError&) {
        return false;
    }
}

} // namespace

std::string headingOf(const Column& column) {
    std::string heading = column.name;
    if (!column.unit.empty()) {
        heading += (heading.empty() ? "(" : " (") + column.unit + ')';
    }
    return column.name.find(column.run) == std::string::npos ? heading + ", " + column.run
                                                             : heading;
}

std::vector<std::size_t> timesFor(const Table& table, std::size_t value) {
    Indices times = filledColumnsOf(table);
    std::erase_if(times, [&](std::size_t i) {
        return i == value || table[i].values.size() != table[value].values.size();
    });
    if (!prefer(times, table, isCalledTime) && !prefer(times, table, isCalledFrame)) {
        std::erase_if(
            times, [&](std::size_t i) { return !onlyRises(table[i]) || isCalledTrial(table[i]); });
        times.resize(!times.empty() && times.front() == 0 ? 1 : times.size());
    }
    prefer(times, table, [&](const Column& column) { return column.run == table[value].run; });
    // Where the same heading comes again, each time serves the columns to its right.
    const auto after = std::ranges::upper_bound(times, value);
    if (after != times.begin() && std::ranges::all_of(times, [&](std::size_t i) {
            return table[i].name == table[times[0]].name;
        })) {
        return {*std::prev(after)};
    }
    return times;
}

std::vector<std::size_t> heightColumnsOf(const Table& table) {
    Indices heights = filledColumnsOf(table);
    prefer(heights, table,
           [](const Column& column) { return !isCalledTime(column) && !isCalledFrame(column); });
    prefer(heights, table, couldBeHeight);
    if (isOneRow(table)) {
        prefer(heights, table, isCalledHeight);
        return {heights.front()};
    }
    if (heights.size() <= mostSearched && prefer(heights, table, [&](const Column& column) {
            return dropsFor(table, &column - table.data()).has_value();
        })) {
        return heights;
    }
    prefer(heights, table, std::not_fn(onlyRises));
    if (heights.size() > 1 && heights.size() <= mostSearched &&
        prefer(heights, table,
               [&](const Column& column) { return showsBounces(table, &column - table.data()); })) {
        prefer(heights, table, isCalledHeight);
    }
    // Beside a y, an x goes across.
    if (std::ranges::any_of(heights, [&](std::size_t i) { return isCalled(table[i], {"y"}); })) {
        prefer(heights, table, [](const Column& column) { return !isCalled(column, {"x"}); });
    }
    return heights;
}

std::vector<Vec2> readingsOf(const Table& table, std::size_t time, std::size_t value) {
    std::vector<Vec2> readings;
    for (std::size_t row = 0; row < table[time].values.size() && row < table[value].values.size();
         ++row) {
        if (const Vec2 reading{table[time].values[row], table[value].values[row]};
            !std::isnan(reading.x + reading.y)) {
            readings.push_back(reading);
        }
    }
    if (readings.empty() || time == value) {
        throw DataError(time == value
                            ? "the time and the value are the same column; choose another"
                            : fmt::format("no row has numbers in both column {} and column {}",
                                          time + 1, value + 1));
    }
    if (std::ranges::is_sorted(readings, std::greater(), &Vec2::x)) {
        std::ranges::reverse(readings);
    }
    if (const auto back = std::ranges::is_sorted_until(readings, {}, &Vec2::x);
        back != readings.end()) {
        throw DataError(fmt::format(
            "time goes back from {} to {} in column {}; is that the time, and of one run?",
            back[-1].x, back->x, time + 1));
    }
    return readings;
}

std::size_t onlyOne(const Table& table, const std::vector<std::size_t>& candidates,
                    std::string_view what, std::string_view advice) {
    if (candidates.size() == 1) {
        return candidates.front();
    }
    std::vector<std::string> names;
    for (const std::size_t i : candidates.empty() ? filledColumnsOf(table) : candidates) {
        const std::string heading = headingOf(table[i]);
        names.push_back(fmt::format("{}{}", i + 1, heading.empty() ? "" : ' ' + inQuotes(heading)));
    }
    throw DataError(fmt::format("it is not plain which column is the {}: {}; {}", what,
                                fmt::join(names, ", "), advice));
}

} // namespace impulselab
