#pragma once

#include <QtGlobal>

#ifdef Q_OS_UNIX
#include <csignal>
#include <sys/resource.h>
#endif

namespace impulselab::test {

/// While it lives, no file can grow past a size. To a program, that is a disk that fills up.
class FullDisk {
public:
    Q_DISABLE_COPY_MOVE(FullDisk)

#ifdef Q_OS_UNIX
    static constexpr bool canBeMade = true;

    explicit FullDisk(rlim_t bytes) {
        std::signal(SIGXFSZ, SIG_IGN);
        getrlimit(RLIMIT_FSIZE, &usual_);
        const rlimit tight{bytes, usual_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &tight);
    }
    ~FullDisk() { setrlimit(RLIMIT_FSIZE, &usual_); }

private:
    rlimit usual_{};
#else
    static constexpr bool canBeMade = false;

    explicit FullDisk(int /*bytes*/) {}
#endif
};

} // namespace impulselab::test
