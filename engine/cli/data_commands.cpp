// `table`, `bounces` and `fit`, which read measurements and print one JSON object.

#include "engine/cli/commands.h"
#include "engine/cli/json.h"
#include "engine/measurement/column_kinds.h"
#include "engine/measurement/columns.h"
#include "engine/measurement/conversion.h"
#include "engine/measurement/peak_lists.h"
#include "engine/measurement/restitution.h"
#include "engine/measurement/units.h"
#include "engine/playback/expression.h"
#include "engine/playback/scene_fit.h"
#include "engine/scene/spelling.h"
#include "engine/scene/text_encoding.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace impulselab::cli {
namespace {

constexpr const char* noBounce = "no bounce was found: that needs a fall, a sharp turn and a rise, "
                                 "with at least four readings on each side";

/// Prints the report that `use` makes of the file's table, with the reader's notices and any that
/// it adds. An error message starts with the file's name.
void printReport(const DataOptions& options, std::ostream& out,
                 const std::function<Json(const Table&, ReaderNotices&)>& use) {
    TableFile file = loadTable(fileNamed(options.file), options.sheet);
    try {
        Json report = use(file.columns, file.notices);
        report["notices"] = file.notices;
        printLists(report, out);
    } catch (const DataError& problem) {
        throw DataError(options.file + ": " + problem.what());
    }
}

std::size_t columnNumbered(const Table& table, std::size_t number) {
    if (number == 0 || number > table.size()) {
        throw DataError(
            fmt::format("there is no column {}; they go from 1 to {}", number, table.size()));
    }
    if (table[number - 1].count() == 0) {
        throw DataError(fmt::format("column {} has no numbers", number));
    }
    return number - 1;
}

std::size_t timeColumn(const Table& table, std::size_t value, std::optional<std::size_t> given,
                       std::string_view advice) {
    return given ? columnNumbered(table, *given)
                 : onlyOne(table, timesFor(table, value), "time", advice);
}

std::size_t heightColumn(const Table& table, std::optional<std::size_t> given) {
    const std::size_t column =
        given ? columnNumbered(table, *given)
              : onlyOne(table, heightColumnsOf(table), "height", "choose one with --height");
    if (!couldBeHeight(table[column])) {
        throw DataError(fmt::format("column {}, {}, is not a height; e is found from the height of "
                                    "a ball over time, or from the heights of its peaks",
                                    column + 1, inQuotes(headingOf(table[column]))));
    }
    return column;
}

/// What one of the column's units is in `wanted`. A column with no unit is taken as it is.
double sizeOfUnit(const Column& column, std::string_view wanted) {
    const Unit* unit = unitNamed(column.unit);
    if (column.unit.empty() || column.unit == wanted || (unit == nullptr && wanted.empty())) {
        return 1;
    }
    if (unit == nullptr || (unit->base != wanted && !wanted.empty())) {
        throw DataError(fmt::format("{} is in {}, which cannot be turned into {}",
                                    inQuotes(column.name), column.unit, wanted));
    }
    return unit->size;
}

double startOf(const std::vector<Vec2>& readings, const std::string& given) {
    if (given == "release") {
        const std::optional<Bounces> bounces = findBounces(readings);
        return bounces ? bounces->start : throw DataError(noBounce);
    }
    const std::optional<double> time = given == "first" ? readings.front().x : parseNumber(given);
    return time ? *time : throw std::invalid_argument("--start: give a time, first or release");
}

/// A quantity, and its column from 1.
using Match = std::pair<Quantity, std::size_t>;

Match matchIn(const std::string& text, const Scene& scene) {
    const std::size_t equals = text.rfind('=');
    const std::optional<double> number = parseNumber(text.substr(equals + 1));
    if (equals == std::string::npos || !number || *number < 0 || *number > 1e6 ||
        *number != std::floor(*number)) {
        throw std::invalid_argument("--match: give a quantity and its column, such as ball.y=2");
    }
    return {quantityFor(text.substr(0, equals), bodyNames(scene)),
            static_cast<std::size_t>(*number)};
}

/// They all start together, at a time that the first one gives.
std::vector<Measurement> measurementsOf(const Table& table, const std::vector<Match>& matches,
                                        const DataOptions& options) {
    std::vector<Measurement> measurements;
    std::optional<double> start;
    for (const auto& [quantity, number] : matches) {
        const std::size_t value = columnNumbered(table, number);
        const std::size_t time = timeColumn(table, value, options.time, "choose one with --time");
        const std::vector<Vec2> readings = readingsOf(table, time, value);
        if (!start) {
            start = startOf(readings, options.start);
        }
        const Conversion conversion{sizeOfUnit(table[time], "s"), *start,
                                    sizeOfUnit(table[value], quantity.unit)};
        measurements.push_back({.quantity = quantity.name, .readings = conversion.of(readings)});
    }
    return measurements;
}

Json warningsOf(const FittedScene& fitted, const SceneFit& fit) {
    Json warnings = Json::array();
    if (fitted.quality != FitQuality::Good) {
        warnings.push_back(
            "the fit is poor; check the unit, the zero and --start, or vary other properties");
    }
    std::vector<std::string> inseparable;
    for (std::size_t i = 0; i < fit.properties.size(); ++i) {
        if (std::ranges::count(fitted.inseparable, i) > 0) {
            inseparable.push_back(fit.properties[i]);
        } else if (std::isinf(fitted.values[i].uncertainty)) {
            warnings.push_back("these readings do not tell " + fit.properties[i]);
        }
    }
    if (!inseparable.empty()) {
        warnings.push_back(
            fmt::format("these readings cannot separate {}, so they keep the scene's "
                        "values; measure one of them, and do not vary it",
                        fmt::join(inseparable, " and ")));
    }
    return warnings;
}

/// `found` says where the peaks came from.
Json reportOfPeaks(const std::vector<MeasuredPeak>& peaks, const Json& found) {
    const Restitution e = restitutionOf(peaks);
    Json report{{"restitution", e.overall.value}, {"uncertainty", e.overall.uncertainty}};
    for (const MeasuredPeak& peak : peaks) {
        report["peaks"].push_back(
            {{"time", peak.top ? Json(peak.top->x) : Json()}, {"height", peak.height}});
    }
    for (const Estimate& each : e.ofEach) {
        report["bounces"].push_back(
            {{"restitution", each.value}, {"uncertainty", each.uncertainty}});
    }
    report.update(found);
    report["warnings"] =
        e.isPoor ? Json::array({"the fit is poor: one e does not describe these bounces"})
                 : Json::array();
    return report;
}

} // namespace

