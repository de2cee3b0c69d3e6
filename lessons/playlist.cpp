#include "lessons/playlist.h"

#include "lessons/lesson_file.h"
#include "lessons/versioned_json.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QIODevice>
#include <QJsonArray>
#include <QJsonObject>
#include <QJsonValue>
#include <algorithm>
#include <array>
#include <stdexcept>

namespace impulselab {
namespace {

using Kind = PlaylistItem::Kind;

constexpr const char* formatName = "impulselab-playlist";
constexpr int formatVersion = 1;
constexpr qint64 mostBytes = 256'000;
constexpr std::array kindNames{"lesson", "demo", "file"};

PlaylistItem builtIn(const QString& path) {
    const QFileInfo file(path);
    return isLessonFile(path) ? PlaylistItem{Kind::Lesson, file.dir().dirName()}
                              : PlaylistItem{Kind::Demo, file.baseName()};
}

PlaylistItem readItem(const QJsonValue& item, const QDir& folder) {
    for (std::size_t index = 0; index < kindNames.size(); ++index) {
        if (const QString name = item[kindNames[index]].toString(); !name.isEmpty()) {
            const auto kind = static_cast<Kind>(index);
            return {kind,
                    kind == Kind::File ? QDir::cleanPath(folder.absoluteFilePath(name)) : name};
        }
    }
    throw std::runtime_error(R"(each item needs a "lesson", a "demo" or a "file")");
}

} // namespace

QString PlaylistItem::path() const {
    if (kind == Kind::File) {
        return name;
    }
    for (const QString& file : courseFiles() + galleryFiles()) {
        if (builtIn(file) == *this) {
            return file;
        }
    }
    throw std::runtime_error(QString("no %1 is named \"%2\"")
                                 .arg(kindNames[static_cast<std::size_t>(kind)], name)
                                 .toStdString());
}

bool isLessonFile(const QString& path) {
    return path.endsWith(".md", Qt::CaseInsensitive);
}

bool isPlaylistFile(const QString& path) {
    return path.endsWith(".playlist", Qt::CaseInsensitive);
}

Playlist everythingBuiltIn() {
    Playlist all;
    std::ranges::transform(courseFiles() + galleryFiles(), std::back_inserter(all), builtIn);
    return all;
}

Playlist loadPlaylist(const QString& path) {
    try {
        QFile file(path);
        if (!file.open(QIODevice::ReadOnly)) {
            throw std::runtime_error(file.errorString().toStdString());
        }
        const QByteArray bytes = file.read(mostBytes + 1);
        if (bytes.size() > mostBytes) {
            throw std::runtime_error("it is larger than the limit of 256 kB");
        }
        const QJsonArray items =
            requiredIn(parseVersioned(bytes, formatName, formatVersion), "items", QJsonValue::Array)
                .toArray();
        Playlist playlist;
        for (const auto& item : items) {
            playlist.append(readItem(item, QFileInfo(path).absoluteDir()));
        }
        return playlist;
    } catch (const std::runtime_error& problem) {
        throw std::runtime_error(path.toStdString() + ": " + problem.what());
    }
}

QByteArray writePlaylist(const Playlist& playlist, const QString& path) {
    const QDir folder = QFileInfo(path).absoluteDir();
    QJsonArray items;
    for (const PlaylistItem& item : playlist) {
        items.append(QJsonObject{
            {kindNames[static_cast<std::size_t>(item.kind)],
             item.kind == Kind::File ? folder.relativeFilePath(item.name) : item.name}});
    }
    return writeVersioned({{"items", items}}, formatName, formatVersion);
}

} // namespace impulselab
