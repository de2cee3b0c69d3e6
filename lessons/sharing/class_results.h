#pragma once

#include "engine/playback/csv.h"
#include "lessons/sharing/results.h"

#include <QMap>

namespace impulselab {

/// A question, or a stage of the workshop, with what each student made of it.
struct ClassQuestion {
    struct Share {
        QString answer;
        Standing standing;
        int count = 0;
    };

    QString id;
    QString title;
    QString question;
    QMap<QString, QuestionResult> byStudent{}; ///< Without those who left it open.
    QString fingerprint{};
    int version = 1; ///< Students may have answered different versions of one page's question.

    /// Its title, with its version if that is not the first.
    QString heading() const;

    /// The commonest first. Only predictions are told apart by their words.
    QList<Share> spread() const;

    /// The commonest wrong predictions; several if they tie.
    QList<Share> leadingMisconceptions() const;

    /// Those who predicted right, did the task unaided, or wrote an answer.
    int successes() const;
};

struct ClassLesson {
    QString id;
    QString title;
    QList<ClassQuestion> questions{};
};

struct ClassResults {
    QStringList students;       ///< In order of their names.
    QList<ClassLesson> lessons; ///< The workshop is the last, if anyone has been there.
    QStringList problems;       ///< Each names a file.
};

/// Reads the folder, and those in it. A student's files are put together, and their earliest answer
/// to a question counts. Throws std::runtime_error only if it is no folder.
ClassResults readClass(const QString& folder);

/// Writes the results into a new file in the class's folder. It replaces no file, and writes
/// nothing if the same results were kept before. Returns whether they were new. Throws
/// std::runtime_error.
bool keepResults(const Results& results, const QString& folder);

/// A row for each student and a column for each question, and then rows for the whole class.
std::string csvOf(const ClassResults& results, CsvStyle style);

} // namespace impulselab
