#include "engine/playback/expression.h"

#include "engine/scene/spelling.h"

#include <muParser.h>

#include <numbers>
#include <optional>
#include <stdexcept>

namespace impulselab {
namespace {

/// ASCII letters, digits, '_' and '.', and every byte of a longer UTF-8 character.
std::string nameCharacters() {
    std::string characters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.";
    for (int byte = 0x80; byte <= 0xFF; ++byte) {
        characters += static_cast<char>(byte);
    }
    return characters;
}

/// The library would take a lone '=' as an assignment, which is always true.
bool hasLoneEquals(std::string_view text) {
    for (std::size_t i = 0; i < text.size(); ++i) {
        const bool followsSign =
            i > 0 && std::string_view("<>!=").find(text[i - 1]) != std::string_view::npos;
        if (text[i] == '=' && !followsSign && text.substr(i + 1, 1) != "=") {
            return true;
        }
    }
    return false;
}

} // namespace

struct Expression::Compiled {
    std::optional<mu::Parser> slowParser; ///< Making one is slow, and a plain number needs none.
    double number = 0;
    std::vector<std::string> names;
    std::vector<double> values;

    explicit Compiled(const std::string& text) {
        const auto refuse = [&](const std::string& cause) {
            return std::invalid_argument("cannot read " + inQuotes(text) + ": " + cause);
        };
        if (hasLoneEquals(text)) {
            throw refuse("write == to compare");
        }
        if (const std::optional<double> plain = parseNumber(text)) {
            number = *plain;
            return;
        }
        mu::Parser& parser = slowParser.emplace();
        try {
            parser.DefineNameChars(nameCharacters().c_str());
            parser.DefineConst("pi", std::numbers::pi);
            parser.SetExpr(text);
            for (const auto& used : parser.GetUsedVar()) {
                names.push_back(used.first);
            }
            values.resize(names.size());
            for (std::size_t i = 0; i < names.size(); ++i) {
                parser.DefineVar(names[i], &values[i]);
            }
            parser.Eval();
        } catch (const mu::ParserError& problem) {
            throw refuse(problem.GetMsg());
        }
        if (parser.GetNumResults() != 1) {
            throw refuse("write decimals with a point, like 1.5");
        }
    }

    double result() { return slowParser ? slowParser->Eval() : number; }
};

Expression::Expression(const std::string& text, const std::vector<std::string>& bodyNames,
                       const std::string& parameter)
    : compiled_(std::make_shared<Compiled>(text)) {
    for (const std::string& name : compiled_->names) {
        quantities_.push_back(name == parameter ? Quantity() : findQuantity(name, bodyNames));
    }
}

double Expression::evaluate(const Moment& moment, double parameter) const {
    std::ranges::transform(quantities_, compiled_->values.begin(), [&](const Quantity& quantity) {
        return quantity.read ? quantity.read(moment) : parameter;
    });
    return compiled_->result();
}

double Expression::evaluate(const std::string& text,
                            const std::function<double(const std::string&)>& valueOf) {
    Compiled compiled(text);
    std::ranges::transform(compiled.names, compiled.values.begin(), valueOf);
    return compiled.result();
}

Quantity quantityFor(const std::string& text, const std::vector<std::string>& bodyNames) {
    try {
        return findQuantity(text, bodyNames);
    } catch (const std::invalid_argument&) {
        return {text, text, "", [expression = Expression(text, bodyNames)](const Moment& moment) {
                    return expression.evaluate(moment);
                }};
    }
}

} // namespace impulselab
