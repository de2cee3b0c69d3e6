// `trace` and `raycast --trace`: each event is printed as it happens, as a line of JSON.

#include "engine/cli/commands.h"
#include "engine/cli/json.h"
#include "engine/playback/event_facts.h"
#include "engine/scene/spelling.h"
#include "engine/trace/wording.h"

#include <fmt/format.h>
#include <set>

namespace impulselab::cli {
namespace {

using EventFilter = std::function<bool(const Event&, Phase, int island)>;

class EventPrinter : public Observer {
public:
    EventPrinter(const Scene& scene, std::ostream& out, EventFilter filter = {})
        : names_(bodyNames(scene)), out_(out), filter_(std::move(filter)) {}

    void onEvent(const Event& event, const std::source_location& /*where*/) override {
        follow(event);
        if (filter_ && !filter_(event, phase_, island_)) {
            return;
        }
        const Wording wording = wordingOf(event);
        const auto format = [this](const Term& term) {
            const std::string text =
                std::visit([this](auto value) { return this->textOf(value); }, term.value);
            return term.unit.empty() ? text : fmt::format("{} {}", text, term.unit);
        };
        Json line{{"pass", pass_},
                  {"island", island_},
                  {"phase", nameOf(phase_)},
                  {"op", wording.op},
                  {"text", fillIn(wording.sentence, wording, format)}};
        if (!wording.law.empty()) {
            line["law"] = wording.law;
        }
        for (const Term& term : wording.terms) {
            line[std::string(term.name)] =
                std::visit([this](auto value) { return this->jsonOf(value); }, term.value);
        }
        out_ << line.dump() << '\n';
    }

private:
    void follow(const Event& event) {
        if (const auto* pass = std::get_if<event::PassStarted>(&event)) {
            pass_ = pass->pass;
            island_ = pass->island;
            phase_ = Phase::Bounds;
        } else if (const auto* phase = std::get_if<event::PhaseStarted>(&event)) {
            phase_ = phase->phase;
        } else if (std::holds_alternative<event::RayEnteredCell>(event)) {
            phase_ = Phase::Broad;
        } else if (std::holds_alternative<event::RayTestedShape>(event)) {
            phase_ = Phase::Narrow;
        }
    }

    std::string textOf(BodyRef body) const { return body.id == noBody ? "world" : names_[body.id]; }
    static std::string textOf(double number) { return fmt::format("{:.4g}", number + 0.0); }
    static std::string textOf(Vec2 v) { return fmt::format("({}, {})", textOf(v.x), textOf(v.y)); }
    static std::string textOf(std::integral auto whole) { return fmt::format("{}", whole); }

    Json jsonOf(BodyRef body) const { return textOf(body); }
    static Json jsonOf(Vec2 v) { return toJson(v); }
    static Json jsonOf(auto plain) { return plain; }

    std::vector<std::string> names_;
    std::ostream& out_;
    EventFilter filter_;
    int pass_ = 1;
    int island_ = 0;
    Phase phase_ = Phase::Bounds;
};

std::set<Phase> namedPhases(const std::vector<std::string>& names) {
    std::set<Phase> phases;
    for (const std::string& name : names) {
        const std::optional<Phase> phase = phaseNamed(name);
        if (!phase) {
            throw std::invalid_argument(
                "--phase: no phase is named " + inQuotes(name) +
                suggestion(name, std::vector<std::string>(phaseNames.begin(), phaseNames.end())));
        }
        phases.insert(*phase);
    }
    return phases;
}

/// The islands of `world` are known by the time that its step's first event comes.
EventFilter filterFor(const TraceOptions& options, const Scene& scene, const WorldState& world) {
    return [phases = namedPhases(options.phases),
            bodies = namedBodies(options.bodies, bodyNames(scene)), wanted = options.island,
            &world](const Event& event, Phase phase, int island) {
        const BodyPair about = bodiesOf(event);
        const auto isAbout = [&](BodyId id) { return about.has(id); };
        const auto isInIsland = [&](BodyId id) {
            return id != noBody && world.memory[id].island == wanted;
        };
        return (phases.empty() || phases.contains(phase)) &&
               (bodies.empty() || std::ranges::any_of(bodies, isAbout)) &&
               (!wanted || island == wanted ||
                (island == 0 && (isInIsland(about.a) || isInIsland(about.b))));
    };
}

void checkIsland(const TraceOptions& options, const WorldState& world) {
    int count = 0;
    for (const BodyMemory& memory : world.memory) {
        count = std::max(count, memory.island);
    }
    if (options.island && *options.island > count) {
        throw std::invalid_argument(fmt::format("--island: there is no island {}; step {} has {}",
                                                *options.island, options.step, count));
    }
}

} // namespace

void printStepTrace(const Scene& scene, const TraceOptions& options, std::ostream& out) {
    World world = makeWorld(scene);
    EventPrinter printer(scene, out, filterFor(options, scene, world.state()));
    while (world.state().steps + 1 < options.step) {
        stepOrExplain(world);
    }
    stepOrExplain(world, {.observer = &printer,
                          .beforePhases = [&] { checkIsland(options, world.state()); }});
}

void printRayTrace(const Scene& scene, const Segment& ray, RayMode mode, std::ostream& out) {
    EventPrinter printer(scene, out);
    raycast(makeWorld(scene).state(), ray, mode, &printer);
}

} // namespace impulselab::cli
