#pragma once

#include "engine/measurement/rows.h"

namespace impulselab {

/// Cuts a file's rows into runs, which stand one below the other. Each has its headings or its
/// label, then its numbers, with any notes that stand among them or end the file.
std::vector<RowSpan> runsIn(RowSpan rows);

/// The runs of the file's main table. The others are summaries, or lists of settings.
std::vector<RowSpan> mainTableOf(const std::vector<RowSpan>& runs);

/// The rows of a run above its first number.
RowSpan wordsAbove(RowSpan run);

/// Whether the last of those rows has a word for each column.
bool hasOwnHeadings(RowSpan run);

} // namespace impulselab
