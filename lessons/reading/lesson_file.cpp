#include "lessons/reading/lesson_file.h"

#include "engine/scene/limits.h"
#include "engine/scene/scene_file.h"
#include "engine/scene/text_encoding.h"
#include "lessons/files/file_kind.h"
#include "lessons/text/direction_values.h"

#include <QDir>
#include <QFileInfo>
#include <QList>
#include <algorithm>
#include <map>
#include <optional>
#include <string>

namespace impulselab {

namespace {

constexpr qint64 mostLessonBytes = qint64{256} * 1024;
constexpr qint64 mostSceneBytes = qint64{1024} * 1024;
constexpr std::size_t mostSceneParts = 2000;
constexpr qsizetype mostPages = 100;
constexpr qsizetype mostWords = 200;

QStringList linesOf(const QString& path) {
    return QString::fromStdString(readBytes(path, mostLessonBytes)).split('\n', Qt::SkipEmptyParts);
}

Scene loadSceneBeside(const QDir& folder, const QString& name) {
    const QFileInfo file(folder.filePath(name));
    const QString inside = folder.canonicalPath() + (folder.isRoot() ? "" : "/");
    if (QDir::isAbsolutePath(name) || QDir::cleanPath(name).startsWith("../") ||
        (file.exists() && !file.canonicalFilePath().startsWith(inside))) {
        throw LessonError("a lesson reads only what is in its own folder; copy the scene there");
    }
    std::string bytes;
    try {
        bytes = readBytes(file.filePath(), mostSceneBytes);
    } catch (const SceneError& problem) {
        throw LessonError(name.toStdString() + ": " + problem.what());
    }
    const bool fits = std::ssize(bytes) <= mostSceneBytes;
    Scene scene = fits ? parseScene(bytes, name.toStdString()) : Scene();
    if (!fits || scene.bodies.size() + scene.joints.size() > mostSceneParts) {
        throw LessonError(
            "a lesson's scene may have 1 MB, and 2,000 bodies and joints; use a smaller one");
    }
    return scene;
}

GlossaryEntry readWord(const QString& value) {
    const QStringList parts = partsOf(value, R"((\w[^=]*)=(.+))", "slug, slugs = A unit of mass.");
    QStringList forms = splitOutsideBrackets(parts[1], ",");
    forms.removeAll(QString());
    return {forms, parts[2].trimmed()};
}

const Glossary& courseGlossary() {
    static const Glossary glossary = [] {
        Glossary words;
        std::ranges::transform(linesOf(inUsersLanguage(":/lessons/course/glossary.txt")),
                               std::back_inserter(words), readWord);
        return words;
    }();
    return glossary;
}

void readHeader(const Block& header, Lesson& lesson) {
    const auto checkVersion = [](const QString& value) {
        if (value.toDouble() != lessonFormatVersion) {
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
    const auto addWord = [&](const QString& value) {
        if (lesson.glossary.size() == mostWords) {
            throw LessonError("a lesson explains at most 200 words; use fewer");
        }
        lesson.glossary.append(readWord(value));
    };
    // The version goes first: a newer lesson's unknown directions are not its fault.
    QList<Direction> directions = header.directions;
    if (const auto version = std::ranges::find(directions, QString("version"), &Direction::key);
        version != directions.end()) {
        std::iter_swap(directions.begin(), version);
    }
    follow(directions, {{"version", checkVersion},
                        {"format", checkFormat},
                        {"word", addWord},
                        {"id", [&](const QString& value) { lesson.id = value; }},
                        {"part", [&](const QString& value) { lesson.part = value; }},
                        {"title", [&](const QString& value) { lesson.title = value; }},
                        {"summary", [&](const QString& value) { lesson.summary = value; }}});
    if (lesson.title.isEmpty() || directions.front().key != "version") {
        refuseLine(header.line, R"(the header needs "version: 1" and a "title:")");
    }
    lesson.glossary += courseGlossary();
}

} // namespace

Lesson parseLesson(std::string_view bytes, const SceneLoader& loadScene) {
    if (std::ssize(bytes) > mostLessonBytes) {
        throw LessonError("the file is larger than the limit of 256 kB; split the lesson");
    }
    QString text;
    try {
        text = QString::fromStdString(decodeText(bytes));
    } catch (const SceneError& problem) {
        throw LessonError(problem.what());
    }
    const Outline outline = outlineOf(text);
    if (outline.pages.size() > mostPages) {
        refuseLine(outline.pages[mostPages].line, "a lesson has at most 100 pages; split it");
    }
    Lesson lesson;
    readHeader(outline.header, lesson);
    std::optional<Scene> scene;
    for (const PageOutline& page : outline.pages) {
        if (std::ranges::count(lesson.pages, page.title, &Page::title) > 0) {
            refuseLine(page.line, "an earlier page has this title; change one");
        }
        if (!page.id.isEmpty() && std::ranges::count(lesson.pages, page.id, &Page::id) > 0) {
            refuseLine(page.line, "an earlier page has this id; change one");
        }
        lesson.pages.push_back(readPage(page, scene, loadScene));
    }
    return lesson;
}

Lesson loadLesson(const QString& path) {
    QStringList wanted;
    return loadLesson(path, wanted);
}

Lesson loadLesson(const QString& path, QStringList& wanted) {
    wanted = {QFileInfo(path).absoluteFilePath()};
    const QDir folder = QFileInfo(path).absoluteDir();
    std::map<QString, Scene> scenes;
    const auto loadOnce = [&](const QString& name) {
        const QString file = QDir::cleanPath(folder.filePath(name));
        if (!scenes.contains(file)) {
            if (std::ssize(scenes) == mostPages) {
                throw LessonError("a lesson has at most 100 scenes; split it");
            }
            wanted.append(file);
            scenes.emplace(file, loadSceneBeside(folder, name));
        }
        return scenes.at(file);
    };
    try {
        Lesson lesson = parseLesson(readBytes(path, mostLessonBytes), loadOnce);
        if (path.startsWith(':')) {
            lesson.id = folder.dirName();
        }
        lesson.files = wanted;
        return lesson;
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

} // namespace impulselab
