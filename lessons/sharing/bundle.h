#pragma once

#include "lessons/reading/playlist.h"
#include "lessons/writing/lesson_draft.h"

/// A lesson or a playlist in one file, with all that it needs. Every function here throws
/// std::runtime_error, with the cause.
namespace impulselab {

inline constexpr const char* bundleSuffix = "impulselab";

struct Bundle {
    QString opens; ///< The lesson or the playlist, among the files.
    FileSet files;
};

Bundle bundleOf(const LessonDraft& lesson);

/// The course's lessons and the gallery's demos are only named, since every copy has them.
Bundle bundleOf(const Playlist& playlist, const QString& title);

QByteArray writeBundle(const Bundle& bundle);

/// It also takes a lesson's folder that was zipped by hand.
Bundle parseBundle(std::string_view bytes);
Bundle loadBundle(const QString& path);

/// Writes it into a folder of its own under `parent`, and returns the path of what it opens. That
/// has been read without a mistake; otherwise nothing is left behind.
QString unpack(const Bundle& bundle, const QString& parent);

/// Any other file's path is returned as it is.
QString unpackedIfBundle(const QString& path, const QString& parent);

} // namespace impulselab
