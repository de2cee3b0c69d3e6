#pragma once

namespace impulselab {

/// All that `impulselab` does, from its arguments to its exit code: 0, 1 for a bad file or a failed
/// run, and 2 for bad usage.
int runProgram(int argc, char** argv);

} // namespace impulselab
