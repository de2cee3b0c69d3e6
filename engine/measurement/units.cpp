#include "engine/measurement/units.h"

#include "engine/scene/spelling.h"

#include <algorithm>
#include <array>
#include <numbers>

namespace impulselab {
namespace {

constexpr double degree = std::numbers::pi / 180;

constexpr auto unitTable = std::to_array<Unit>({{"s", "s"},
                                                {"ms", "s", 1e-3},
                                                {"µs", "s", 1e-6},
                                                {"min", "s", 60},
                                                {"m", "m"},
                                                {"cm", "m", 0.01},
                                                {"mm", "m", 1e-3},
                                                {"in", "m", 0.0254},
                                                {"ft", "m", 0.3048},
                                                {"m/s", "m/s"},
                                                {"cm/s", "m/s", 0.01},
                                                {"km/h", "m/s", 1 / 3.6},
                                                {"m/s²", "m/s²"},
                                                {"cm/s²", "m/s²", 0.01},
                                                {"rad", "rad"},
                                                {"°", "rad", degree},
                                                {"rad/s", "rad/s"},
                                                {"°/s", "rad/s", degree},
                                                {"N", "N"},
                                                {"J", "J"},
                                                {"mJ", "J", 1e-3},
                                                {"kg", "kg"},
                                                {"kg·m/s", "kg·m/s"}});

constexpr auto otherSpellings =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"S", "s"},
                                                                  {"M", "m"},
                                                                  {"sec", "s"},
                                                                  {"secs", "s"},
                                                                  {"seconds", "s"},
                                                                  {"us", "µs"},
                                                                  {"metres", "m"},
                                                                  {"meters", "m"},
                                                                  {"centimetres", "cm"},
                                                                  {"centimeters", "cm"},
                                                                  {"inch", "in"},
                                                                  {"inches", "in"},
                                                                  {"feet", "ft"},
                                                                  {"m/s^2", "m/s²"},
                                                                  {"m/s2", "m/s²"},
                                                                  {"m/s/s", "m/s²"},
                                                                  {"deg", "°"},
                                                                  {"degrees", "°"},
                                                                  {"deg/s", "°/s"},
                                                                  {"milliseconds", "ms"}});

} // namespace

std::span<const Unit> knownUnits() {
    return unitTable;
}

std::span<const std::pair<std::string_view, std::string_view>> otherUnitSpellings() {
    return otherSpellings;
}

const Unit* unitNamed(std::string_view name) {
    for (const auto& [spelling, usual] : otherSpellings) {
        name = equalIgnoringCase(name, spelling) ? usual : name;
    }
    for (const Unit& unit : unitTable) {
        // n counts, and N is a force.
        if (name.size() > 1 ? equalIgnoringCase(name, unit.name) : name == unit.name) {
            return &unit;
        }
    }
    return nullptr;
}

bool isUnit(std::string_view name) {
    return unitNamed(name) != nullptr || name == "px" || name == "pixels";
}

} // namespace impulselab
