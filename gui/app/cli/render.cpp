#include "gui/app/cli/render.h"

#include "gui/export/animation.h"
#include "gui/export/web/web_course.h"
#include "gui/export/web/web_lesson.h"
#include "gui/export/worksheet.h"
#include "gui/session/presentation.h"
#include "gui/text/picture_files.h"
#include "lessons/files/file_kind.h"
#include "lessons/reading/built_in.h"
#include "lessons/reading/lesson_file.h"

#include <QFileInfo>
#include <QPainter>
#include <QTemporaryDir>
#include <iostream>
#include <optional>

namespace impulselab {
namespace {

int stepIn(const Arguments& arguments, int first) {
    return arguments.isSet("step") ? arguments.wholeNumber("step", first, 100'000'000) : first;
}

/// A film that cannot be read costs the picture only its background.
std::shared_ptr<const Footage> footageOf(const Presentation& shown) {
    for (const QString& problem : shown.problems.filter("presentation.film")) {
        std::cerr << "impulselab: " << problem.toStdString() << '\n';
    }
    if (!shown.film || shown.hidesFilm) {
        return nullptr;
    }
    try {
        return std::make_shared<const Footage>(*shown.film, shown.film->read([](double) {}));
    } catch (const VideoError& problem) {
        std::cerr << "impulselab: the film is not shown: " << problem.what() << '\n';
        return nullptr;
    }
}

Shot shotOver(const std::shared_ptr<const Footage>& footage, const Playback& playback) {
    Shot shot = Shot::of(playback);
    shot.annotations.footage = footage;
    return shot;
}

QByteArray gifOf(const Playback& playback, const std::shared_ptr<const Footage>& footage,
                 const Arguments& arguments) {
    const bool walks =
        arguments.isSet("step") || arguments.isSet("phase") || arguments.isSet("by-phase");
    if (walks && (arguments.isSet("from") || arguments.isSet("to") || arguments.isSet("speed"))) {
        refuseUsage("a GIF shows one --step, or the time --from and --to, but not both");
    }
    const Animation::Plan plan =
        walks
            ? Animation::Plan(
                  Walk{stepIn(arguments, 1),
                       arguments.isSet("by-phase") ? StepSize::Phase : StepSize::Operation,
                       arguments.phase()})
            : Stretch{arguments.number("from"), arguments.number("to"), arguments.number("speed")};
    return Animation(playback, shotOver(footage, playback), arguments.size(), plan).makeGif();
}

QByteArray stillOf(Playback& playback, const std::shared_ptr<const Footage>& footage,
                   const Arguments& arguments, const QString& suffix) {
    const QSize size = arguments.size();
    if (const std::optional<Phase> phase = arguments.phase()) {
        goToPhase(playback, stepIn(arguments, 1), *phase);
    } else {
        playback.seek(stepIn(arguments, 0));
    }
    return fileOf([&](QPainter& painter,
                      QSize area) { shotOver(footage, playback).paint(painter, area, playback); },
                  size, suffix, 1);
}

QByteArray renderLesson(const QString& file, const QString& suffix, const Arguments& arguments) {
    if (!QStringList{"pdf", "html", "htm", bundleSuffix}.contains(suffix)) {
        refuseUsage(QString("cannot write \"%1\": for a lesson, the name must end in .pdf, .html "
                            "or .impulselab")
                        .arg(arguments.value("render")));
    }
    const Lesson lesson = onPath(loadLesson(file), arguments.path());
    if (suffix == bundleSuffix) {
        return bundleToHandOut(bundleOf(LessonDraft::load(file)));
    }
    return suffix == "pdf" ? worksheetOf(lesson, arguments.isSet("solved")) : webPageOf(lesson);
}

} // namespace

void render(const Arguments& arguments) {
    const QString out = arguments.value("render");
    const QString suffix = QFileInfo(out).suffix().toLower();
    if (arguments.file().isEmpty() && (suffix.isEmpty() || QFileInfo(out).isDir())) {
        if (!arguments.isSet("path") || out.isEmpty()) {
            refuseUsage("to write the course as a web site, name a folder and a path: impulselab "
                        "--render FOLDER --path physics");
        }
        saveWebCourse(webCourseOf(arguments.path()), out);
        return;
    }
    const QTemporaryDir scratch;
    const QString file = unpackedIfBundle(arguments.file(), scratch.path());
    if (kindOfFile(file) == FileKind::LessonFile) {
        saveFile(out, renderLesson(inUsersLanguage(file), suffix, arguments));
        return;
    }
    if (kindOfFile(file) == FileKind::PlaylistFile && suffix == bundleSuffix) {
        saveFile(out,
                 bundleToHandOut(bundleOf(loadPlaylist(file), QFileInfo(file).completeBaseName())));
        return;
    }
    if (!QStringList{"png", "svg", "pdf", "gif"}.contains(suffix)) {
        refuseUsage(
            QString("cannot write \"%1\": the name must end in .png, .svg, .pdf or .gif").arg(out));
    }
    if (file.isEmpty()) {
        refuseUsage("--render needs a scene: impulselab --render OUT SCENE");
    }
    const Scene scene = loadSceneFile(file);
    Playback playback(scene);
    const Presentation shown = Presentation::of(scene, file);
    playback.select(shown.selected);
    playback.setFrame(shown.frame);
    const std::shared_ptr<const Footage> footage = footageOf(shown);
    saveFile(out, suffix == "gif" ? gifOf(playback, footage, arguments)
                                  : stillOf(playback, footage, arguments, suffix));
}

} // namespace impulselab
