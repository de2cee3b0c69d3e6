#pragma once

#include "lessons/sharing/results.h"

/// Results as text that a student copies from a web page, and pastes into a message or a form.
/// resources/web/answers.js writes it, and docs/your-lessons.md describes it.
namespace impulselab {

struct ResultsInText {
    QList<Results> found;

    /// For each student's text that could not be read: whose it is, if that is known, and why.
    QStringList problems;
};

/// Whether any part of a results text is there, even a damaged one.
bool mentionsResults(const QString& text);

/// Reads every student's results that are in the text, whatever stands around them. It also takes
/// the contents of one results file. Throws std::runtime_error if it has neither.
ResultsInText readResultsText(const QString& text);

} // namespace impulselab
