#pragma once

#include "engine/measurement/rows.h"

namespace impulselab {

/// Names the stretches of rows that are left out and have a digit in them. `isLeftOut` has an entry
/// for each row.
ReaderNotices noticesOfRowsLeftOut(RowSpan rows, const std::vector<bool>& isLeftOut);

} // namespace impulselab
