#pragma once

#include "engine/trace/events.h"

#include <functional>
#include <string>
#include <vector>

/// Marks English text for Qt's lupdate, which the engine itself knows nothing of.
#define IMPULSELAB_TEXT(context, text) text

namespace impulselab {

/// What a number stands for in the picture. One meaning has one colour everywhere.
enum class Meaning : std::uint8_t {
    None,
    ShapeA,
    ShapeB,
    Overlap,
    Gap,
    Normal,
    Velocity,
    Impulse,
    Friction,
    Force,
    Loss
};

struct BodyRef {
    BodyId id = noBody;
};

/// One of an event's numbers, with a name.
struct Term {
    std::string_view name;
    std::variant<double, Vec2, std::int64_t, bool, BodyRef> value;
    std::string_view unit{};
    std::string_view symbol{}; ///< In formulas; "v_n" is v with the subscript n.
    Meaning meaning = Meaning::None;
};

/// result = expression, both written with the names of terms. With vectors it holds for x and for
/// y.
struct Formula {
    std::string_view result;
    std::string_view expression;
};

/// An event in words, kept apart from the algorithm that emits it.
struct Wording {
    std::string_view op;
    const char* sentence; ///< English, with {name} where a term's value belongs.
    std::vector<Term> terms{};
    std::vector<Formula> formulas{};

    /// The function behind it, in engine/laws; empty if there is none.
    std::string_view law{};

    /// Which term each of the law's names has, with spaces between: "speed=approachSpeed", or just
    /// "time" where the two agree. Its result is named "return".
    std::string_view lawValues{};

    const Term* find(std::string_view name) const;
};

Wording wordingOf(const Event& event);

/// Wording::lawValues, taken apart: each name in the law's source, with its term.
std::vector<std::pair<std::string_view, const Term*>> valuesInLaw(const Wording& wording);

/// Replaces each {name} in a sentence, which may be a translation of the wording's own.
std::string fillIn(std::string_view sentence, const Wording& wording,
                   const std::function<std::string(const Term&)>& format);

} // namespace impulselab
