#pragma once

#include "gui/app/cli/arguments.h"

namespace impulselab {

/// Does --render. Throws std::exception.
void render(const Arguments& arguments);

} // namespace impulselab
