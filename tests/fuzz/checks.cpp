#include "tests/fuzz/checks.h"

#include "engine/measurement/bounces.h"
#include "engine/measurement/columns.h"
#include "engine/measurement/peak_lists.h"
#include "engine/measurement/restitution.h"
#include "engine/measurement/zip_file.h"
#include "engine/scene/scene_file.h"
#include "lessons/files/file_kind.h"
#include "lessons/playing/page_run.h"
#include "lessons/reading/lesson_file.h"
#include "lessons/sharing/bundle.h"
#include "lessons/sharing/results_text.h"
#include "lessons/text/markdown.h"
#include "lessons/text/stated_numbers.h"
#include "workshop/grading/diagnosis.h"
#include "workshop/grading/grader.h"

#include <QDirIterator>
#include <nlohmann/json.hpp>

namespace impulselab {
namespace {

QByteArray courseScene(const QString& name, qint64 most) {
    static const std::map<QString, QString> paths = [] {
        std::map<QString, QString> all;
        for (QDirIterator files(":/lessons", {"*.json"}, QDir::Files, QDirIterator::Subdirectories);
             files.hasNext();) {
            const QFileInfo file = files.nextFileInfo();
            all.emplace(file.fileName(), file.filePath());
        }
        return all;
    }();
    return readByteArray(paths.contains(name) ? paths.at(name) : ":/none", most);
}

/// Writing a page's parts back as they are must change none of them, and lose no page.
void checkEditing(const QString& markdown) {
    LessonSource source(markdown);
    const int pages = source.pageCount();
    for (int page = 0; page < std::min(pages, 3); ++page) {
        const QString title = source.title(page);
        source.setText(page, source.text(page));
        source.setConclusion(page, source.conclusion(page));
        source.setLab(page, source.lab(page));
        source.setQuestion(page, source.questionKind(page), source.question(page));
        if (source.pageCount() != pages || source.title(page) != title) {
            throw std::logic_error("editing a page changed which pages there are");
        }
    }
    source.insertPage(pages, "Last", "Words.", {});
    if (source.pageCount() != pages + 1) {
        throw std::logic_error("a new page was swallowed");
    }
}

/// Each digit of `place`, from the last, chooses a member of what the one before chose.
void spoil(workshop::Json& answer, std::uint64_t place, const workshop::Json& value) {
    workshop::Json* part = &answer;
    for (; place > 0 && part->is_structured() && !part->empty(); place /= 10) {
        part = &*std::next(part->begin(), static_cast<std::ptrdiff_t>(place % 10 % part->size()));
    }
    *part = value;
}

} // namespace

void checkSceneBytes(std::string_view bytes) {
    Scene scene;
    try {
        scene = parseScene(bytes, "fuzz");
    } catch (const SceneError&) {
        return;
    }
    checkScene(scene);
    if (parseScene(writeScene(scene), "written") != scene) {
        throw std::logic_error("the scene does not read back equal");
    }
    const World world = makeWorld(scene);
    for (const Body& body : world.state().bodies) {
        if (!std::isfinite(body.inverseMass() + body.inverseInertia() +
                           length(body.pose.position))) {
            throw std::logic_error("a body was accepted that is not finite");
        }
    }
}

void checkLessonBytes(std::string_view bytes) {
    const Reading reading = readLesson(bytes, courseScene);
    if (reading.faults.isEmpty()) {
        checkEditing(textOfLesson(bytes));
    }
    for (const Page& page : reading.lesson.pages) {
        const PageRun run(page);
        const Moment start{run.start()};
        for (const LiveText& text : {page.text, page.conclusion}) {
            measuresIn(withoutMarkup(text.at(start)));
            parseMarkdown(text.at(start));
        }
        for (const Drawing& drawing : page.drawings) {
            drawing.pointsAt(start);
        }
        PageRun(page).applySolution();
    }
}

void checkBundleBytes(std::string_view bytes) {
    Bundle bundle;
    try {
        bundle = parseBundle(bytes);
    } catch (const std::runtime_error&) {
        return;
    }
    for (const QString& name : bundle.files.keys()) {
        if (QDir::cleanPath("/inside/" + name) != "/inside/" + name) {
            throw std::logic_error("a name was accepted that is not plainly inside the folder");
        }
    }
}

void checkResultsBytes(std::string_view bytes) {
    Results results;
    try {
        const QString text = QString::fromUtf8(QByteArrayView(bytes));
        results = mentionsResults(text) ? readResultsText(text).found.value(0, {"Nobody"})
                                        : parseResults(bytes);
    } catch (const std::runtime_error&) {
        return;
    }
    const Results again = parseResults(writeResults(results).toStdString());
    if (again.lessons != results.lessons || again.stages != results.stages) {
        throw std::logic_error("the results do not read back equal");
    }
}

void checkTableBytes(std::string_view bytes) {
    try {
        const Table table = parseTable(bytes, "fuzz").columns;
        const std::size_t height = heightColumnsOf(table).at(0);
        const std::vector<std::size_t> times = timesFor(table, height);
        const std::vector<MeasuredPeak> peaks =
            listsPeaks(table, height) || times.empty()
                ? peaksIn(table, height)
                : findBounces(readingsOf(table, times.front(), height)).value_or(Bounces{}).peaks;
        if (const Estimate e = restitutionOf(peaks).overall;
            !std::isfinite(e.value) || std::isnan(e.uncertainty)) {
            throw std::logic_error("the restitution is not a number");
        }
    } catch (const DataError&) {
        return;
    }
}

void checkWorkbookBytes(std::string_view bytes) {
    std::map<std::string, std::string> parts;
    for (const std::string name :
         {"sheet.xml", "strings.xml", "styles.xml", "workbook.xml", "_rels/workbook.xml.rels"}) {
        const std::size_t end = std::min(bytes.find('\f'), bytes.size());
        parts["xl/" + name] = bytes.substr(0, end);
        bytes.remove_prefix(std::min(end + 1, bytes.size()));
    }
    checkTableBytes(zipOf(parts));
}

void checkAnswerBytes(std::string_view bytes) {
    using namespace workshop;
    static const auto cases = [] {
        std::vector<std::tuple<const Stage*, Outcome, Json>> all;
        for (const Stage& stage : stages()) {
            for (const Outcome& outcome : untried(stage, 1).outcomes) {
                all.emplace_back(&stage, outcome, outcome.asked->ours());
            }
        }
        return all;
    }();
    const Json list = Json::parse(bytes, nullptr, false);
    const auto countAt = [&](std::size_t i) {
        return list[i].is_number_unsigned() ? list[i].get<std::uint64_t>() : 0;
    };
    if (!list.is_array() || list.empty()) {
        return;
    }
    auto [stage, outcome, answer] = cases[countAt(0) % cases.size()];
    for (std::size_t i = 1; i + 1 < list.size(); i += 2) {
        spoil(answer, countAt(i), list[i + 1]);
    }
    if (answer.is_object()) {
        judge(outcome, std::make_shared<const Json>(std::move(answer)));
        diagnose(*stage, std::vector{outcome});
        if (outcome.verdict != Verdict::Right && outcome.message.isEmpty()) {
            throw std::logic_error("an answer failed with no word of why");
        }
    }
}

void checkBytes(std::string_view kind, std::string_view bytes) {
    if (kind.starts_with("table")) {
        checkTableBytes(bytes);
    } else if (kind.starts_with("workbook")) {
        checkWorkbookBytes(bytes);
    } else if (kind.starts_with("lesson")) {
        checkLessonBytes(bytes);
    } else if (kind.starts_with("bundle")) {
        checkBundleBytes(bytes);
    } else if (kind.starts_with("results")) {
        checkResultsBytes(bytes);
    } else if (kind.starts_with("answer")) {
        checkAnswerBytes(bytes);
    } else {
        checkSceneBytes(bytes);
    }
}

} // namespace impulselab
