#pragma once

#include "lessons/lesson.h"

#include <QByteArray>
#include <QList>
#include <QString>

namespace impulselab {

inline constexpr int progressFormatVersion = 1;

/// What a student has done on a page that they have opened.
struct PageRecord {
    QString title;
    QString prediction{}; ///< The first one, in words.
    bool wasRight = false;
    bool solved = false;
    bool wasShown = false; ///< They asked for the answer before they had one of their own.
    int hints = 0;

    /// Only the first outcome counts: one that comes after seeing the answer proves nothing.
    bool isOpen() const { return prediction.isEmpty() && !solved && !wasShown; }
    friend bool operator==(const PageRecord&, const PageRecord&) = default;
};

struct LessonRecord {
    QString key;
    QString title{};
    int pageCount = 0;
    QString lastPage{};
    bool finished = false;
    QList<PageRecord> pages{};

    /// Adds it if it is new.
    PageRecord& page(const QString& pageTitle);
    friend bool operator==(const LessonRecord&, const LessonRecord&) = default;
};

/// Pages are known by their titles, so that a lesson can gain a page without upsetting the rest.
struct Progress {
    QString lastLesson{};
    QList<LessonRecord> lessons{};

    /// Null if it has not been opened.
    const LessonRecord* find(const QString& key) const;

    /// Adds it if it is new.
    LessonRecord& lesson(const QString& key);
    friend bool operator==(const Progress&, const Progress&) = default;
};

QByteArray writeProgress(const Progress& progress);

/// Throws NewerFormat, or std::runtime_error if it is damaged.
Progress parseProgress(const QByteArray& bytes);

} // namespace impulselab
