#include "engine/measurement/table.h"

#include "engine/measurement/archive.h"
#include "engine/measurement/layout.h"
#include "engine/measurement/other_files.h"
#include "engine/measurement/separators.h"
#include "engine/measurement/workbook.h"
#include "engine/scene/limits.h"
#include "engine/scene/spelling.h"
#include "engine/scene/text_encoding.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace impulselab {
namespace {

TableFile tableOfRows(const TableRows& rows) {
    TableFile table = columnsOf(rows);
    std::erase_if(table.columns, [](const Column& column) {
        return column.name.empty() && column.unit.empty() && column.count() == 0;
    });
    return table;
}

bool hasLostLetter(const Column& column) {
    return (column.name + column.unit + column.run).find(replacementCharacter) != std::string::npos;
}

TableFile tableOfText(std::string_view bytes) {
    const std::string text = decodeReplacingInvalid(bytes);
    if (text.find('\0') != std::string::npos) {
        throw DataError("this file is not text; export the measurements as CSV (UTF-8) or .xlsx");
    }
    TableFile table = tableOfRows(rowsOf(text));
    if (const auto column = std::ranges::find_if(table.columns, hasLostLetter);
        column != table.columns.end()) {
        table.notices.push_back(fmt::format(
            "The file is not UTF-8, so a letter in the heading of column {} is shown as {}. The "
            "numbers are not affected.",
            column - table.columns.begin() + 1, replacementCharacter));
    }
    return table;
}

void addToArchiveTable(TableFile& all, TableFile part, const std::string& title) {
    for (Column& column : part.columns) {
        if (!title.empty()) {
            column.run = title + (column.run.empty() ? "" : ", ") + column.run;
        }
        all.columns.push_back(std::move(column));
    }
    for (const std::string& notice : part.notices) {
        all.notices.push_back(title.empty() ? notice : fmt::format("{}: {}", title, notice));
    }
    refuseIfTooWide(all.columns.size());
}

/// A data set that recorded nothing does not stop the others from being read.
TableFile tableOfArchive(const ZipReader& zip) {
    const std::vector<ArchivedFile> files = tablesInArchive(zip);
    TableFile all;
    for (const ArchivedFile& file : files) {
        try {
            addToArchiveTable(all, tableOfText(file.bytes), files.size() > 1 ? file.title : "");
        } catch (const NoNumbers&) {
            all.notices.push_back(
                fmt::format("{} was left out, because it has no numbers.", inQuotes(file.title)));
        } catch (const std::runtime_error& problem) {
            throw DataError(fmt::format("{}: {}", file.title, problem.what()));
        }
    }
    if (all.columns.empty()) {
        throw DataError("the zip holds no table of numbers; export the data as CSV");
    }
    return all;
}

TableFile tableOfWorkbook(Workbook workbook, std::optional<std::size_t> chosen) {
    const std::vector<std::string>& names = workbook.sheetNames();
    if (chosen && (*chosen == 0 || *chosen > names.size())) {
        throw DataError(
            fmt::format("there is no sheet {}; the sheets go from 1 to {}", *chosen, names.size()));
    }
    for (std::size_t sheet = chosen.value_or(1); sheet <= names.size(); ++sheet) {
        const std::string place = fmt::format("sheet {}, {}", sheet, inQuotes(names[sheet - 1]));
        try {
            const TableRows rows = workbook.rowsOfSheet(sheet - 1);
            if (!chosen && std::ranges::none_of(rows.rows, &TableRow::hasNumber)) {
                continue;
            }
            TableFile table = tableOfRows(rows);
            table.sheet = sheet;
            if (!chosen && names.size() > 1) {
                table.notices.insert(table.notices.begin(),
                                     fmt::format("The workbook has {} sheets, and this is {}.",
                                                 names.size(), place));
            }
            return table;
        } catch (const DataError& problem) {
            throw DataError(fmt::format("{}: {}", place, problem.what()));
        }
    }
    throw DataError("there are no numbers on any sheet of this workbook");
}

TableFile tableOfBytes(std::string_view bytes, std::optional<std::size_t> sheet) {
    if (const std::string_view advice = adviceForOtherFile(bytes); !advice.empty()) {
        throw DataError(std::string(advice));
    }
    if (bytes.size() > limits::fileBytes) {
        throw DataError("the file is larger than the limit of 16 MB; export a shorter stretch");
    }
    const std::optional<ZipReader> zip =
        isZip(bytes) ? std::make_optional<ZipReader>(bytes) : std::nullopt;
    if (zip && isWorkbook(*zip)) {
        return tableOfWorkbook(Workbook(*zip), sheet);
    }
    if (sheet.value_or(1) != 1) {
        throw DataError("this is not a workbook, so it has no sheets to choose from");
    }
    return zip ? tableOfArchive(*zip) : tableOfText(bytes);
}

} // namespace

std::size_t Column::count() const {
    return std::ranges::count_if(values, [](double value) { return !std::isnan(value); });
}

TableFile parseTable(std::string_view bytes, std::string_view fileName,
                     std::optional<std::size_t> sheet) {
    try {
        return tableOfBytes(bytes, sheet);
    } catch (const std::runtime_error& problem) {
        throw DataError(
            fmt::format("{}{}{}", fileName, fileName.empty() ? "" : ": ", problem.what()));
    }
}

TableFile loadTable(const std::filesystem::path& file, std::optional<std::size_t> sheet) {
    return parseTable(bytesOfFile(file), nameOfFile(file), sheet);
}

std::vector<std::string> sheetNamesIn(std::string_view bytes) {
    try {
        const ZipReader zip(bytes);
        return Workbook(zip).sheetNames();
    } catch (const DataError&) {
        return {};
    }
}

} // namespace impulselab
