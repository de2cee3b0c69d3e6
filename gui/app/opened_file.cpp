#include "gui/app/opened_file.h"

#include "gui/text/words.h"
#include "lessons/files/file_kind.h"
#include "lessons/reading/lesson_file.h"
#include "lessons/sharing/bundle.h"
#include "lessons/text/languages.h"

#include <QFileInfo>

namespace impulselab {
namespace {

ClassResults readAnswersOfClass(const QString& folder) {
    ClassResults results = readClass(folder);
    // An empty folder opens, so that results can be pasted into it.
    if (results.lessons.isEmpty() && !results.problems.isEmpty()) {
        const QStringList lines{Words::tr("No file in that folder holds any answers.")};
        throw std::runtime_error((lines + results.problems.mid(0, 8)).join('\n').toStdString());
    }
    return results;
}

OpenedLesson readOwnLesson(const QString& path) {
    return {loadLesson(inUsersLanguage(path)), path};
}

OpenedPlaylist readReceivedPlaylist(const QString& path) {
    OpenedPlaylist playlist{path};
    for (const PlaylistItem& item : loadPlaylist(path)) {
        if (item.kind == PlaylistItem::Kind::File &&
            kindOfFile(item.name) == FileKind::LessonFile) {
            playlist.receivedLessons.append({readLessonFile(item.name).lesson, item.name});
        }
    }
    return playlist;
}

OpenedFilm examineFilm(const QString& path, const Job& job) {
    try {
        return {examineVideo(path, [&job](double) { job.stopIfCancelled(); })};
    } catch (const VideoError& problem) {
        throw VideoError(asSentence(problem.what()));
    }
}

} // namespace

OpenedFile readFileToOpen(const QString& path, const QString& receivedFolder, const Job& job) {
    if (QFileInfo(path).isDir()) {
        return readAnswersOfClass(path);
    }
    if (looksLikeVideo(path)) {
        return examineFilm(path, job);
    }
    switch (kindOfFile(path)) {
    case FileKind::PlaylistFile:
        return OpenedPlaylist{path};
    case FileKind::LessonFile:
        return readOwnLesson(path);
    case FileKind::TableFile:
        return TableSource::load(path);
    case FileKind::SceneFile:
        return loadSceneFile(path);
    case FileKind::BundleFile:
        break;
    }
    const QString inside = unpackedIfBundle(path, receivedFolder);
    if (kindOfFile(inside) == FileKind::PlaylistFile) {
        return readReceivedPlaylist(inside);
    }
    return readOwnLesson(inside);
}

} // namespace impulselab
