#pragma once

#include <cstdint>
#include <string>

namespace impulselab {

/// Where the comma is the decimal mark, spreadsheets expect semicolons between cells.
enum class CsvStyle : std::uint8_t { CommasAndPoints, SemicolonsAndCommas };

/// One line of a CSV file.
class CsvRow {
public:
    explicit CsvRow(CsvStyle style = CsvStyle::CommasAndPoints) : style_(style) {}

    /// It stays text in a spreadsheet, even if it looks like a formula.
    CsvRow& text(std::string_view text);

    /// With the digits that read back exactly, whatever the locale.
    CsvRow& number(double value);

    std::string line() const { return cells_ + '\n'; }

private:
    CsvRow& add(std::string_view cell);

    CsvStyle style_;
    std::string cells_;
    bool isEmpty_ = true;
};

} // namespace impulselab
