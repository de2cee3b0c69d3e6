// `run`: the state of a scene over time, as CSV.

#include "engine/cli/commands.h"
#include "engine/playback/quantities.h"

#include <fmt/format.h>

namespace impulselab::cli {
namespace {

std::string csvText(std::string_view text) {
    // A spreadsheet would run a cell that starts like a formula.
    std::string cell = text.find_first_of("=+-@\t\r") == 0 ? "'" : "";
    for (const char letter : text) {
        cell.append(letter == '"' ? 2 : 1, letter);
    }
    return cell.find_first_of(",;\"\n\r") == std::string::npos ? cell : '"' + cell + '"';
}

/// A name may hold commas itself, so the longest run of parts that names a body wins.
std::vector<BodyId> namedBodies(std::string_view list, const std::vector<std::string>& names) {
    std::vector<BodyId> bodies;
    while (!list.empty()) {
        std::string_view name = list;
        while (std::ranges::find(names, name) == names.end() &&
               name.find(',') != std::string_view::npos) {
            name = name.substr(0, name.rfind(','));
        }
        bodies.push_back(findBody(name, names));
        list.remove_prefix(std::min(name.size() + 1, list.size()));
    }
    return bodies;
}

std::vector<Quantity> chooseColumns(const Scene& scene, const RunOptions& options) {
    const std::vector<std::string> names = bodyNames(scene);
    std::vector<BodyId> bodies =
        options.bodies == "none" ? std::vector<BodyId>() : namedBodies(options.bodies, names);
    for (BodyId id = 0; options.bodies.empty() && id < std::ssize(scene.bodies); ++id) {
        if (scene.bodies[id].type == BodyType::Dynamic) {
            bodies.push_back(id);
        }
    }
    std::vector<Quantity> columns;
    for (const WorldQuantity& entry : worldColumns()) {
        columns.push_back(quantityOf(entry));
    }
    for (const BodyId id : bodies) {
        for (const BodyQuantity& entry : bodyColumns()) {
            columns.push_back(quantityOf(entry, id, names[id]));
        }
    }
    for (const std::string& name : options.extraColumns) {
        columns.push_back(findQuantity(name, names));
    }
    return columns;
}

template <class Cell>
void printRow(const std::vector<Quantity>& columns, std::ostream& out, Cell cell) {
    std::string row;
    for (const Quantity& column : columns) {
        fmt::format_to(std::back_inserter(row), "{},", cell(column));
    }
    row.back() = '\n';
    out << row;
}

} // namespace

void stepOrExplain(World& world, const StepListeners& listeners) {
    const std::int64_t step = world.state().steps + 1;
    try {
        world.step(listeners);
    } catch (const std::runtime_error& problem) {
        throw std::runtime_error(
            fmt::format("the run stopped in step {}: {}", step, problem.what()));
    }
}

void printRun(const Scene& scene, const RunOptions& options, std::ostream& out) {
    const std::vector<Quantity> columns = chooseColumns(scene, options);
    World world = makeWorld(scene);
    // Adding 0 turns -0 into 0.
    const auto value = [&](const Quantity& column) { return column.read({world.state()}) + 0.0; };

    printRow(columns, out, [](const Quantity& column) { return csvText(column.name); });
    printRow(columns, out, value);
    for (std::int64_t step = 1; step <= options.steps && out; ++step) {
        stepOrExplain(world);
        if (step % options.every == 0 || step == options.steps) {
            printRow(columns, out, value);
        }
        if (options.onProgress) {
            options.onProgress(static_cast<double>(step) / static_cast<double>(options.steps));
        }
    }
}

} // namespace impulselab::cli
