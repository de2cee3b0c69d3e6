#pragma once

#include "engine/measurement/rows.h"

namespace impulselab {

/// Finds what stands between the cells, and cuts the text up. Throws DataError if that cannot be
/// told, or if the text is past the limits.
TableRows rowsOf(std::string_view text);

} // namespace impulselab
