#pragma once

#include "gui/app/cli/arguments.h"

namespace impulselab {

/// Grades the student's program, and returns whether every stage that was asked for passes.
bool grade(const Arguments& arguments, const QStringList& command);

} // namespace impulselab
