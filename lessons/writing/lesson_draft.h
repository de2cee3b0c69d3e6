#pragma once

#include "lessons/reading/lesson_file.h"
#include "lessons/writing/lesson_source.h"

#include <QMap>

namespace impulselab {

/// Bytes, by a name within some folder.
using FileSet = QMap<QString, QByteArray>;

/// A lesson that is being written, with its scenes and pictures.
struct LessonDraft {
    LessonSource source{QString()};
    FileSet files{};

    /// Where it is saved, if it is. What `files` lacks is looked for beside that.
    QString path{};

    /// It may have mistakes. Throws std::runtime_error if it cannot be read as text.
    static LessonDraft load(const QString& path);

    Reading read() const;

    /// Those that its text names and that can be had.
    FileSet filesInUse() const;

    /// The same, and also those whose names stand in a part of the text that has a mistake.
    FileSet filesMentioned() const;

    /// Those among these that can be had.
    FileSet filesNamed(const QStringList& names) const;

    /// Returns the name that it is given, which is like the one suggested but no other file's.
    QString add(const QString& suggestion, const QByteArray& bytes);

private:
    FileReader reader() const;
};

/// Makes a file's name out of somebody's words.
QString fileNameOf(const QString& words);

} // namespace impulselab
