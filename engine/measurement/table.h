#pragma once

#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

/// Tables of numbers, as lab programs export them and as people type them.
namespace impulselab {

/// Something wrong with a table, or with what is asked of it. The message names the cause.
class DataError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct Column {
    std::string name{};
    std::string unit{};
    std::string run{};            ///< Where a table has several runs, tracks or data sets.
    std::vector<double> values{}; ///< An empty cell is not a number.

    std::size_t count() const;
};

using Table = std::vector<Column>;

/// Full sentences that tell the user what was left out, or was assumed.
using ReaderNotices = std::vector<std::string>;

struct TableFile {
    Table columns{};
    ReaderNotices notices{};
    std::size_t sheet = 0; ///< The sheet that was read, from 1. It is 0 if this is no workbook.
};

/// Reads text, a zip of texts, or a sheet of an .xlsx workbook. Sheets count from 1, and the
/// default is the first that holds numbers. Throws DataError; its message starts with `fileName`.
TableFile parseTable(std::string_view bytes, std::string_view fileName,
                     std::optional<std::size_t> sheet = {});
TableFile loadTable(const std::filesystem::path& file, std::optional<std::size_t> sheet = {});

/// Empty for anything but a workbook that can be opened.
std::vector<std::string> sheetNamesIn(std::string_view bytes);

} // namespace impulselab
