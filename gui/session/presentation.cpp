#include "gui/session/presentation.h"

#include "engine/scene/limits.h"
#include "engine/scene/object_reader.h"
#include "engine/scene/property_path.h"
#include "engine/scene/spelling.h"
#include "gui/session/film_file.h"
#include "gui/session/measures_file.h"

#include <QString>
#include <algorithm>
#include <functional>
#include <nlohmann/json.hpp>
#include <ranges>

namespace impulselab {
namespace {

using nlohmann::json;

/// With more, the usual arrows would hide the bodies.
constexpr std::size_t mostBodiesWithArrows = 200;

constexpr std::size_t mostFollowUps = 10;

constexpr std::array arrangementNames{"build", "experiment", "step"};

std::string wordIn(const json& item, const std::vector<std::string>& words,
                   const std::string& path) {
    return std::get<std::string>(readValue(item, {"", ValueKind::Choice, "", {}, words}, path));
}

Aabb readView(ObjectReader reader) {
    constexpr Range anywhere{-1e12, 1e12};
    const Aabb view{reader.required<Vec2>({"min", ValueKind::Vector, "m", anywhere}),
                    reader.required<Vec2>({"max", ValueKind::Vector, "m", anywhere})};
    if (view.extent().x <= 0 || view.extent().y <= 0) {
        reader.refuse("max", "the view has no area; put max above and to the right of min");
    }
    return view;
}

Overlays readOverlays(ObjectReader& reader) {
    const auto keys = std::views::keys(overlayNames);
    Overlays overlays;
    reader.each("overlays", Presentation::mostItems,
                [&](const json& item, const std::string& path) {
                    overlays |= overlayNames.at(wordIn(item, {keys.begin(), keys.end()}, path));
                });
    return overlays;
}

AxisLimits readLimits(ObjectReader& reader, const char* minKey, const char* maxKey) {
    const auto limit = [&](const char* key) {
        const auto given = reader.value(
            {key, ValueKind::Number, "", {-AxisLimits::furthest, AxisLimits::furthest}});
        return given ? std::optional(std::get<double>(*given)) : std::nullopt;
    };
    const AxisLimits limits{limit(minKey), limit(maxKey)};
    if (!limits.isInOrder()) {
        reader.refuse(maxKey, "the range is empty; put this above its other end");
    }
    return limits;
}

ChartSetting readChart(const json& item, const std::string& path,
                       const std::vector<std::string>& names) {
    const json whole = item.is_object() ? item : json{{"chart", item}};
    ObjectReader reader(whole, path);
    const std::vector<std::string> kinds(chartKindNames.begin(), chartKindNames.end());
    const auto kind = reader.required<std::string>({"chart", ValueKind::Choice, "", {}, kinds});
    ChartSetting chart{static_cast<ChartKind>(std::ranges::find(kinds, kind) - kinds.begin())};
    reader.each(
        "bodies", Presentation::mostItems, [&](const json& body, const std::string& /*place*/) {
            chart.bodies.push_back(
                names[findBody(body.is_string() ? body.get<std::string>() : body.dump(), names)]);
        });
    for (const auto& [key, expression] :
         {std::pair("plot", &chart.upwards), {"against", &chart.across}}) {
        if (const std::string given = reader.text(key); !given.empty()) {
            *expression = quantityFor(given, names).name;
        }
    }
    chart.look = {QString::fromStdString(reader.text("title")),
                  QString::fromStdString(reader.text("acrossTitle")),
                  readLimits(reader, "min", "max"), readLimits(reader, "acrossMin", "acrossMax"),
                  reader.value({"log", ValueKind::Flag}) == PropertyValue(true)};
    chart.asBars = reader.value({"bars", ValueKind::Flag}) == PropertyValue(true);
    return chart;
}

Slider readSlider(ObjectReader reader, Scene& scene) {
    constexpr Range any{-1e15, 1e15};
    Slider slider{reader.text("property"),
                  reader.required<double>({"min", ValueKind::Number, "", any}),
                  reader.required<double>({"max", ValueKind::Number, "", any}),
                  QString::fromStdString(reader.text("label"))};
    reader.each(
        "also", Presentation::mostItems, [&](const json& item, const std::string& /*path*/) {
            slider.alsoSets.push_back(item.is_string() ? item.get<std::string>() : item.dump());
        });
    slider.isLive = reader.value({"live", ValueKind::Flag}) == PropertyValue(true);
    slider.check(scene);
    if (slider.label.isEmpty()) {
        slider.label = QString::fromStdString(slider.path);
    }
    return slider;
}

std::optional<double> readDuration(ObjectReader& reader) {
    const auto given = reader.value({"duration", ValueKind::Number, "s", {0.01, 3600}});
    return given ? std::optional(std::get<double>(*given)) : std::nullopt;
}

/// Its changes are tried on a copy of the scene.
FollowUp readFollowUp(ObjectReader reader, Scene scene) {
    FollowUp followUp{{},
                      reader.value({"beside", ValueKind::Flag}) == PropertyValue(true),
                      reader.text("question"),
                      reader.text("description"),
                      readDuration(reader)};
    if (const std::optional<ObjectReader> changes = reader.object("set")) {
        changes->eachMember([&](const std::string& path, const json& value, const std::string&) {
            const std::string change =
                path + '=' + (value.is_string() ? value.get<std::string>() : value.dump());
            assign(scene, change);
            followUp.changes.append(QString::fromStdString(change));
        });
    }
    reader.finish({"set"});
    makeWorld(scene);
    return followUp;
}

json written(const ChartSetting& chart) {
    json item{{"chart", chartKindNames[static_cast<std::size_t>(chart.kind)]}};
    if (!chart.bodies.empty()) {
        item["bodies"] = chart.bodies;
    }
    if (chart.kind == ChartKind::Custom) {
        item["plot"] = chart.upwards;
        item["against"] = chart.across;
    }
    const ChartLook& look = chart.look;
    const auto text = [](const QString& given) {
        return given.isEmpty() ? json() : json(given.toStdString());
    };
    const auto number = [](std::optional<double> given) { return given ? json(*given) : json(); };
    const auto flag = [](bool given) { return given ? json(true) : json(); };
    item.merge_patch({{"title", text(look.title)},
                      {"acrossTitle", text(look.acrossTitle)},
                      {"min", number(look.limits.min)},
                      {"max", number(look.limits.max)},
                      {"acrossMin", number(look.acrossLimits.min)},
                      {"acrossMax", number(look.acrossLimits.max)},
                      {"log", flag(look.isLogarithmic)},
                      {"bars", flag(chart.asBars)}});
    return item.size() == 1 ? item["chart"] : item;
}

json objectIn(const Scene& scene) {
    const json given = json::parse(scene.presentation, nullptr, false);
    return given.is_object() ? given : json::object();
}

/// A key whose new value is null is removed.
void replaceKeys(Scene& scene, const json& own) {
    const json before = objectIn(scene);
    json all = json::object();
    for (const auto& item : before.items()) {
        if (ObjectReader(own, "").take(item.key()) == nullptr) {
            all[item.key()] = item.value();
        }
    }
    all.merge_patch(own);
    scene.presentation = all.dump();
}

} // namespace

Presentation Presentation::of(const Scene& scene, const QString& scenePath) {
    const json given = objectIn(scene);
    const std::vector<std::string> names = bodyNames(scene);
    ObjectReader reader(given, "");
    Presentation shown;
    if (scene.bodies.size() > mostBodiesWithArrows) {
        shown.overlays = {};
    }
    if (const auto moving = std::ranges::find(scene.bodies, BodyType::Dynamic, &BodySpec::type);
        moving != scene.bodies.end()) {
        shown.selected = static_cast<BodyId>(moving - scene.bodies.begin());
    }

    // A mistake in one key does not cost the others.
    const auto read = [&](const char* key, const std::function<void()>& use) {
        try {
            if (reader.take(key) != nullptr) {
                use();
            }
        } catch (const std::exception& problem) {
            const QString cause = problem.what();
            shown.problems.append("presentation." +
                                  (cause.startsWith(key) ? cause : key + (": " + cause)));
        }
    };
    read("view", [&] { shown.view = readView({*reader.take("view"), "view"}); });
    read("overlays", [&] { shown.overlays = readOverlays(reader); });
    read("theory", [&] { shown.theory = quantityFor(reader.text("theory"), names).name; });
    read("frame", [&] { shown.frame = Frame::named(reader.text("frame"), names); });
    read("end", [&] { shown.end = quantityFor(reader.text("end"), names).name; });
    read("pauseAt", [&] { shown.pauseAt = quantityFor(reader.text("pauseAt"), names).name; });
    read("question", [&] { shown.question = reader.text("question"); });
    read("duration", [&] { shown.duration = readDuration(reader); });
    read("followUps", [&] {
        reader.each("followUps", mostFollowUps, [&](const json& item, const std::string& path) {
            shown.followUps.push_back(readFollowUp({item, path}, scene));
        });
    });
    read("measures",
         [&] { shown.measures = readMeasures({*reader.take("measures"), "measures"}); });
    read("film", [&] {
        shown.film = std::make_shared<const SceneFilm>(
            readSceneFilm({*reader.take("film"), "film"}, scenePath));
    });
    read("hideFilm",
         [&] { shown.hidesFilm = reader.required<bool>({"hideFilm", ValueKind::Flag}); });
    read("play", [&] { shown.plays = reader.required<bool>({"play", ValueKind::Flag}); });
    read("speed", [&] {
        shown.speed = reader.required<double>({"speed", ValueKind::Number, "", {0.02, 4}});
    });
    read("pictureTime", [&] {
        shown.pictureTime =
            reader.required<double>({"pictureTime", ValueKind::Number, "s", {0, 60}});
    });
    read("select", [&] {
        const std::string name = reader.text("select");
        shown.selected = name == "none" ? noBody : findBody(name, names);
    });
    read("charts", [&] {
        auto next = shown.charts.begin();
        reader.each("charts", shown.charts.size(), [&](const json& item, const std::string& path) {
            *next++ = readChart(item, path, names);
        });
    });
    read("sliders", [&] {
        Scene copy = scene;
        reader.each("sliders", Presentation::mostItems,
                    [&](const json& item, const std::string& path) {
                        shown.sliders.push_back(readSlider({item, path}, copy));
                    });
    });
    if (given.contains("charts") || given.contains("sliders")) {
        shown.arrangement = Arrangement::Experiment;
    }
    read("arrangement", [&] {
        const std::vector<std::string> words(arrangementNames.begin(), arrangementNames.end());
        const std::string word = wordIn(*reader.take("arrangement"), words, "arrangement");
        shown.arrangement =
            static_cast<Arrangement>(std::ranges::find(words, word) - words.begin());
    });
    return shown;
}

Setup Presentation::setupFor(const Scene& scene) const {
    Setup setup{.scene = scene, .selected = selected, .frame = frame, .endsAtStop = true};
    if (!end.empty()) {
        setup.stop.emplace("when " + end, bodyNames(scene));
    }
    return setup;
}

void Presentation::writeInto(Scene& scene) const {
    json own{{"view", nullptr},
             {"overlays", json::array()},
             {"charts", json::array()},
             {"theory", theory.empty() ? json() : json(theory)},
             {"sliders", nullptr},
             {"measures", writeMeasures(measures)},
             {"hideFilm", hidesFilm ? json(true) : json()},
             {"frame", frame.isGround() ? json() : json(frame.name(bodyNames(scene)))},
             {"end", end.empty() ? json() : json(end)},
             {"select", selected == noBody ? "none" : bodyNames(scene).at(selected)},
             {"speed", speed == 1 ? json() : json(speed)}};
    if (arrangement) {
        own["arrangement"] = arrangementNames[static_cast<std::size_t>(*arrangement)];
    }
    if (view) {
        own["view"] = {{"min", {view->min.x, view->min.y}}, {"max", {view->max.x, view->max.y}}};
    }
    for (const auto& [name, overlay] : overlayNames) {
        if (overlays.testFlag(overlay)) {
            own["overlays"].push_back(name);
        }
    }
    for (const ChartSetting& chart : charts) {
        own["charts"].push_back(written(chart));
    }
    for (const Slider& slider : sliders) {
        own["sliders"].push_back({{"property", slider.path},
                                  {"min", slider.min},
                                  {"max", slider.max},
                                  {"label", slider.label.toStdString()}});
        if (!slider.alsoSets.empty()) {
            own["sliders"].back()["also"] = slider.alsoSets;
        }
        if (slider.isLive) {
            own["sliders"].back()["live"] = true;
        }
    }

    replaceKeys(scene, own);
}

std::string questionOf(const Scene& scene) {
    const json given = objectIn(scene);
    const json* question = ObjectReader(given, "").take("question");
    return question != nullptr && question->is_string() ? question->get<std::string>() : "";
}

void setQuestion(Scene& scene, const std::string& question) {
    replaceKeys(scene, {{"question", question.empty() ? json() : json(question)}});
}

void setFilm(Scene& scene, const SceneFilm* film, const QString& scenePath) {
    const json given = objectIn(scene);
    if (film != nullptr || ObjectReader(given, "").take("film") != nullptr) {
        replaceKeys(scene, {{"film", film != nullptr ? writeSceneFilm(*film, scenePath) : json()}});
    }
}

} // namespace impulselab
