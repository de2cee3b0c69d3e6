#pragma once

#include <cstdint>
#include <limits>
#include <string>

namespace impulselab {

struct Unit;

/// One cell of a table, and the number that it would be on its own.
struct Cell {
    enum class Kind : std::uint8_t { Empty, Missing, Text, Number };

    std::string text;
    double value = std::numeric_limits<double>::quiet_NaN();
    const Unit* unit = nullptr; ///< As in "62 cm".
    Kind kind = Kind::Empty;
    char mark = 0;               ///< Its decimal point or comma.
    bool markCouldGroup = false; ///< As in 1,250.
    bool isFlagged = false;      ///< As in 2.5*.

    explicit Cell(std::string_view written);

    bool isEmpty() const { return kind == Kind::Empty; }
    bool isText() const { return kind == Kind::Text; }
    bool isNumber() const { return kind == Kind::Number; }
};

std::string_view trimmed(std::string_view text);
bool isAllDigits(std::string_view text);
bool hasDigit(std::string_view text);

} // namespace impulselab
