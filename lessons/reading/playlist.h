#pragma once

#include <QByteArray>
#include <QList>
#include <QString>
#include <cstdint>

namespace impulselab {

/// One thing to present.
struct PlaylistItem {
    enum class Kind : std::uint8_t { Lesson, Demo, File };

    Kind kind = Kind::File;
    QString
        name; ///< Of one of the course's lessons or the gallery's demos, or else an absolute path.

    /// The lesson's or the scene's file. Throws std::runtime_error if nothing built in has the
    /// name.
    QString path() const;

    friend bool operator==(const PlaylistItem&, const PlaylistItem&) = default;
};

using Playlist = QList<PlaylistItem>;

/// For files of the course or the gallery.
Playlist builtInItems(const QStringList& files);

/// The files that it names need not exist. Throws std::runtime_error.
Playlist loadPlaylist(const QString& path);

/// For a file at `path`. Other files are named relative to it, so a folder can be moved as a whole.
QByteArray writePlaylist(const Playlist& playlist, const QString& path);

} // namespace impulselab
