#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <utility>

namespace impulselab {

struct Unit {
    std::string_view name;
    std::string_view base; ///< As the named quantities spell it.
    double size = 1;       ///< In the base.
};

/// Each once, with the base first among its own.
std::span<const Unit> knownUnits();

/// Each with the name of the known unit that it stands for.
std::span<const std::pair<std::string_view, std::string_view>> otherUnitSpellings();

/// Null for one that is not known. It takes other spellings too, such as "sec" and "m/s^2".
const Unit* unitNamed(std::string_view name);

/// Known, or one such as pixels, whose size nobody knows.
bool isUnit(std::string_view name);

} // namespace impulselab
