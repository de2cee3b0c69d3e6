#pragma once

#include <cstddef>

namespace impulselab::test {

/// The bytes in use, as the C library counts them.
std::size_t heapBytes();

} // namespace impulselab::test
