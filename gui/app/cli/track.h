#pragma once

#include "gui/app/cli/arguments.h"

namespace impulselab {

/// Prints the track of the ball in the film of --track as CSV, and any doubt about it as a warning.
void printTrack(const Arguments& arguments);

} // namespace impulselab
