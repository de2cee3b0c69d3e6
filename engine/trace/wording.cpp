#include "engine/trace/describe.h"

#include <map>

namespace impulselab {
namespace {

std::string_view lawOf(const Event& event, std::string_view op) {
    if (const auto* bounce = std::get_if<event::Bounced>(&event)) {
        return bounce->alone ? "bounceImpulse" : "reboundImpulse";
    }
    if (const auto* move = std::get_if<event::BodyMoved>(&event)) {
        const std::string_view euler = move->endWeight == 0 ? "explicitEuler" : "semiImplicitEuler";
        return move->endWeight == 0.5 ? "verlet" : euler;
    }
    static const std::map<std::string_view, std::string_view> laws{
        {"test_boxes", "boxesOverlap"},
        {"split", "quarterOfCell"},
        {"test_axis", "gapBetweenShadows"},
        {"clip", "clipEdge"},
        {"ray_tests_shape", "rayToEdge"},
        {"explode", "blastImpulse"},
        {"grip", "frictionImpulse"},
        {"friction", "frictionImpulse"},
        {"push", "impulseToReach"},
        {"pull_joint", "impulseToReach"},
        {"jolt_joint", "impulseToReach"},
        {"gravity", "afterFalling"},
        {"drag", "afterDrag"},
        {"force", "afterImpulse"},
        {"spring", "springForce"}};
    const auto found = laws.find(op);
    return found == laws.end() ? std::string_view() : found->second;
}

} // namespace

const Term* Wording::find(std::string_view name) const {
    const auto found = std::ranges::find(terms, name, &Term::name);
    return found == terms.end() ? nullptr : &*found;
}

Wording wordingOf(const Event& event) {
    Wording words = std::visit([](const auto& kind) { return wording::describe(kind); }, event);
    words.law = lawOf(event, words.op);
    return words;
}

std::string fillIn(std::string_view sentence, const Wording& wording,
                   const std::function<std::string(const Term&)>& format) {
    std::string filled;
    while (true) {
        const std::size_t open = sentence.find('{');
        const std::size_t close = sentence.find('}', open);
        if (close == std::string_view::npos) {
            return filled.append(sentence);
        }
        filled += sentence.substr(0, open);
        const Term* term = wording.find(sentence.substr(open + 1, close - open - 1));
        filled +=
            term != nullptr ? format(*term) : std::string(sentence.substr(open, close - open + 1));
        sentence.remove_prefix(close + 1);
    }
}

} // namespace impulselab
