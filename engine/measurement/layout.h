#pragma once

#include "engine/measurement/rows.h"
#include "engine/measurement/table.h"

namespace impulselab {

class NoNumbers : public DataError {
public:
    using DataError::DataError;
};

/// Tells titles, headings, labels and summaries from the numbers. Runs that stand one below the
/// other become columns side by side. A number that is left out gets a notice. Throws DataError,
/// naming the line, for anything that it would have to guess at.
TableFile columnsOf(const TableRows& text);

} // namespace impulselab
