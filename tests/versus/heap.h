#pragma once

#include <cstddef>

namespace impulselab::test {

/// The bytes in use, as counted by this program's own operator new.
std::size_t heapBytes();

} // namespace impulselab::test
