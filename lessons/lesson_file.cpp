#include "lessons/lesson_file.h"

#include "engine/scene/limits.h"
#include "engine/scene/scene_file.h"
#include "engine/scene/text_encoding.h"
#include "lessons/page_reader.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>

namespace impulselab {
namespace {

constexpr qint64 mostLessonBytes = qint64{256} * 1024;
constexpr qsizetype mostPages = 100;

/// Reads one byte more than `most`, so that the caller can tell a file that is too large.
std::string readBytes(const QString& path, qint64 most) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        throw SceneError("cannot open the file: " + file.errorString().toStdString());
    }
    return file.read(most + 1).toStdString();
}

QStringList listedIn(const QString& folder, const QString& ending) {
    QStringList files;
    for (const QString& name :
         QString::fromStdString(readBytes(folder + "order.txt", mostLessonBytes))
             .split('\n', Qt::SkipEmptyParts)) {
        files.append(folder + name.trimmed() + ending);
    }
    return files;
}

Scene loadSceneBeside(const QDir& folder, const QString& name) {
    const QFileInfo file(folder.filePath(name));
    if (file.exists() && !file.canonicalFilePath().startsWith(folder.canonicalPath() + '/')) {
        throw LessonError("a lesson reads only what is in its own folder; copy the scene there");
    }
    return loadSceneFile(file.filePath());
}

void readHeader(const Block& header, Lesson& lesson) {
    const auto checkVersion = [](const QString& value) {
        if (value.toDouble() < 1 || value.toDouble() > lessonFormatVersion) {
            throw LessonError(QString("the lesson is version %1 and this program reads up to "
                                      "version %2; update Impulse Lab")
                                  .arg(value)
                                  .arg(lessonFormatVersion)
                                  .toStdString());
        }
    };
    const auto checkFormat = [](const QString& value) {
        if (value.compare("impulselab-lesson", Qt::CaseInsensitive) != 0) {
            throw LessonError("the format must be impulselab-lesson");
        }
    };
    // The version goes first: a newer lesson's unknown directions are not its fault.
    QList<Direction> directions = header.directions;
    if (const auto version = std::ranges::find(directions, QString("version"), &Direction::key);
        version != directions.end()) {
        std::iter_swap(directions.begin(), version);
    }
    follow(directions, {{"version", checkVersion},
                        {"format", checkFormat},
                        {"title", [&](const QString& value) { lesson.title = value; }},
                        {"summary", [&](const QString& value) { lesson.summary = value; }}});
    if (lesson.title.isEmpty() || directions.front().key != "version") {
        refuseLine(header.line, R"(the header needs "version: 1" and a "title:")");
    }
}

Lesson readLesson(const QString& path) {
    const std::string bytes = readBytes(path, mostLessonBytes);
    if (std::ssize(bytes) > mostLessonBytes) {
        throw LessonError("the file is larger than the limit of 256 kB; split the lesson");
    }
    const Outline outline = outlineOf(QString::fromStdString(decodeText(bytes)));
    if (outline.pages.size() > mostPages) {
        refuseLine(outline.pages[mostPages].line, "a lesson has at most 100 pages; split it");
    }
    const QDir folder = QFileInfo(path).absoluteDir();
    Lesson lesson{folder.dirName(), {}, {}, {}};
    readHeader(outline.header, lesson);
    std::optional<Scene> scene;
    for (const PageOutline& page : outline.pages) {
        lesson.pages.push_back(readPage(
            page, scene, [&](const QString& name) { return loadSceneBeside(folder, name); }));
    }
    return lesson;
}

} // namespace

Lesson loadLesson(const QString& path) {
    try {
        return readLesson(path);
    } catch (const std::runtime_error& problem) {
        throw LessonError(path.toStdString() + ": " + problem.what());
    }
}

Scene loadSceneFile(const QString& path) {
    if (!path.startsWith(':')) {
        return loadScene(QFileInfo(path).filesystemFilePath());
    }
    return parseScene(readBytes(path, limits::fileBytes), path.toStdString());
}

QStringList courseFiles() {
    return listedIn(":/lessons/course/", "/lesson.md");
}

QStringList galleryFiles() {
    return listedIn(":/resources/scenes/", ".json");
}

} // namespace impulselab
