#include "gui/presenter/talk.h"

#include "gui/editor/scene_files.h"
#include "gui/presentation.h"
#include "gui/text/words.h"
#include "lessons/lesson_file.h"

#include <QRegularExpression>
#include <algorithm>
#include <stdexcept>

namespace impulselab {
namespace {

QString lettered(const Prediction& prediction, qsizetype index) {
    return QString("**%1**\u2003%2")
        .arg(QChar('A' + static_cast<int>(index)), prediction.choices[index].text);
}

/// A scene's notes are plain text.
QString asMarkdown(const std::string& text) {
    static const QRegularExpression marks(R"(([\\*_`\[\]#$]))");
    return toQString(text).replace(marks, R"(\\1)").replace('\n', "\n\n");
}

} // namespace

Talk talkOf(const Lesson& lesson) {
    Talk talk;
    for (const Page& page : lesson.pages) {
        talk.push_back({page, Words::tr("%1 of %2").arg(talk.size() + 1).arg(lesson.pages.size())});
    }
    return talk;
}

Talk talkOf(const Scene& scene, const QString& path) {
    const Presentation shown = Presentation::of(scene);
    Page page;
    page.title = titleOf(scene, path);
    page.text.start = asMarkdown(scene.description);
    page.setup = {.scene = scene, .selected = shown.selected};
    page.speed = shown.speed;
    page.view = shown.view;
    page.closeUps = true;
    page.overlays = shown.overlays;
    page.charts = shown.charts;
    page.theory = shown.theory;
    page.sliders = shown.sliders;
    return {{page}};
}

Talk talkOf(const Playlist& playlist) {
    Talk talk;
    for (int index = 0; index < playlist.size(); ++index) {
        try {
            const QString path = playlist[index].path();
            std::ranges::move(isLessonFile(path) ? talkOf(loadLesson(inUsersLanguage(path)))
                                                 : talkOf(loadSceneFile(path), path),
                              std::back_inserter(talk));
        } catch (const std::runtime_error& problem) {
            throw std::runtime_error(
                Words::tr("item %1: %2").arg(index + 1).arg(problem.what()).toStdString());
        }
    }
    if (talk.empty()) {
        throw std::runtime_error(Words::tr("the playlist is empty").toStdString());
    }
    return talk;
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

} // namespace impulselab
