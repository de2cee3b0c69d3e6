// `inspect`, `raycast` and `trace`: the commands that print JSON.

#include "engine/cli/commands.h"
#include "engine/trace/wording.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace impulselab::cli {
namespace {

using Json = nlohmann::ordered_json;

Json toJson(Vec2 v) {
    return {v.x + 0.0, v.y + 0.0};
}

/// One item a line: short enough to read, and still JSON.
void printLists(const Json& object, std::ostream& out) {
    const char* beforeKey = "{\n  ";
    for (const auto& [key, value] : object.items()) {
        out << std::exchange(beforeKey, ",\n  ") << '"' << key << "\": ";
        if (!value.is_array() || value.empty()) {
            out << value.dump();
            continue;
        }
        const char* beforeItem = "[\n    ";
        for (const Json& item : value) {
            out << std::exchange(beforeItem, ",\n    ") << item.dump();
        }
        out << "\n  ]";
    }
    out << "\n}\n";
}

class EventPrinter : public Observer {
public:
    EventPrinter(const Scene& scene, std::ostream& out) : names_(bodyNames(scene)), out_(out) {}

    void onEvent(const Event& event, const std::source_location& /*where*/) override {
        follow(event);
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
    int pass_ = 1;
    int island_ = 0;
    Phase phase_ = Phase::Bounds;
};

} // namespace

void printInspection(const Scene& scene, std::ostream& out) {
    const World world = makeWorld(scene);
    const std::vector<std::string> names = bodyNames(scene);
    const Inspection found = inspect(world.state());
    Json report{{"bodies", Json::array()},
                {"candidates", Json::array()},
                {"aabbTests", found.boxTests},
                {"contacts", Json::array()}};

    for (BodyId id = 0; id < world.state().bodyCount(); ++id) {
        const Body& body = world.body(id);
        report["bodies"].push_back(
            {{"name", names[id]},
             {"type", body.isStatic() ? "static" : "dynamic"},
             {"mass", body.mass},
             {"inertia", body.inertia()},
             {"centre", toJson(body.pose.position)},
             {"aabb",
              {{"min", toJson(found.boxes[id].min)}, {"max", toJson(found.boxes[id].max)}}}});
    }
    for (const BodyPair pair : found.candidates) {
        report["candidates"].push_back(Json::array({names[pair.a], names[pair.b]}));
    }
    for (const Overlap& overlap : found.overlaps) {
        Json points = Json::array();
        std::ranges::transform(overlap.points, std::back_inserter(points), toJson);
        report["contacts"].push_back({{"a", names[overlap.pair.a]},
                                      {"b", names[overlap.pair.b]},
                                      {"normal", toJson(overlap.normal)},
                                      {"depth", overlap.depth},
                                      {"points", points}});
    }
    printLists(report, out);
}

void printRaycast(const Scene& scene, const Segment& ray, RayMode mode, std::ostream& out) {
    const std::vector<std::string> names = bodyNames(scene);
    Json hits = Json::array();
    for (const RayHit& hit : raycast(makeWorld(scene).state(), ray, mode)) {
        hits.push_back({{"body", names[hit.body]},
                        {"point", toJson(hit.point)},
                        {"normal", toJson(hit.normal)},
                        {"distance", hit.distance}});
    }
    printLists({{"hits", hits}}, out);
}

void printStepTrace(const Scene& scene, std::int64_t step, std::ostream& out) {
    World world = makeWorld(scene);
    while (world.state().steps + 1 < step) {
        stepOrExplain(world);
    }
    EventPrinter printer(scene, out);
    stepOrExplain(world, {&printer});
}

void printRayTrace(const Scene& scene, const Segment& ray, RayMode mode, std::ostream& out) {
    EventPrinter printer(scene, out);
    raycast(makeWorld(scene).state(), ray, mode, &printer);
}

} // namespace impulselab::cli
