#include "lessons/page_reader.h"

#include "engine/scene/property_path.h"
#include "engine/scene/spelling.h"
#include "lessons/live_text.h"

#include <QRegularExpression>

namespace impulselab {
namespace {

template <class Value>
const Value& lookUp(const std::map<std::string, Value>& table, const QString& typed,
                    const std::string& what) {
    const std::string name = typed.trimmed().toLower().toStdString();
    if (!table.contains(name)) {
        std::vector<std::string> known;
        std::ranges::transform(table, std::back_inserter(known),
                               [](const auto& entry) { return entry.first; });
        throw std::invalid_argument("unknown " + what + " " + inQuotes(name) +
                                    suggestion(name, known));
    }
    return table.at(name);
}

template <class Flag>
QFlags<Flag> flagsNamed(const std::map<std::string, Flag>& table, const QString& list,
                        const std::string& what) {
    QFlags<Flag> flags;
    for (const QString& name : list.split(',', Qt::SkipEmptyParts)) {
        flags |= lookUp(table, name, what);
    }
    return flags;
}

Panels panelsNamed(const QString& list) {
    using enum Panel;
    return flagsNamed<Panel>({{"energy", Energy},
                              {"ledger", Panel::Ledger},
                              {"velocity", Panel::Velocity},
                              {"phases", Phases},
                              {"explain", Explain},
                              {"steps", Steps},
                              {"source", Source},
                              {"timeline", Timeline},
                              {"breakpoints", Breakpoints}},
                             list, "panel");
}

StepSize stepSizeNamed(const QString& name) {
    return lookUp<StepSize>({{"frame", StepSize::Frame},
                             {"phase", StepSize::Phase},
                             {"pair", StepSize::Group},
                             {"operation", StepSize::Operation}},
                            name, "step size");
}

double numberIn(const QString& text) {
    const std::optional<double> number = parseNumber(text.toStdString());
    if (!number) {
        throw std::invalid_argument(inQuotes(text.toStdString()) +
                                    " is not a number; write it like 1.5");
    }
    return *number;
}

/// The pattern's groups, from 1.
QStringList partsOf(const QString& value, const char* pattern, const std::string& example) {
    const QRegularExpressionMatch match =
        QRegularExpression(QRegularExpression::anchoredPattern(pattern)).match(value);
    if (!match.hasMatch()) {
        throw std::invalid_argument("write this like " + inQuotes(example));
    }
    return match.capturedTexts();
}

Aabb readView(const QString& value) {
    const QStringList parts = partsOf(value, "([^,]+),([^,]+) to ([^,]+),([^,]+)", "-2, 0 to 2, 3");
    const Aabb view{{numberIn(parts[1]), numberIn(parts[2])},
                    {numberIn(parts[3]), numberIn(parts[4])}};
    if (view.extent().x <= 0 || view.extent().y <= 0) {
        throw std::invalid_argument("the view has no area; give its lower left corner first");
    }
    return view;
}

Slider readSlider(const QString& value, Scene& scene) {
    const QStringList parts =
        partsOf(value, R"((.+?) from (\S+) to ([^,]+),(.+))", "ball.mass from 1 to 5, Mass");
    Slider slider{parts[1].toStdString(), numberIn(parts[2]), numberIn(parts[3]),
                  parts[4].trimmed()};
    slider.check(scene);
    return slider;
}

Mark readMark(const QString& value) {
    const QStringList parts = partsOf(value, "([xy]) *=([^,]+),(.+)", "y = 2, start");
    return {parts[1] == "y", numberIn(parts[2]), parts[3].trimmed()};
}

class PageReader {
public:
    PageReader(const PageOutline& outline, const Scene& scene)
        : outline_(outline), names_(bodyNames(scene)) {
        page_.title = outline.title;
        page_.line = outline.line;
        page_.setup.scene = scene;
    }

    Page read() {
        for (const Block& block : outline_.blocks) {
            if (block.kind == "lab") {
                readLab(block);
            } else if (page_.prediction || page_.task) {
                refuseLine(block.line,
                           "a page has one prediction or one task; start a new page for this one");
            } else if (block.kind == "predict") {
                readPrediction(block, page_.prediction.emplace());
            } else {
                readTask(block, page_.task.emplace());
            }
            for (const Direction& direction : block.directions) {
                if (direction.key == "check") {
                    follow({direction},
                           {{"check", [&](const QString& value) {
                                 page_.claims.push_back({expression(value), direction.line});
                             }}});
                }
            }
        }
        if (page_.prediction && !page_.setup.stop) {
            refuseLine(outline_.line,
                       "a prediction needs a \"run:\" that stops at the moment which decides it");
        }
        follow({{"text", outline_.text.trimmed(), outline_.line},
                {"conclusion", outline_.conclusion.trimmed(), outline_.line}},
               {{"text", [&](const QString& value) { page_.text = parseLiveText(value, names_); }},
                {"conclusion",
                 [&](const QString& value) { page_.conclusion = parseLiveText(value, names_); }}});
        return page_;
    }

private:
    static void readElsewhere(const QString& /*value*/) {}

