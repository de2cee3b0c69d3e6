#include "engine/measurement/column_kinds.h"

#include "engine/measurement/cell.h"
#include "engine/measurement/units.h"
#include "engine/scene/spelling.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace impulselab {
namespace {

std::string bareNameOf(const Column& column) {
    const std::size_t prefix =
        column.name.starts_with(column.run + ':') ? column.run.size() + 1 : 0;
    return lowerCase(trimmed(std::string_view(column.name).substr(prefix)));
}

bool isBlank(double value) {
    return std::isnan(value);
}

} // namespace

bool isCalled(const Column& column, std::initializer_list<std::string_view> words) {
    const std::string name = bareNameOf(column);
    return std::ranges::count(words, name.substr(0, name.find_first_of(" _.,:#0123456789"))) > 0;
}

bool mentions(const Column& column, std::initializer_list<std::string_view> words) {
    std::string name = ' ' + bareNameOf(column) + ' ';
    std::ranges::replace(name, '_', ' ');
    return std::ranges::any_of(words, [&](std::string_view word) {
        return name.find(' ' + std::string(word) + ' ') != std::string::npos;
    });
}

bool isIn(const Column& column, std::string_view base) {
    const Unit* unit = unitNamed(column.unit);
    return unit != nullptr && unit->base == base;
}

bool isCalledTime(const Column& column) {
    return isIn(column, "s") || isCalled(column, {"t", "time", "timestamp", "zeit", "temps",
                                                  "tiempo", "tempo", "tijd", "tid", "czas"});
}

bool isCalledFrame(const Column& column) {
    return isCalled(column, {"frame", "frames", "step", "bild"});
}

bool isCalledHeight(const Column& column) {
    return isCalled(column, {"y", "h", "z", "height", "höhe", "hauteur", "altura", "altezza",
                             "hoogte", "position", "distance"});
}

bool couldBeHeight(const Column& column) {
    if (const Unit* unit = unitNamed(column.unit)) {
        return unit->base == "m";
    }
    constexpr auto otherUnits =
        std::to_array<std::string_view>({"V", "mV", "A", "mA", "Pa", "hPa", "kPa", "Hz", "dB", "lx",
                                         "g", "G", "µT", "mT", "°C", "K", "W", "mN", "kN"});
    return column.unit.find_first_of("/²^") == std::string::npos &&
           std::ranges::count(otherUnits, column.unit) == 0 &&
           !isCalled(column, {"v", "vx", "vy", "vz", "ax", "ay", "az", "θ", "ω"}) &&
           !mentions(column, {"acceleration", "accel", "velocity", "speed", "force", "voltage",
                              "pressure", "angle", "beschleunigung", "geschwindigkeit", "vitesse"});
}

bool isCalledTrial(const Column& column) {
    return isCalled(column, {"trial", "run", "attempt", "try", "test", "repeat", "group", "ball",
                             "drop", "versuch", "essai", "ensayo", "prova"});
}

std::vector<double> numbersOf(const Column& column) {
    std::vector<double> numbers;
    std::ranges::remove_copy_if(column.values, std::back_inserter(numbers), isBlank);
    return numbers;
}

bool onlyRises(const Column& column) {
    const std::vector<double> numbers = numbersOf(column);
    return numbers.size() > 1 && numbers.front() < numbers.back() &&
           std::ranges::is_sorted(numbers);
}

std::vector<std::size_t> filledColumnsOf(const Table& table) {
    std::vector<std::size_t> filled;
    for (std::size_t i = 0; i < table.size(); ++i) {
        if (!std::ranges::all_of(table[i].values, isBlank)) {
            filled.push_back(i);
        }
    }
    return filled;
}

bool isOneRow(const Table& table) {
    return std::ranges::all_of(table, [](const Column& column) { return column.count() <= 1; });
}

} // namespace impulselab
