#include "gui/app/cli/command_line.h"

#ifdef _WIN32
#include <cstdio>
#include <windows.h>

namespace {

/// A program with a window has no console, so --grade and --help would print nothing.
void printToParentsConsole() {
    if (AttachConsole(ATTACH_PARENT_PROCESS) != 0) {
        SetConsoleOutputCP(CP_UTF8);
        for (FILE* stream : {stdout, stderr}) {
            if (_fileno(stream) < 0) { // It is not redirected.
                std::freopen("CONOUT$", "w", stream);
            }
        }
    }
}

} // namespace
#endif

int main(int argc, char** argv) {
#ifdef _WIN32
    printToParentsConsole();
#endif
    return impulselab::runProgram(argc, argv);
}
