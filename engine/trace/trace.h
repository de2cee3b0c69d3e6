#pragma once

#include "engine/trace/events.h"

#include <source_location>

namespace impulselab {

/// Hears every event of a step. It only listens: a step is the same with or without one.
class Observer {
public:
    virtual ~Observer() = default;
    virtual void onEvent(const Event& event, const std::source_location& where) = 0;
};

/// What the algorithms report to. With no observer, a report costs one predictable branch.
class Trace {
public:
    Trace() = default;
    explicit Trace(Observer* observer) : observer_(observer) {}

    /// Lets a caller skip work that only an event needs.
    explicit operator bool() const { return hasHooks && observer_ != nullptr; }

    template <class Kind>
    void operator()(const Kind& event,
                    std::source_location where = std::source_location::current()) const {
        if (*this) [[unlikely]] {
            observer_->onEvent(event, where);
        }
    }

private:
#ifdef IMPULSELAB_WITHOUT_HOOKS // Only for the benchmark, to measure what they cost.
    static constexpr bool hasHooks = false;
#else
    static constexpr bool hasHooks = true;
#endif

    Observer* observer_ = nullptr;
};

} // namespace impulselab
