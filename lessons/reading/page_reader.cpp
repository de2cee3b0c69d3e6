#include "lessons/reading/page_reader.h"

#include "engine/scene/property_path.h"
#include "lessons/reading/lab_block.h"
#include "lessons/reading/web_directions.h"
#include "lessons/text/direction_values.h"
#include "lessons/text/stated_numbers.h"

#include <QCryptographicHash>
#include <QList>
#include <QString>
#include <QStringList>
#include <algorithm>
#include <optional>
#include <string>
#include <vector>

namespace impulselab {

namespace {

constexpr qsizetype mostDirections = 100;

QString digestOfWords(const QString& words) {
    return QCryptographicHash::hash(words.simplified().toUtf8(), QCryptographicHash::Sha256)
        .toHex()
        .left(16);
}

QString fingerprintOf(const PageOutline& page) {
    const QStringList asking{"right", "wrong", "answer", "measured", "goal"};
    QStringList question;
    for (const Block& block : page.blocks) {
        for (const Direction& direction : block.directions) {
            if (asking.contains(direction.key)) {
                question.append(direction.key + ':' + direction.value);
            }
        }
    }
    return digestOfWords((question.isEmpty() ? page.text.lines : question).join(' '));
}

/// The last with that key.
std::optional<Direction> directionOf(const PageOutline& page, const QString& key) {
    std::optional<Direction> found;
    for (const Block& block : page.blocks) {
        for (const Direction& direction : block.directions) {
            found = direction.key == key ? direction : found;
        }
    }
    return found;
}

/// Whether the student is shown an energy that depends on its zero, or is asked to reach one.
bool quotesEnergy(const PageOutline& page) {
    static const QString word = R"(\b(energy|potential|gravitational)\b)";
    static const QRegularExpression anywhere(word);
    static const QRegularExpression inLiveValue(R"(\{\{[^}]*)" + word);
    const QStringList quoting{"states", "measured", "goal"};
    for (const Block& block : page.blocks) {
        for (const Direction& direction : block.directions) {
            if (direction.value.contains(quoting.contains(direction.key) ? anywhere
                                                                         : inLiveValue)) {
                return true;
            }
        }
    }
    return (page.text.lines + page.conclusion.lines).join(' ').contains(inLiveValue);
}

Pictures picturesOn(const PageOutline& page, LessonFolder& folder) {
    Pictures pictures;
    for (const QString& file :
         picturesNamedIn((page.text.lines + page.conclusion.lines).join('\n'))) {
        pictures[file] = folder.picture(file);
    }
    return pictures;
}

Page standInFor(const PageOutline& outline, const QString& cause) {
    Page page;
    page.title = outline.title;
    page.id = outline.id;
    page.line = outline.line;
    page.text.start = "```\n" + QString(cause).remove('`') + "\n```";
    page.isStandIn = true;
    return page;
}

class PageReader {
public:
    PageReader(const PageOutline& outline, const Scene& scene, Faults& faults)
        : outline_(outline), faults_(faults), names_(bodyNames(scene)) {
        page_.title = outline.title;
        page_.id = outline.id;
        page_.fingerprint = fingerprintOf(outline);
        page_.line = outline.line;
        page_.setup.scene = scene;
        page_.setup.keepsPotentialZero = quotesEnergy(outline);
    }

    Page read() {
        for (const Block& block : outline_.blocks) {
            if (block.kind == "lab") {
                readLab(block);
            } else if (page_.asks()) {
                refuseLine(block.line,
                           "a page has one prediction or one task; start a new page for this one");
            } else if (block.kind == "predict") {
                readPrediction(block, page_.prediction.emplace());
            } else if (block.kind == "written") {
                page_.isWritten = true;
                followAll(block, {{"hint", [this](const QString& value) {
                                       page_.hints.append(remark(value));
                                   }}});
            } else {
                readTask(block, page_.task.emplace());
            }
        }
        if (page_.prediction && !directionOf(outline_, "run")) {
            refuseLine(
                outline_.line,
                "a prediction needs a run that stops at the moment which decides it (\"run:\")");
        }
        page_.text = readText(outline_.text);
        page_.conclusion = readText(outline_.conclusion);
        if (page_.isWritten) { // It has no answer key, so its words are all that it is known by.
            page_.fingerprint = digestOfWords(page_.question());
        }
        return page_;
    }

private:
    Expression expression(const QString& text) const { return {text.toStdString(), names_}; }

