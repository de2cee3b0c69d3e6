// Checking and parsing the value of one property.

#include "engine/scene/properties.h"
#include "engine/scene/spelling.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace impulselab {
namespace {

bool isWithin(double value, const Range& range) {
    return (range.excludesMin ? value > range.min : value >= range.min) && value <= range.max;
}

/// "#rgb", "#rrggbb", or a word for the window to look up.
bool isColour(std::string_view text) {
    const std::string lower = lowerCase(text);
    if (lower.starts_with('#')) {
        return (lower.size() == 4 || lower.size() == 7) &&
               lower.find_first_not_of("0123456789abcdef", 1) == std::string::npos;
    }
    return std::ranges::all_of(lower, [](char letter) { return letter >= 'a' && letter <= 'z'; });
}

std::optional<PropertyValue> accepted(const PropertyInfo& info, double number) {
    const bool rightKind = info.kind == ValueKind::Number ||
                           (info.kind == ValueKind::Whole && number == std::floor(number));
    return rightKind && isWithin(number, info.range) ? std::optional<PropertyValue>(number)
                                                     : std::nullopt;
}

std::optional<PropertyValue> accepted(const PropertyInfo& info, bool flag) {
    return info.kind == ValueKind::Flag ? std::optional<PropertyValue>(flag) : std::nullopt;
}

std::optional<PropertyValue> accepted(const PropertyInfo& info, Vec2 vector) {
    const bool fits = info.kind == ValueKind::Vector && isWithin(vector.x, info.range) &&
                      isWithin(vector.y, info.range);
    return fits ? std::optional<PropertyValue>(vector) : std::nullopt;
}

std::optional<PropertyValue> accepted(const PropertyInfo& info, const std::string& text) {
    for (const std::string& choice : info.choices) {
        if (equalIgnoringCase(choice, text)) {
            return choice;
        }
    }
    return info.kind == ValueKind::Colour && isColour(text) ? std::optional<PropertyValue>(text)
                                                            : std::nullopt;
}

std::string shown(const std::string& text) {
    return inQuotes(text);
}
std::string shown(Vec2 vector) {
    return fmt::format("[{}, {}]", vector.x, vector.y);
}
std::string shown(double number) {
    return fmt::format("{}", number);
}
std::string shown(bool flag) {
    return flag ? "true" : "false";
}

/// "1,2" or "[1, 2]".
std::optional<Vec2> parseVector(std::string_view text) {
    if (text.starts_with('[') && text.ends_with(']')) {
        text = text.substr(1, text.size() - 2);
    }
    const std::size_t comma = text.find(',');
    const std::optional<double> x = parseNumber(text.substr(0, comma));
    const std::optional<double> y =
        comma == std::string_view::npos ? std::nullopt : parseNumber(text.substr(comma + 1));
    return x && y ? std::optional(Vec2{*x, *y}) : std::nullopt;
}

} // namespace

std::string PropertyInfo::expectation() const {
    const std::string limits =
        fmt::format(fmt::runtime(range.excludesMin ? "above {:g} and at most {:g}{}{}"
                                                   : "from {:g} to {:g}{}{}"),
                    range.min, range.max, unit.empty() ? "" : " ", unit);
    switch (kind) {
    case ValueKind::Number:
        return "a number " + limits;
    case ValueKind::Whole:
        return "a whole number " + limits;
    case ValueKind::Vector:
        return "two numbers [x, y], each " + limits;
    case ValueKind::Flag:
        return "true or false";
    case ValueKind::Choice:
        return fmt::format("one of {}", fmt::join(choices, ", "));
    case ValueKind::Colour:
        break;
    }
    return "a colour such as #0072b2 or orange";
}

PropertyValue PropertyInfo::checked(const PropertyValue& value) const {
    if (auto stored =
            std::visit([this](const auto& held) { return accepted(*this, held); }, value)) {
        return *std::move(stored);
    }
    const bool numberAsText = (kind == ValueKind::Number || kind == ValueKind::Whole) &&
                              std::holds_alternative<std::string>(value);
    throw SceneError(
        fmt::format("{} is not allowed; give {}{}",
                    std::visit([](const auto& held) { return shown(held); }, value), expectation(),
                    numberAsText ? ", written like 1.5 with no quotation marks or unit" : ""));
}

PropertyValue PropertyInfo::parse(std::string_view text) const {
    if (const std::optional<double> number = parseNumber(text)) {
        return checked(*number);
    }
    if (const std::optional<Vec2> vector = parseVector(text); vector && kind == ValueKind::Vector) {
        return checked(*vector);
    }
    if (equalIgnoringCase(text, "true") || equalIgnoringCase(text, "false")) {
        return checked(equalIgnoringCase(text, "true"));
    }
    return checked(std::string(text));
}

} // namespace impulselab
