#pragma once

#include "engine/trace/phase.h"

#include <coroutine>
#include <source_location>
#include <utility>

namespace impulselab {

/// What a method's step function returns. That function is a coroutine, which pauses at each
/// `co_yield Phase::...`. So it reads from top to bottom, and yet the debugger can take several
/// islands through one phase before any of them begins the next.
class Phases {
public:
    // The language fixes these names, and calls them on the object.
    // NOLINTBEGIN(readability-identifier-naming, readability-convert-member-functions-to-static)
    struct promise_type {
        Phase phase = Phase::Bounds;
        std::source_location where;

        Phases get_return_object() {
            return Phases(std::coroutine_handle<promise_type>::from_promise(*this));
        }
        std::suspend_always
        yield_value(Phase next, std::source_location line = std::source_location::current()) {
            phase = next;
            where = line;
            return {};
        }
        std::suspend_always initial_suspend() { return {}; }
        std::suspend_always final_suspend() noexcept { return {}; }
        void return_void() {}
        [[noreturn]] void unhandled_exception() { throw; }
    };
    // NOLINTEND(readability-identifier-naming, readability-convert-member-functions-to-static)

    Phases() = default;
    Phases(Phases&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
    Phases& operator=(Phases&& other) noexcept {
        std::swap(handle_, other.handle_);
        return *this;
    }
    Phases(const Phases&) = delete;
    Phases& operator=(const Phases&) = delete;
    ~Phases() {
        if (handle_) {
            handle_.destroy();
        }
    }

    /// Runs the step function as far as its next `co_yield`.
    void resume() { handle_.resume(); }

    bool isDone() const { return handle_.done(); }
    Phase next() const { return handle_.promise().phase; }
    const std::source_location& lineOfNext() const { return handle_.promise().where; }

private:
    explicit Phases(std::coroutine_handle<promise_type> handle) : handle_(handle) {}

    std::coroutine_handle<promise_type> handle_;
};

} // namespace impulselab
