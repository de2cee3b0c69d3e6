#pragma once

#include "lessons/progress/progress.h"

#include <QDateTime>

/// What a student hands in.
namespace impulselab {

/// Of the first try, since one that comes after seeing the answer proves nothing.
enum class Standing : std::uint8_t { Open, Right, Wrong, Done, Shown, Written };

inline constexpr std::array standingNames{"open", "right", "wrong", "done", "shown", "written"};

/// What has become of a question since it was answered.
enum class Fate : std::uint8_t { Unchanged, Changed, Dropped };

struct QuestionResult {
    QString id; ///< Of its page. It may be empty.
    QString title;
    QString question{};
    Standing standing = Standing::Open;
    QString answer{}; ///< A prediction in words, a written answer, or a task's setting.
    int hints = 0;
    QString fingerprint{};       ///< See Page. Files from older releases have none.
    Fate fate = Fate::Unchanged; ///< For the student's report. It is not handed in.

    friend bool operator==(const QuestionResult&, const QuestionResult&) = default;
};

struct LessonResult {
    QString id; ///< Empty for a lesson that is known only by its title.
    QString title;
    QList<QuestionResult> questions{};

    friend bool operator==(const LessonResult&, const LessonResult&) = default;
};

struct Results {
    QString student;
    QDateTime time{};
    QList<LessonResult> lessons{};
    QList<StageRecord> stages{};
};

/// With every question open.
LessonResult blankResultOf(const Lesson& lesson);

/// `lesson` is null if it can no longer be read; then only what was answered is known.
LessonResult resultOf(const LessonRecord& record, const Lesson* lesson);

QByteArray writeResults(const Results& results);

/// The same for a PDF's metadata.
QByteArray writeResultsAsXmp(const Results& results);

inline constexpr qint64 mostResultsBytes = qint64{4} * 1024 * 1024;

/// Takes either the JSON, or a PDF that holds it. Throws std::runtime_error.
Results parseResults(std::string_view bytes);

} // namespace impulselab