    Expression expression(const QString& text) const { return {text.toStdString(), names_}; }
    Destination destination(const QString& text) const { return {text.toStdString(), names_}; }

    void readLab(const Block& block) {
        Setup& setup = page_.setup;
        follow(block.directions,
               {
                   {"scene", readElsewhere},
                   {"check", readElsewhere},
                   {"set",
                    [&](const QString& value) {
                        assign(setup.scene, value.toStdString());
                        makeWorld(setup.scene);
                    }},
                   {"select",
                    [&](const QString& value) {
                        setup.selected = findBody(value.toStdString(), names_);
                    }},
                   {"start", [&](const QString& value) { setup.start = destination(value); }},
                   {"run", [&](const QString& value) { setup.stop = destination(value); }},
                   {"view", [&](const QString& value) { page_.view = readView(value); }},
                   {"show", [&](const QString& value) { page_.panels |= panelsNamed(value); }},
                   {"overlays",
                    [&](const QString& value) {
                        page_.overlays |= flagsNamed(overlayNames, value, "overlay");
                    }},
                   {"step", [&](const QString& value) { page_.stepSize = stepSizeNamed(value); }},
                   {"slider",
                    [&](const QString& value) {
                        page_.sliders.push_back(readSlider(value, setup.scene));
                    }},
                   {"theory",
                    [&](const QString& value) {
                        page_.theory = quantityFor(value.toStdString(), names_).name;
                    }},
                   {"mark", [&](const QString& value) { page_.marks.append(readMark(value)); }},
               });
    }

    void readPrediction(const Block& block, Prediction& prediction) {
        NumberAnswer number;
        bool hasNumber = false;
        follow(
            block.directions,
            {
                {"check", readElsewhere},
                {"hint", [&](const QString& value) { page_.hints.append(value); }},
                {"right", [&](const QString& value) { prediction.choices.append({value, true}); }},
                {"wrong", [&](const QString& value) { prediction.choices.append({value, false}); }},
                {"reply",
                 [&](const QString& value) {
                     if (prediction.choices.isEmpty()) {
                         throw std::invalid_argument(
                             "a reply goes after the choice that it answers");
                     }
                     prediction.choices.back().reply = value;
                 }},
                {"answer",
                 [&](const QString& value) {
                     number.value = numberIn(value.section(' ', 0, 0));
                     number.unit = value.section(' ', 1).trimmed();
                     hasNumber = true;
                 }},
                {"within", [&](const QString& value) { number.tolerance = numberIn(value); }},
                {"measured", [&](const QString& value) { number.measured = expression(value); }},
            });
        const bool wellFormed =
            hasNumber ? prediction.choices.isEmpty() && number.measured && number.tolerance >= 0
                      : prediction.choices.size() >= 2 &&
                            std::ranges::count_if(prediction.choices, &Choice::isRight) == 1;
        if (!wellFormed) {
            refuseLine(
                block.line,
                R"(a prediction needs one "right:" and some "wrong:" choices, or else an "answer:" and a "measured:")");
        }
        prediction.number = hasNumber ? std::optional(number) : std::nullopt;
    }

    void readTask(const Block& block, Task& task) {
        Scene solved = page_.setup.scene;
        follow(block.directions,
               {
                   {"check", readElsewhere},
                   {"hint", [&](const QString& value) { page_.hints.append(value); }},
                   {"goal", [&](const QString& value) { task.goal = expression(value); }},
                   {"solution",
                    [&](const QString& value) {
                        assign(solved, task.solution.emplace_back(value.toStdString()));
                    }},
                   {"solution run",
                    [&](const QString& value) { task.solutionStop = destination(value); }},
               });
        if (!task.goal || (task.solution.empty() && !task.solutionStop)) {
            refuseLine(block.line,
                       R"(a task needs a "goal:", and a "solution:" or a "solution run:")");
        }
    }

    const PageOutline& outline_;
    std::vector<std::string> names_;
    Page page_;
};

} // namespace

void follow(const QList<Direction>& directions, const DirectionHandlers& handlers) {
    for (const Direction& direction : directions) {
        try {
            lookUp(handlers, direction.key, "direction")(direction.value);
        } catch (const std::exception& problem) {
            refuseLine(direction.line, problem.what());
        }
    }
}

Page readPage(const PageOutline& outline, std::optional<Scene>& scene,
              const SceneLoader& loadScene) {
    // The scene comes first, since every other direction names things in it.
    for (const Block& block : outline.blocks) {
        for (const Direction& direction : block.directions) {
            if (direction.key == "scene") {
                follow({direction},
                       {{"scene", [&](const QString& name) { scene = loadScene(name); }}});
            }
        }
    }
    if (!scene) {
        refuseLine(outline.line,
                   R"(the first page needs a scene; add a lab block with "scene: FILE")");
    }
    return PageReader(outline, *scene).read();
}

} // namespace impulselab
