#pragma once

#include <QtConcurrentMap>

#include <numeric>
#include <vector>

namespace impulselab {

/// The results of `make(i)` for each i from `first` up to `end`, worked out on all cores.
template <class Make>
auto mapInParallel(int first, int end, const Make& make) {
    std::vector<int> indices(end - first);
    std::iota(indices.begin(), indices.end(), first);
    std::vector<std::invoke_result_t<Make, int>> results(indices.size());
    QtConcurrent::blockingMap(indices, [&](int i) { results[i - first] = make(i); });
    return results;
}

} // namespace impulselab
