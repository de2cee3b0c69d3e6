#include "tests/fuzz/checks.h"

#include <cstddef>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    impulselab::checkSceneBytes({data, size});
    return 0;
}
