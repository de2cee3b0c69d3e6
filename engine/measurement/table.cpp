#include "engine/measurement/table.h"

#include "engine/measurement/archive.h"
#include "engine/measurement/layout.h"
#include "engine/scene/limits.h"
#include "engine/scene/scene.h"
#include "engine/scene/text_encoding.h"

#include <fmt/format.h>

namespace impulselab {
namespace {

Table tableOfText(std::string_view bytes) {
    Table table = columnsOf(rowsOf(decodeText(bytes)));
    std::erase_if(table, [](const Column& column) {
        return column.name.empty() && column.unit.empty() && column.count() == 0;
    });
    if (std::ranges::all_of(table, [](const Column& column) { return column.count() == 0; })) {
        throw NoNumbers("there are no numbers in it; is it a table?");
    }
    return table;
}

/// A data set that recorded nothing does not cost the others.
Table tableOfArchive(std::string_view bytes) {
    const std::vector<ArchivedFile> files = tablesInArchive(bytes);
    Table all;
    for (const ArchivedFile& file : files) {
        try {
            for (Column& column : tableOfText(file.bytes)) {
                if (files.size() > 1) {
                    column.run = file.title + (column.run.empty() ? "" : ", ") + column.run;
                }
                all.push_back(std::move(column));
            }
        } catch (const NoNumbers&) {
            continue;
        } catch (const std::runtime_error& problem) {
            throw DataError(fmt::format("{}: {}", file.title, problem.what()));
        }
        refuseIfTooWide(all.size());
    }
    if (all.empty()) {
        throw DataError("the zip holds no table of numbers; export the data as CSV");
    }
    return all;
}

} // namespace

std::size_t Column::count() const {
    return std::ranges::count_if(values, [](double value) { return !std::isnan(value); });
}

Table parseTable(std::string_view bytes, std::string_view fileName) {
    try {
        if (bytes.size() > limits::fileBytes) {
            throw DataError("the file is larger than the limit of 16 MB; export a shorter stretch");
        }
        return isArchive(bytes) ? tableOfArchive(bytes) : tableOfText(bytes);
    } catch (const std::runtime_error& problem) {
        throw DataError(
            fmt::format("{}{}{}", fileName, fileName.empty() ? "" : ": ", problem.what()));
    }
}

Table loadTable(const std::filesystem::path& file) {
    return parseTable(bytesOfFile(file), nameOfFile(file));
}

} // namespace impulselab