void printTable(const DataOptions& options, std::ostream& out) {
    printReport(options, out, [](const Table& table, const ReaderNotices&) {
        Json columns = Json::array();
        for (const Column& column : table) {
            columns.push_back({{"name", column.name},
                               {"unit", column.unit},
                               {"run", column.run},
                               {"values", column.values}});
        }
        return Json{{"columns", std::move(columns)}};
    });
}

void printBounces(const DataOptions& options, std::ostream& out) {
    printReport(options, out, [&](const Table& table, ReaderNotices& notices) {
        const std::size_t height = heightColumn(table, options.value);
        Json found{{"heightColumn", height + 1}, {"unit", table[height].unit}};
        std::vector<MeasuredPeak> peaks;
        if (options.time == 0U ||
            (listsPeaks(table, height) &&
             (!options.time || timesFor(table, height) == std::vector{*options.time - 1}))) {
            peaks = peaksIn(table, height);
            if (isCalculatedDrop(table, height)) {
                notices.emplace_back("Height 0 was left out, because phyphox calculates it from "
                                     "the next two heights.");
            }
            if (const std::optional<std::size_t> drops = dropsFor(table, height)) {
                found["dropColumn"] = *drops + 1;
            }
        } else {
            const std::size_t time = timeColumn(
                table, height, options.time,
                "choose one with --time, or add --time 0 if the heights are the peaks of one drop");
            const std::optional<Bounces> bounces = findBounces(readingsOf(table, time, height));
            if (!bounces) {
                throw DataError(fmt::format(
                    "in column {}, {}; if its values are the peaks of one drop, add --time 0",
                    height + 1, noBounce));
            }
            peaks = bounces->peaks;
            if (bounces->peaksLeftOut > 0) {
                notices.push_back(
                    fmt::format("Some clear peaks were left out ({}), because they do "
                                "not follow on from these bounces.",
                                bounces->peaksLeftOut));
            }
            found.update({{"timeColumn", time + 1},
                          {"upsideDown", bounces->isUpsideDown},
                          {"gravity", bounces->gravity}});
        }
        return reportOfPeaks(peaks, found);
    });
}

void printFit(const Scene& scene, const DataOptions& options,
              const std::function<void(double)>& onProgress, std::ostream& out) {
    std::vector<Match> matches;
    std::ranges::transform(options.matches, std::back_inserter(matches),
                           [&](const std::string& text) { return matchIn(text, scene); });
    printReport(options, out, [&](const Table& table, const ReaderNotices&) {
        const SceneFit fit{measurementsOf(table, matches, options), options.properties};
        const FittedScene fitted =
            fitScene(
                scene, fit, onProgress ? onProgress : [](double) {}, [] { return false; })
                .value_or(FittedScene{});
        Json report;
        for (std::size_t i = 0; i < fit.properties.size(); ++i) {
            report["values"][fit.properties[i]] = {{"value", fitted.values[i].value},
                                                   {"uncertainty", fitted.values[i].uncertainty}};
        }
        report.update(
            {{"rms", fitted.rms}, {"runs", fitted.runs}, {"warnings", warningsOf(fitted, fit)}});
        if (onProgress) {
            onProgress(1);
        }
        return report;
    });
}

} // namespace impulselab::cli
