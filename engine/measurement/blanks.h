#pragma once

#include "engine/measurement/rows.h"

namespace impulselab {

/// Cuts up a table that has tabs, spaces or any mixture of the two between its cells. Throws
/// DataError if the blanks do not show which column a number belongs to.
TableRows splitAtBlanks(std::string_view text);

} // namespace impulselab
