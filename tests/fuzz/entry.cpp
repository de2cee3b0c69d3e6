#include "tests/fuzz/checks.h"

#include <QByteArray>
#include <cstddef>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    static const auto check = qgetenv("IMPULSELAB_FUZZ_KIND") == "lesson"
                                  ? impulselab::checkLessonBytes
                                  : impulselab::checkSceneBytes;
    check({data, size});
    return 0;
}
