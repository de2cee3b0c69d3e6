#pragma once

#include "gui/work/job.h"

#include <cstddef>
#include <functional>

namespace impulselab {

/// Calls `work` for each index below `count`, on as many threads as there are cores. The caller's
/// own thread calls `finish` for each index in order, once its work is done. Work runs only a few
/// indices ahead of that, which bounds the memory in use. What either throws is thrown again here.
void inParallel(const Job& job, std::size_t count, const std::function<void(std::size_t)>& work,
                const std::function<void(std::size_t)>& finish);

} // namespace impulselab