    void refuseLine(int line, const QString& cause) { faults_.append({line, cause}); }

    LiveText readText(const Passage& passage) {
        const qsizetype before = faults_.size();
        LiveText whole = readLines(passage, 0, passage.lines.size());
        if (faults_.size() > before) { // There may be more, so each paragraph is read by itself.
            const Fault first = faults_.takeLast();
            for (qsizetype from = 0, to = 0; from < passage.lines.size(); from = to + 1) {
                to = passage.lines.indexOf(QString(), from);
                to = to < 0 ? passage.lines.size() : to;
                readLines(passage, from, to);
            }
            if (faults_.size() == before) {
                faults_.append(first);
            }
        }
        return whole;
    }

    LiveText readLines(const Passage& passage, qsizetype from, qsizetype to) {
        try {
            return parseLiveText(passage.lines.mid(from, to - from).join('\n'), names_);
        } catch (const TextError& problem) {
            refuseLine(passage.lineNumbers.value(from + problem.linesIn), problem.what());
            return {};
        }
    }

    /// A hint, a choice or a reply.
    QString remark(const QString& value) const {
        if (!parseLiveText(value, names_).values.empty()) {
            throw std::invalid_argument(
                "a live value works only in the page's own text; move it there");
        }
        return value;
    }

    void addClaim(const QString& value, bool statesNumber) {
        const QStringList parts =
            partsOf(value, "(.*?)(?:,? (at start|before solving|in the copy))?", "ball.y > 1");
        const auto when = lookUp<Claim::When>({{"", Claim::When::AtEnd},
                                               {"at start", Claim::When::AtStart},
                                               {"before solving", Claim::When::BeforeSolving},
                                               {"in the copy", Claim::When::InCopy}},
                                              parts[2], "moment");
        if (!statesNumber) {
            page_.claims.push_back({expression(parts[1]), line_, when});
            return;
        }
        const QStringList sides =
            partsOf(parts[1], R"(([-−]?)(\d[^=]*)=(.+))", "19.6 J = energy at start");
        const StatedNumber number = numbersIn(sides[2]).value(0);
        page_.claims.push_back({expression(sides[3]), line_, when,
                                sides[1].isEmpty() ? number.size : -number.size, number.lastDigit});
    }

    /// Adds the directions that every block allows. Returns whether none had a fault.
    bool followAll(const Block& block, DirectionHandlers handlers) {
        const qsizetype before = faults_.size();
        handlers["check"] = [this](const QString& value) { addClaim(value, false); };
        handlers["states"] = [this](const QString& value) { addClaim(value, true); };
        handlers["web"] = [](const QString&) {}; // It is read after all the others.
        for (const Direction& direction : block.directions) {
            line_ = direction.line;
            if (++directions_ > mostDirections) {
                refuseLine(line_, "a page has at most 100 directions; split it");
                break;
            }
            follow({direction}, handlers, faults_);
            if (QStringList{"set", "goal", "answer", "solution"}.contains(direction.key)) {
                std::ranges::transform(numbersIn(direction.value),
                                       std::back_inserter(page_.givenNumbers), &StatedNumber::size);
            }
        }
        return faults_.size() == before;
    }

    void checkWorld(const Scene& scene, int line) {
        attempt(faults_, line, [&] { makeWorld(scene); });
    }

    void readLab(const Block& block) {
        if (!followAll(block, labDirections(page_, names_))) {
            return;
        }
        checkWorld(page_.setup.scene, block.line);
        if (!page_.changesInCopy.isEmpty()) {
            attempt(faults_, block.line, [&] { makeWorld(page_.copyOf(page_.setup.scene)); });
        }
        for (const ChartSetting& chart : page_.charts) {
            if (chart.kind == ChartKind::Custom && chart.curves.empty()) {
                refuseLine(
                    block.line,
                    R"(a "chart:" needs a "plot:" after it; the usual charts go under "show:")");
            }
        }
    }

