#include "gui/text/worked_formula.h"

#include "engine/playback/expression.h"
#include "lessons/text/number_text.h"

namespace impulselab {
namespace {

constexpr int mostDigits = 17;

/// A plain number counts the same for x and for y.
double shownValue(const Term& term, double Vec2::* component, int digits) {
    if (const auto* count = std::get_if<std::int64_t>(&term.value)) {
        return static_cast<double>(*count);
    }
    const auto* vector = std::get_if<Vec2>(&term.value);
    return roundedTo(vector != nullptr ? vector->*component : std::get<double>(term.value), digits);
}

/// To within one unit of the result's last digit, as on a calculator.
bool agrees(const Wording& wording, const Formula& formula, double Vec2::* component, int digits) {
    const double worked =
        Expression::evaluate(std::string(formula.expression), [&](const std::string& name) {
            return shownValue(*wording.find(name), component, digits);
        });
    const double shown = shownValue(*wording.find(formula.result), component, usualDigits);
    if (shown == 0) {
        return roundedTo(worked, usualDigits) == 0;
    }
    return std::abs(worked - shown) <=
           std::pow(10.0, std::floor(std::log10(std::abs(shown))) + 1 - usualDigits);
}

} // namespace

QStringList shownNumbers(const Term& term, int digits) {
    if (const auto* count = std::get_if<std::int64_t>(&term.value)) {
        return {QString::number(*count).replace('-', "−")};
    }
    const auto shown = [digits](double value) {
        // Extra digits are there for the numbers that need them; 0.8 has no need to be 0.800000.
        int needed = digits;
        while (needed > usualDigits && roundedTo(value, needed - 1) == roundedTo(value, digits)) {
            --needed;
        }
        return roundedTo(value, digits) == 0 ? QString("0") : formatNumber(value, needed);
    };
    if (const auto* vector = std::get_if<Vec2>(&term.value)) {
        return {shown(vector->x), shown(vector->y)};
    }
    return {shown(std::get<double>(term.value))};
}

int digitsNeeded(const Wording& wording, const Formula& formula) {
    int digits = usualDigits;
    while (digits < mostDigits && !(agrees(wording, formula, &Vec2::x, digits) &&
                                    agrees(wording, formula, &Vec2::y, digits))) {
        ++digits;
    }
    return digits;
}

} // namespace impulselab
