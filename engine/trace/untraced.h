#pragma once

#include "engine/trace/trace.h"

namespace impulselab {

/// Stands in for a Trace that has no observer. A call that might happen keeps a loop's numbers out
/// of registers even if it never does, so the hottest loops take either kind, as `auto trace`.
struct Untraced {
    explicit constexpr operator bool() const { return false; }
    void operator()(const auto& /*event*/) const {}
};

/// Calls `loop` with the trace, or with an Untraced if that would do.
auto withTrace(Trace trace, const auto& loop) {
    return trace ? loop(trace) : loop(Untraced{});
}

} // namespace impulselab