    void readPrediction(const Block& block, Prediction& prediction) {
        NumberAnswer number;
        bool hasNumber = false;
        QString unitOfMeasured;
        const auto lastChoice = [&]() -> Choice& {
            if (prediction.choices.isEmpty()) {
                throw std::invalid_argument("this goes after the choice that it belongs to");
            }
            return prediction.choices.back();
        };
        const bool isRead = followAll(
            block,
            {
                {"hint", [&](const QString& value) { page_.hints.append(remark(value)); }},
                {"right",
                 [&](const QString& value) {
                     prediction.choices.append({remark(value), true, line_});
                 }},
                {"wrong",
                 [&](const QString& value) {
                     prediction.choices.append({remark(value), false, line_});
                 }},
                {"reply", [&](const QString& value) { lastChoice().reply = remark(value); }},
                {"means", [&](const QString& value) { lastChoice().means = expression(value); }},
                {"answer",
                 [&](const QString& value) {
                     const QString answer = value.simplified(); // A no-break space too.
                     number.value = numberIn(answer.section(' ', 0, 0));
                     number.unit = answer.section(' ', 1);
                     hasNumber = true;
                 }},
                {"within", [&](const QString& value) { number.tolerance = numberIn(value); }},
                {"measured",
                 [&](const QString& value) {
                     number.measured = expression(value);
                     unitOfMeasured = QString::fromStdString(
                         std::string(quantityFor(value.toStdString(), names_).unit));
                 }},
            });
        const bool wellFormed =
            hasNumber ? prediction.choices.isEmpty() && number.measured && number.tolerance >= 0
                      : prediction.choices.size() >= 2 &&
                            std::ranges::count_if(prediction.choices, &Choice::isRight) == 1;
        if (isRead && !wellFormed) {
            refuseLine(
                block.line,
                R"(a prediction needs one right choice and some wrong ones ("right:", "wrong:"), )"
                R"(or else a number and what it is of ("answer:", "measured:"))");
        }
        number.unit = number.unit.isEmpty() ? unitOfMeasured : number.unit;
        prediction.number = hasNumber ? std::optional(number) : std::nullopt;
    }

    void readTask(const Block& block, Task& task) {
        Scene solved = page_.setup.scene;
        const bool isRead = followAll(
            block, {
                       {"hint", [&](const QString& value) { page_.hints.append(remark(value)); }},
                       {"goal", [&](const QString& value) { task.goal = expression(value); }},
                       {"solution",
                        [&](const QString& value) {
                            assignSolution(solved, task.solution.emplace_back(value.toStdString()));
                        }},
                       {"solution run",
                        [&](const QString& value) {
                            task.solutionStop.emplace(value.toStdString(), names_);
                        }},
                   });
        if (isRead && (!task.goal || (task.solution.empty() && !task.solutionStop))) {
            refuseLine(
                block.line,
                R"(a task needs a goal, and a setting that meets it ("goal:", and "solution:" or "solution run:"))");
        }
        checkWorld(solved, block.line);
    }

    const PageOutline& outline_;
    Faults& faults_;
    std::vector<std::string> names_;
    Page page_;
    int line_ = 0;
    int directions_ = 0;
};

} // namespace

bool follow(const QList<Direction>& directions, const DirectionHandlers& handlers, Faults& faults) {
    const qsizetype before = faults.size();
    for (const Direction& direction : directions) {
        attempt(faults, direction.line,
                [&] { lookUp(handlers, direction.key, "direction")(direction.value); });
    }
    return faults.size() == before;
}

std::vector<Page> readPages(const QList<PageOutline>& outlines, LessonFolder& folder,
                            Faults& faults) {
    std::vector<Page> pages;
    const Scene* scene = nullptr;
    QString lack = R"(the first page needs a scene; add a lab block with "scene: FILE")";
    for (const PageOutline& outline : outlines) {
        // The scene comes first, since every other direction names things in it.
        if (const std::optional<Direction> named = directionOf(outline, "scene")) {
            scene = nullptr;
            if (!attempt(faults, named->line, [&] { scene = &folder.scene(named->value); })) {
                lack = faults.back().cause;
            }
        } else if (pages.empty()) {
            faults.append({outline.line, lack});
        }
        const auto read = [&](const PageOutline& wording, Faults& found) {
            Page made = scene != nullptr ? PageReader(wording, *scene, found).read()
                                         : standInFor(wording, lack);
            made.pictures = picturesOn(wording, folder);
            return made;
        };
        Page page = read(outline, faults);
        const auto own = std::ranges::find_if(faults, [&](const Fault& fault) {
            return fault.line >= outline.line && fault.line <= outline.lastLine;
        });
        if (own != faults.end()) {
            page = standInFor(outline, own->cause);
        } else if (!page.isStandIn) {
            page.web = readWebDirections(outline, page, read, faults);
        }
        pages.push_back(std::move(page));
    }
    checkPagesOfWeb(pages, faults);
    return pages;
}

} // namespace impulselab
