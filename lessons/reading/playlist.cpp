#include "lessons/reading/playlist.h"

#include "lessons/files/file_kind.h"
#include "lessons/files/versioned_json.h"
#include "lessons/reading/built_in.h"

#include <QDir>
#include <QFileInfo>
#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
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
    return file.suffix() == "md" ? PlaylistItem{Kind::Lesson, file.dir().dirName()}
                                 : PlaylistItem{Kind::Demo, file.baseName()};
}

PlaylistItem readItem(ObjectReader item, const QDir& folder) {
    for (std::size_t index = 0; index < kindNames.size(); ++index) {
        if (const QString name = QString::fromStdString(item.text(kindNames[index]));
            !name.isEmpty()) {
            const auto kind = static_cast<Kind>(index);
            return {kind,
                    kind == Kind::File ? QDir::cleanPath(folder.absoluteFilePath(name)) : name};
        }
    }
    item.finish();
    item.refuse("file", R"(each item needs a "lesson", a "demo" or a "file")");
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

Playlist builtInItems(const QStringList& files) {
    Playlist all;
    std::ranges::transform(files, std::back_inserter(all), builtIn);
    return all;
}

Playlist loadPlaylist(const QString& path) {
    try {
        const std::string bytes = readBytes(path, mostBytes);
        if (std::ssize(bytes) > mostBytes) {
            throw std::runtime_error("it is larger than the limit of 256 kB");
        }
        const nlohmann::json contents = parseVersioned(bytes, formatName, formatVersion);
        ObjectReader file(contents, "");
        file.require({"items"});
        Playlist playlist;
        file.each("items", mostBytes, [&](const nlohmann::json& item, const std::string& place) {
            playlist.append(readItem({item, place}, QFileInfo(path).absoluteDir()));
        });
        return playlist;
    } catch (const std::runtime_error& problem) {
        throw std::runtime_error(path.toStdString() + ": " + problem.what());
    }
}

QByteArray writePlaylist(const Playlist& playlist, const QString& path) {
    const QDir folder = QFileInfo(path).absoluteDir();
    nlohmann::json items = nlohmann::json::array();
    for (const PlaylistItem& item : playlist) {
        const QString name =
            item.kind == Kind::File ? folder.relativeFilePath(item.name) : item.name;
        items.push_back({{kindNames[static_cast<std::size_t>(item.kind)], name.toStdString()}});
    }
    return writeVersioned({{"items", items}}, formatName, formatVersion);
}

} // namespace impulselab
