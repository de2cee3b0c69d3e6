// `events`: the manual's page on the trace, made from the wordings themselves.

#include "engine/cli/commands.h"
#include "engine/trace/wording.h"

#include <fmt/format.h>

namespace impulselab::cli {
namespace {

template <std::size_t... Kind>
std::vector<Event> oneOfEach(std::index_sequence<Kind...> /*kinds*/) {
    return {Event(std::in_place_index<Kind>)...};
}

/// Ordinary ones of its kind, which between them have all of its keys. The first is quoted.
std::vector<Event> samplesOf(const Event& blank) {
    if (std::holds_alternative<event::PhaseEnded>(blank)) {
        std::vector<Event> ends;
        ends.reserve(allPhases.size());
        for (const Phase phase : allPhases) {
            ends.emplace_back(event::PhaseEnded{phase, 1, 1});
        }
        return ends;
    }
    Event ordinary = blank;
    std::visit(
        [](auto& e) {
            if constexpr (requires { e.alone; }) {
                e.alone = true;
            } else if constexpr (requires { e.hit; }) {
                e.hit = true;
            } else if constexpr (requires { e.overlap; }) {
                e.overlap = 1;
            } else if constexpr (requires { e.depth; }) {
                e.depth = 1;
            } else if constexpr (requires { e.total; }) {
                e.total = 1;
            } else if constexpr (requires { e.endWeight; }) {
                e.endWeight = 0.5;
            } else if constexpr (requires { e.meets; }) {
                e.approachSpeed = 1;
            } else if constexpr (requires { e.tolerance; }) {
                e.tolerance = 1;
            } else if constexpr (requires { e.error; }) {
                e.error = 1;
            }
        },
        ordinary);
    Event ofGame = blank;
    std::visit(
        [](auto& e) {
            if constexpr (requires { e.rule; }) {
                e.rule = {.purpose = event::TargetFor::Correction, .impulseScale = 1};
            } else if constexpr (requires { e.substep; }) {
                e.substep = 2;
            }
        },
        ofGame);
    return {ordinary, blank, ofGame};
}

std::string keyOf(const Term& term) {
    constexpr std::array kinds{"", "[x, y]", "count", "true or false", "name"};
    const std::string_view kind = kinds[term.value.index()];
    const std::string note =
        fmt::format("{}{}{}", kind, kind.empty() || term.unit.empty() ? "" : " ", term.unit);
    return note.empty() ? fmt::format("`{}`", term.name)
                        : fmt::format("`{}` ({})", term.name, note);
}

} // namespace

void printEvents(std::ostream& out) {
    out << "# The events of the trace\n\n"
           "`impulselab-sim events` prints this page from the engine's own code.\n\n"
           "Every line of a [trace](command-line.md) has `pass`, `island`, `phase`, `op` and "
           "`text`, and `law` if a\n"
           "function in `engine/laws` is behind it. Each kind adds the keys below, though not "
           "every line has\n"
           "them all. The wording of `text` varies, and may change between releases.\n\n"
           "| `op` | A typical `text` | Keys |\n|---|---|---|\n";
    for (const Event& blank : oneOfEach(std::make_index_sequence<std::variant_size_v<Event>>())) {
        const std::vector<Event> samples = samplesOf(blank);
        std::string keys;
        for (const Event& sample : samples) {
            for (const Term& term : wordingOf(sample).terms) {
                if (keys.find(fmt::format("`{}`", term.name)) == std::string::npos) {
                    keys += (keys.empty() ? "" : ", ") + keyOf(term);
                }
            }
        }
        const Wording typical = wordingOf(samples.front());
        out << fmt::format("| `{}` | {} | {} |\n", typical.op, typical.sentence, keys);
    }
}

} // namespace impulselab::cli
