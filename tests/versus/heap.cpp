#include "tests/versus/heap.h"

#include <cstdlib>
#include <new>

namespace {

std::size_t inUse = 0;

} // namespace

namespace impulselab::test {

std::size_t heapBytes() {
    return inUse;
}

} // namespace impulselab::test

void* operator new(std::size_t size) {
    inUse += size;
    void* memory = std::malloc(size);
    return memory != nullptr ? memory : throw std::bad_alloc();
}

// The engine's containers all say the size, so they use the second.
void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t size) noexcept {
    inUse -= size;
    std::free(memory);
}
