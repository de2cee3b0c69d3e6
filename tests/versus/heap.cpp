#include "tests/versus/heap.h"

#include <malloc.h>

namespace impulselab::test {

std::size_t heapBytes() {
    const auto heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

} // namespace impulselab::test
