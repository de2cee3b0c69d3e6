#include "gui/presenter/talk.h"

#include "engine/playback/bounce_list.h"
#include "engine/scene/property_path.h"
#include "gui/sandbox/editor/scene_document.h"
#include "gui/session/presentation.h"
#include "gui/text/measurement_words.h"
#include "gui/text/quantity_words.h"
#include "gui/text/words.h"
#include "gui/user/chosen_path.h"
#include "lessons/files/file_kind.h"
#include "lessons/reading/built_in.h"
#include "lessons/reading/lesson_file.h"

#include <QRegularExpression>
#include <algorithm>
#include <stdexcept>

namespace impulselab {
namespace {

/// In seconds. A clicker must be able to get past a scene that would play for ever.
constexpr double usualDuration = 10;
constexpr double longestWaitForEnd = 60;

QString lettered(const Prediction& prediction, qsizetype index) {
    return QString("**%1**\u2003%2")
        .arg(QChar('A' + static_cast<int>(index)), prediction.choices[index].text);
}

/// A scene's notes are plain text.
QString asMarkdown(const std::string& text) {
    static const QRegularExpression marks(R"(([\\*_`\[\]#$]))");
    return toQString(text).replace(marks, R"(\\1)").replace('\n', "\n\n");
}

/// One of a solution's assignments, in the words of the control that makes it. It is empty for a
/// property that a slider moves along with another.
QString wordsOfChange(const std::string& assignment, const Page& page, const Playback& solved) {
    const std::string path = toQString(assignment).section('=', 0, -2).trimmed().toStdString();
    if (std::ranges::any_of(page.sliders, [&](const Slider& slider) {
            return std::ranges::count(slider.alsoSets, path) > 0;
        })) {
        return {};
    }
    const auto slider = std::ranges::find(page.sliders, path, &Slider::path);
    QString label = slider != page.sliders.end() ? slider->label : titleOfProperty(path, solved);
    QString value = textOfValue(readProperty(solved.scene(), path));
    Scene scene = solved.scene();
    if (const auto options = std::ranges::find(page.options, path, &Options::path);
        options != page.options.end() && options->chosenIn(scene) >= 0) {
        label = options->label;
        value = options->items[options->chosenIn(scene)].text;
    }
    return asMarkdown((label + " = " + value).toStdString());
}

std::vector<Slide> slidesOf(const Lesson& lesson) {
    std::vector<Slide> slides;
    slides.reserve(lesson.pages.size());
    for (const Page& page : lesson.pages) {
        slides.push_back(
            {page, Words::tr("%1 of %2").arg(slides.size() + 1).arg(lesson.pages.size())});
    }
    return slides;
}

Slide slideOf(const Scene& scene, const Presentation& shown, const FollowUp& run) {
    Page page;
    page.text.start = run.question.empty() && !run.description.empty()
                          ? Words::tr("What do you think will happen?")
                          : asMarkdown(run.question);
    page.conclusion.start = asMarkdown(run.description);
    page.changesInCopy = run.changes;
    page.setup = shown.setupFor(run.isBeside ? scene : page.copyOf(scene));
    if (!run.isBeside) {
        page.changesInCopy.clear();
    }
    page.speed = shown.speed;
    page.view = shown.view;
    page.closeUps = true;
    page.overlays = shown.overlays;
    page.charts = shown.charts;
    page.theory = shown.theory;
    page.sliders = shown.sliders;
    const bool showsCard = shown.overlays.testFlag(Overlay::Collision);
    const std::string moment = shown.pauseAt.empty() && showsCard ? "impacts >= 1" : shown.pauseAt;
    const double measured = endOfMeasurements(scene);
    const double withNoEnd =
        shown.film && measured > 0 ? measured : std::max(usualDuration, measured);
    const double usual = shown.end.empty() ? withNoEnd : longestWaitForEnd;
    return {page,
            {},
            moment.empty() ? std::nullopt : std::optional(Expression(moment, bodyNames(scene))),
            run.duration.value_or(shown.duration.value_or(usual)),
            shown.measures,
            shown.film,
            shown.hidesFilm};
}

/// What was measured comes before the scene's notes, and any doubt about it comes first of all.
std::string resultsAndNotesOf(const Scene& scene) {
    QStringList parts{doubtsInWords(scene.measurements)};
    for (const Measurement& measurement : scene.measurements) {
        parts.append(findingsInWords(measurement));
    }
    parts.append(toQString(scene.description));
    parts.removeAll(QString());
    return parts.join('\n').toStdString();
}

std::vector<Slide> slidesOf(const Scene& scene, const QString& path, const Presentation& shown) {
    std::vector<FollowUp> runs{
        {.question = shown.question, .description = resultsAndNotesOf(scene)}};
    std::ranges::copy(shown.followUps, std::back_inserter(runs));
    std::vector<Slide> slides;
    for (const FollowUp& run : runs) {
        slides.push_back(slideOf(scene, shown, run));
        slides.back().page.title = titleOf(scene, path);
    }
    return slides;
}

std::vector<Slide> slidesOf(const Scene& scene, const QString& path) {
    return slidesOf(scene, path, Presentation::of(scene, path));
}

} // namespace

Talk::Talk(const Lesson& lesson, int page) : slides_(slidesOf(lesson)), slide_(page) {}

Talk::Talk(const Scene& scene, const QString& path) : slides_(slidesOf(scene, path)) {}

Talk::Talk(const Scene& scene, const QString& path, const Measures& measures,
           const std::shared_ptr<const SceneFilm>& film, std::shared_ptr<const Footage> footage)
    : footage_(std::move(footage)) {
    Presentation shown = Presentation::of(scene, path);
    shown.measures = measures;
    shown.film = film;
    slides_ = slidesOf(scene, path, shown);
}

Talk::Talk(Playlist playlist) : items_(std::move(playlist)) {
    if (items_.isEmpty()) {
        throw std::runtime_error(Words::tr("the playlist is empty").toStdString());
    }
    readItem();
}

void Talk::turn(int offset) {
    if ((offset < 0 && isAtFirst()) || (offset > 0 && isAtLast())) {
        return;
    }
    slide_ += offset;
    if (slide_ < 0 || slide_ == std::ssize(slides_)) {
        item_ += offset;
        readItem();
        slide_ = offset > 0 ? 0 : static_cast<int>(slides_.size()) - 1;
    }
}

void Talk::readItem() {
    try {
        const QString path = items_[item_].path();
        slides_ = kindOfFile(path) == FileKind::LessonFile
                      ? slidesOf(onPath(loadLesson(inUsersLanguage(path)), chosenPath()))
                      : slidesOf(loadSceneFile(path), path);
    } catch (const std::runtime_error& problem) {
        Page excuse;
        excuse.title = Words::tr("Item %1 cannot be shown").arg(item_ + 1);
        excuse.text.start = asMarkdown(problem.what());
        slides_ = {{excuse, Words::tr("%1 of %2").arg(item_ + 1).arg(items_.size())}};
    }
}

QString letteredChoices(const Page& page) {
    QStringList lines;
    for (qsizetype index = 0; page.prediction && index < page.prediction->choices.size(); ++index) {
        lines.append(lettered(*page.prediction, index));
    }
    return lines.join("\n\n");
}

QString answerTo(const Page& page) {
    if (!page.prediction) {
        return {};
    }
    const Prediction& prediction = *page.prediction;
    if (prediction.number) {
        return Words::tr("**The answer:** %1.").arg(prediction.textOf(prediction.rightGuess()));
    }
    const auto right = static_cast<qsizetype>(prediction.rightGuess());
    return Words::tr("**The answer:** %1.").arg(lettered(prediction, right)) + ' ' +
           prediction.choices[right].reply;
}

QString solutionOf(const Page& page) {
    if (page.isWritten) {
        return page.conclusion.withoutValues().trimmed().isEmpty()
                   ? QString()
                   : Words::tr("**A model answer:**");
    }
    const std::vector<std::string> solution = page.task.value_or(Task{}).solution;
    QStringList changes;
    try {
        Scene scene = page.setup.scene;
        std::ranges::for_each(solution, std::bind_front(assignSolution, std::ref(scene)));
        const Playback solved(scene);
        for (const std::string& assignment : solution) {
            changes.append(wordsOfChange(assignment, page, solved));
        }
    } catch (const SceneError& problem) { // The editor shows solutions that are not checked yet.
        return asMarkdown(asSentence(problem.what()).toStdString());
    }
    changes.removeAll(QString());
    return changes.isEmpty() ? Words::tr("**Done.**")
                             : Words::tr("**One way:** %1.").arg(changes.join(", "));
}

} // namespace impulselab
